"""Annif's short-text corpus: no header, and on each line a text, a tab and its subjects' URIs."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from ocrdb.exceptions import InputError
from ocrdb.readers.cells import URI_LIST
from ocrdb.readers.columns import Row
from ocrdb.readers.delimited import top_lines
from ocrdb.readers.streams import read_lines, suffix_of


def is_annif_corpus(path: Path) -> bool:
    if suffix_of(path) != ".tsv":
        return False
    rows = [cells for cells in map(_cells, top_lines(path)) if len(cells) > 1 and cells[1].strip()]
    if not rows or not URI_LIST.fullmatch(rows[0][1]):
        return False
    # Files' names before the URIs make it a labels file.
    return not all(re.fullmatch(r".{1,200}\.[a-zA-Z]\w{1,3}", cells[0]) for cells in rows)


def read_annif_corpus(path: Path) -> Iterator[Row]:
    """As in Annif, a line without a tab is no document."""
    skipped = []
    for number, line in enumerate(read_lines(path), 1):
        text, *rest = _cells(line)
        uris = [cell for cell in rest if URI_LIST.fullmatch(cell)]
        if rest and rest[0].strip() and rest[:1] != uris[:1]:
            cause = f"expected subjects' URIs after the tab, but found {rest[0][:40]!r}"
            raise InputError(path, f"line {number}: {cause}")
        if rest:
            yield Row(f"line {number}", {"text": text, "subjects": " ".join(uris)})
        elif text.strip():
            skipped.append(number)
    if skipped:
        log = logging.getLogger("ocrdb")
        log.warning("%s: skipped %d lines that have no tab, from line %d.", path, len(skipped), skipped[0])


def _cells(line: str) -> list[str]:
    """The format has no quoting, but a spreadsheet that saves it again adds some."""
    return [
        cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]++|"")*+"', cell) else cell
        for cell in line.rstrip("\n").split("\t")
    ]
