"""Tables that say which documents have which subjects."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ocrdb.exceptions import InputError
from ocrdb.readers.cells import bare, split_name, tidy
from ocrdb.readers.columns import Column, Row, locate
from ocrdb.readers.delimited import Layout, find_layout, read_delimited, top_lines
from ocrdb.readers.streams import read_lines, suffix_of
from ocrdb.readers.tables import FILE_NAMES, ID_NAMES, READERS, SPLIT, SUBJECT_NAMES, filled, read_table
from ocrdb.readers.vocabularies import starts_with_uri

COLUMNS = (
    # In a table from the archive itself, `name` is what names a document; `doc_id` could be another's name.
    Column("file", (*FILE_NAMES, "name", "recordid", "id", *ID_NAMES), required=True),
    Column("id", ID_NAMES),
    Column(
        "subject",
        (
            "subjects",
            "confirmedsubjects",
            *SUBJECT_NAMES,
            "documenttype",
            "doctype",
            "genre",
            "genres",
            "type",
        ),
        required=True,
        repeats=True,
    ),
    SPLIT,
)


class LabelRow(NamedTuple):
    place: str
    file: str
    id: str  # the same as `file` unless the table has both
    subjects: str  # the cell as it stands
    split: str | None


def read_labels(path: Path) -> Iterator[LabelRow]:
    if path.is_dir():
        yield from _annif_folder(path)
        return
    for place, cells in _rows(path):
        name = cells.get("file", "").strip()
        split = split_name(cells["split"]) if "split" in cells else None
        yield LabelRow(place, name, cells.get("id", name).strip(), cells.get("subject", ""), split)


def _rows(path: Path) -> Iterable[Row]:
    if READERS.get(suffix_of(path), read_delimited) is read_delimited:
        layout = find_layout(path, COLUMNS)
        if "file" not in locate(layout.header, COLUMNS):
            lines = [line for line in top_lines(path) if line.strip()]
            if lines and lines[0].startswith("<") and starts_with_uri(lines[0]):
                raise InputError(path, "looks like a vocabulary, not like labels; give it with --vocabulary")
            if bare_layout := _without_header(lines, layout.separator):
                return filled(read_delimited(path, COLUMNS, bare_layout))
    return read_table(path, COLUMNS)


def _without_header(lines: list[str], separator: str) -> Layout | None:
    """A file's name, a subject and perhaps a split on every line need no header to be understood."""
    rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
    if not rows or not all(re.search(r"\.[A-Za-z]\w{1,3}$", row[0].strip()) for row in rows if any(row)):
        return None
    width = max(map(len, rows))
    if width == 3 and all(split_name(row[2]) in ("train", "test", None) for row in rows if len(row) == 3):
        return Layout(separator, ["file", "subject", "split"], 0)
    return Layout(separator, ["file", "subject"], 0) if width == 2 else None


def _annif_folder(folder: Path) -> Iterator[LabelRow]:
    """Annif's full-text corpus: beside each text, a .tsv or .key file of the same stem, a subject a line."""
    texts = sorted(folder.rglob("*.txt"))
    found = False
    for text in texts:
        if keys := next(filter(Path.is_file, map(text.with_suffix, (".tsv", ".key"))), None):
            found = True
            names = [bare(tidy(line.partition("\t")[0])) for line in read_lines(keys)]
            name = str(text.resolve())
            yield LabelRow(str(keys.relative_to(folder)), name, name, json.dumps(names), None)
    if not found:
        advice = "name a labels file, or use --from-folders to take subjects from folders' names"
        raise InputError(
            folder, f"is a folder, and has no texts with .tsv or .key files beside them; {advice}"
        )
