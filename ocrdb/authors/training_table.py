"""Reads a table of `file`, `title` and `authors`, as a catalogue exports it."""

import re
from pathlib import Path
from typing import NamedTuple

from ocrdb.authors.alignment import Record
from ocrdb.authors.spelling import is_cjk
from ocrdb.exceptions import InputError
from ocrdb.readers.cells import NO_VALUE, items_in, tidy
from ocrdb.readers.columns import Column
from ocrdb.readers.tables import FILE_NAMES, ID_NAMES, read_table

_COLUMNS = [
    Column("file", (*FILE_NAMES, "id", *ID_NAMES), required=True),
    Column("title"),
    Column("authors", ("author", "creator", "creators"), required=True, repeats=True),
]
_AND = re.compile(r",? (?:and|&) |[、，]")
_INITIALS = re.compile(r"(?:\w\.[ -]?)+")


class TableRow(NamedTuple):
    place: str
    file: str
    record: Record


def read_training_table(path: Path) -> list[TableRow]:
    """An empty cell means that the value is not known."""
    rows = [
        (
            row.place,
            tidy(row.cells.get("file", "")),
            tidy(row.cells.get("title", "")),
            items_in(row.cells.get("authors", "")),
        )
        for row in read_table(path, _COLUMNS)
    ]
    if not rows:
        raise InputError(path, "the table has no rows")
    # `García Márquez, Gabriel José` is one name in a table that inverts names, and two in any other.
    with_commas = [item for *_, items in rows for item in items if "," in item]
    inverts = 2 * sum(" " not in item.partition(",")[0] for item in with_commas) >= len(with_commas)
    table = []
    for place, file, title, items in rows:
        names = [
            name
            for item in items
            for part in _AND.split(item)
            for name in _at_commas(part, inverts or len(items) > 1)
        ]
        title = "" if title.lower() in NO_VALUE else title.rstrip(" /")
        table.append(TableRow(place, file, Record(title or None, names or None)))
    return table


def _at_commas(item: str, inverts: bool) -> list[str]:
    parts = [part.strip() for part in item.split(",") if part.strip()]
    if len(parts) % 2 == 0 and all(map(_INITIALS.fullmatch, parts[1::2])):
        return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]
    whole = all(
        (" " in part or (is_cjk(part) and len(part) > 2)) and not re.search(r"\d", part) for part in parts
    )
    return parts if whole and (len(parts) > 2 or not inverts) else [item.strip()]
