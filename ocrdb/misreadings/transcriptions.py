"""Finds the user's transcriptions, and the document that each belongs to."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ocrdb.archive.database import Database
from ocrdb.exceptions import InputError
from ocrdb.readers.arrays import string_table
from ocrdb.readers.columns import Column
from ocrdb.readers.ocr_xml import is_ocr_file, read_ocr_file
from ocrdb.readers.streams import read_lines, suffix_of
from ocrdb.readers.tables import FILE_NAMES, ID_NAMES, read_table
from ocrdb.readers.texts import is_table
from ocrdb.subjects.matching import match_names, some_of

COLUMNS = [
    Column("id", ("file", *FILE_NAMES, *ID_NAMES), required=True),
    Column("truth", ("transcription", "transcript", "groundtruth", "gt", "text"), required=True),
]
_EXTENSIONS = re.compile(r"(\.(gt|truth|alto|page))?\.\w+(\.gz)?$", re.IGNORECASE)


def transcriptions_at(path: Path) -> Iterator[tuple[str, Callable[[], str]]]:
    """Each transcription's name, and a function that reads it."""
    if not path.exists():
        raise InputError(path, "no such file or folder")
    if path.is_file() and is_table(path):
        for row in read_table(path, COLUMNS):
            if row.cells["truth"].strip():
                yield row.cells["id"].strip(), partial(str, row.cells["truth"])
        return
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        name = file.relative_to(path if path.is_dir() else path.parent)
        hidden = any(part.startswith(".") for part in name.parts)
        if file.is_file() and not hidden and (suffix_of(file) == ".txt" or is_ocr_file(file)):
            yield _EXTENSIONS.sub("", name.as_posix()), partial(_text_of, file)


def _text_of(path: Path) -> str:
    if suffix_of(path) == ".txt":
        return "".join(read_lines(path))
    return "\n".join(page.text for page in read_ocr_file(path))


@dataclass
class Matches:
    doc_ids: dict[str, int] = field(default_factory=dict)
    unmatched: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def match_transcriptions(db: Database, path: Path) -> Matches:
    names = [name for name, _ in transcriptions_at(path)]
    if not names:
        raise InputError(
            path, "holds no transcriptions: .txt, ALTO, PAGE or hOCR files, or a table with id and truth"
        )
    fits = _fits(db, names)
    if not any(candidates for _, candidates in fits):
        # The transcriptions may be sorted into other folders than the scans.
        fits = _fits(db, [name.rpartition("/")[2] for name in names])
    if not any(candidates for _, candidates in fits):
        raise InputError(path, f"no transcription is named like a document; the first is {names[0]!r}")
    matches, claims = Matches(), Counter(doc_id for doc_id, _ in fits)
    for name, (doc_id, candidates) in zip(names, fits, strict=True):
        if not candidates:
            matches.unmatched.append(name)
        elif doc_id is None:
            matches.problems.append(f"{path}: {name!r} fits several documents: {some_of(candidates)}")
        elif claims[doc_id] > 1:
            matches.problems.append(f"{path}: {name!r} is one of several transcriptions of {candidates[0]}")
        else:
            matches.doc_ids[name] = doc_id
    return matches


def _fits(db: Database, names: list[str]) -> list[tuple[int | None, list[str]]]:
    """For each name, its one document if it has one, and the names of all that fit."""
    with db.arrow(given_names=string_table(["name"], [(name,) for name in names])):
        db.execute(
            "CREATE OR REPLACE TEMP TABLE wanted_names AS SELECT name FROM given_names WHERE name IS NOT NULL"
        )
    match_names(db)
    found = {name: (doc_id, fitting) for name, doc_id, fitting in db.step("errors/matches").fetchall()}
    return [found.get(name, (None, [])) for name in names]
