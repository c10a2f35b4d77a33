"""Find the wanted columns of a table, under the names and in the places where people put them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ocrdb.exceptions import InputError

HEADER_WITHIN = 30  # rows of titles and export details that may stand above a header


class MissingColumn(InputError):
    """The file is some other kind of table, or no table at all."""


@dataclass(frozen=True)
class Column:
    """A wanted column. Where a table has several of its names, the earliest in this order is taken."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = False
    repeats: bool = False  # "Subject 1" and "Subject 2" are read as one cell, a line each
    multilingual: bool = False  # "label_en" is read too, as the cell "label@en"


class Row(NamedTuple):
    place: str  # "line 7" or "sheet Scans, row 7"
    cells: dict[str, str]  # by Column.name, for the columns that the table has; an empty cell is ""


@lru_cache(maxsize=4096)
def plain_name(heading: str) -> str:
    """A heading without what people vary: `File_Name:` and `file name` are both `filename`."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


def locate(headings: Sequence[str], columns: Sequence[Column]) -> dict[str, list[int]]:
    """The positions of each wanted column that is among the headings."""
    names = [plain_name(heading[:100]) for heading in headings]
    unnumbered = [name.rstrip("0123456789") for name in names]
    found = {}
    for column in columns:
        for alias in map(plain_name, (column.name, *column.aliases)):
            candidates = unnumbered if column.repeats else names
            if positions := [at for at, name in enumerate(candidates) if name == alias]:
                found[column.name] = positions if column.repeats else positions[:1]
                break
    for column in columns:
        for at, heading in enumerate(headings if column.multilingual else ()):
            tagged = re.fullmatch(r"(.{1,50})[_@ ]([a-z]{2})(?:-\w+)?", heading.strip().lower())
            if (
                tagged
                and tagged[2] != "id"
                and plain_name(tagged[1]) in map(plain_name, (column.name, *column.aliases))
            ):
                found.setdefault(f"{column.name}@{tagged[2]}", [at])
                found.setdefault(column.name, [])
    return found


def require(path: Path, headings: Sequence[str], columns: Sequence[Column]) -> dict[str, list[int]]:
    """As `locate`, but a missing required column is an error."""
    found = locate(headings, columns)
    for column in columns:
        if column.required and column.name not in found:
            seen = ", ".join(repr(heading.strip()[:30]) for heading in headings[:12] if heading.strip())
            detail = f"its columns are {seen}" if seen else "it is empty"
            raise MissingColumn(path, f"has no column named '{column.name}' ({detail})")
    return found


def find_header(top: Sequence[Sequence[str]], columns: Sequence[Column]) -> int:
    """Which of a table's top rows is its header: the first of those that name the most columns."""
    scores = [(len(locate(row, columns)), any(cell.strip() for cell in row)) for row in top]
    return scores.index(max(scores))


def rows_under(
    path: Path, header: Sequence[str], columns: Sequence[Column], body: Iterable[tuple[str, list[str]]]
) -> Iterator[Row]:
    """Name the cells of each row, leaving out repeats of the header, as in files that were joined."""
    found = require(path, header, columns).items()
    width = len(header)
    for place, cells in body:
        if cells == header:
            continue
        cells += [""] * (width - len(cells))
        named = {
            name: cells[at[0]] if len(at) == 1 else "\n".join(cells[position] for position in at)
            for name, at in found
        }
        yield Row(place, named)
