"""CSV and TSV, whatever their separator and whatever stands above their header."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ocrdb.exceptions import InputError
from ocrdb.readers.columns import HEADER_WITHIN, Column, Row, find_header, locate, rows_under
from ocrdb.readers.streams import LONGEST_ROW, read_lines, suffix_of

FENCE = "```"


class Layout(NamedTuple):
    separator: str
    header: list[str]
    header_line: int  # from 1; 0 where the file has no header of its own


def top_lines(path: Path) -> list[str]:
    """The first lines, read leniently: a table of another kind is recognised as such in any encoding."""
    return [line.replace("\0", "") for line in islice(read_lines(path, "replace"), HEADER_WITHIN)] or [""]


def find_layout(path: Path, columns: Sequence[Column]) -> Layout:
    """The separator and header line under which the most columns are recognised."""
    csv.field_size_limit(LONGEST_ROW)
    lines = top_lines(path)
    layouts = []
    for separator in ",;\t|" if suffix_of(path) == ".csv" else "\t,;|":
        top = [
            next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True)) for line in lines
        ]
        at = find_header(top, columns)
        # `a.tif,Text` and `<uri> Text` are data whose subject happens to be a column's name.
        is_data = top[at] and re.fullmatch(r"<\S+:\S+>|\S+\.(tiff?|pdf|png|jpe?g)", top[at][0], re.I)
        layouts.append(
            Layout(separator, top[at][:1] + [""] * (len(top[at]) - 1) if is_data else top[at], at + 1)
        )
    return max(layouts, key=lambda layout: (len(locate(layout.header, columns)), len(layout.header)))


def read_delimited(path: Path, columns: Sequence[Column], layout: Layout | None = None) -> Iterator[Row]:
    layout = layout or find_layout(path, columns)
    return rows_under(path, layout.header, columns, _within_header(path, layout, _records(path, layout)))


def _records(path: Path, layout: Layout) -> Iterator[tuple[int, list[str]]]:
    done = layout.header_line
    lines = islice(read_lines(path), done, None)
    reader = csv.reader(lines, delimiter=layout.separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield done + 1, cells
            done = layout.header_line + reader.line_num
    except csv.Error as error:
        if layout.separator != "\t":
            cause = f"a quotation mark is not closed, or not doubled inside a quoted cell ({error})"
            raise InputError(path, f"line {done + 1}: {cause}") from None
        # Much TSV is written with no quoting at all, so that a text may begin with a quotation mark.
        for number, line in enumerate(islice(read_lines(path), done, None), done + 1):
            yield number, line.rstrip("\n").split("\t")


def _within_header(
    path: Path, layout: Layout, records: Iterable[tuple[int, list[str]]]
) -> Iterator[tuple[str, list[str]]]:
    width = len(layout.header)
    for number, cells in records:
        if len(cells) > width and any(cell.strip() for cell in cells[width:]):
            cause = f"has {len(cells)} cells, but the header has {width}"
            advice = f"put quotation marks around a cell that contains {layout.separator!r}"
            raise InputError(path, f"line {number} {cause}; {advice}")
        if cells != [FENCE]:
            yield f"line {number}", cells
