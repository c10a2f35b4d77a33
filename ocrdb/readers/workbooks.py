"""Excel workbooks: every visible sheet that has the wanted columns, with numbers as the sheet shows them."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ocrdb.exceptions import InputError
from ocrdb.readers.columns import HEADER_WITHIN, Column, MissingColumn, Row, find_header, require, rows_under
from ocrdb.readers.streams import MB, check_expansion, read_bytes

LARGEST_WORKBOOK = 256 * MB
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


def read_workbook(path: Path, columns: Sequence[Column]) -> Iterator[Row]:
    refusals, found = [], False
    for title, grid in _sheets(path):
        top = list(islice(grid, HEADER_WITHIN)) or [[]]
        at = find_header(top, columns)
        try:
            require(path, top[at], columns)
        except MissingColumn as refusal:
            refusals.append(refusal)
            continue
        found = True
        body = enumerate(chain(top[at + 1 :], grid), at + 2)
        yield from rows_under(path, top[at], columns, ((f"sheet {title}, row {n}", row) for n, row in body))
    if not found:
        raise refusals[0] if refusals else MissingColumn(path, "has no visible sheet")


def _sheets(path: Path) -> Iterator[tuple[str, Iterator[list[str]]]]:
    import openpyxl

    content = BytesIO(read_bytes(path, LARGEST_WORKBOOK, "save it as CSV"))
    try:
        check_expansion(path, sum(part.file_size for part in zipfile.ZipFile(content).infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            workbook = openpyxl.load_workbook(content, read_only=True, data_only=True)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise InputError(path, f"not an xlsx workbook, or damaged or encrypted ({error})") from None
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _grid(path, sheet)


def _grid(path: Path, sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly, and rows would be cut off
    try:
        merged = _merged_downwards(sheet)
        carried: dict[int, tuple[str, int]] = {}
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = [_shown(cell) for cell in row]
            for at, last in merged.get(number, ()):
                carried[at] = ("".join(cells[at : at + 1]), last)
            for at, (value, last) in carried.items():
                if number <= last:
                    cells += [""] * (at + 1 - len(cells))
                    cells[at] = value
            yield cells
    except Exception as error:
        raise InputError(path, f"sheet {sheet.title} is damaged ({error})") from None


def _merged_downwards(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """By first row, the column and last row of each cell that spans rows, and so stands for all of them."""
    from openpyxl.utils import column_index_from_string

    merged: dict[int, list[tuple[int, int]]] = {}
    tail = b""
    with sheet._get_source() as stream:  # openpyxl gives merged cells only by loading the whole sheet
        while block := stream.read(MB):
            for column, first, last in _MERGE.findall(tail + block):
                merged.setdefault(int(first), []).append(
                    (column_index_from_string(column.decode()) - 1, int(last))
                )
            tail = block[-100:]
    return merged


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, str):
        # The format spells control characters, such as a carriage return, as _x000D_.
        return re.sub(r"_x00([01][0-9A-F])_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if type(value) in (int, float):
        if padded := re.fullmatch(r"0+(?:\.(0+))?", cell.number_format or ""):
            text = f"{value:0{len(padded[0])}.{len(padded[1] or '')}f}"
            if float(text) == value:
                return text
        return str(int(value)) if value == int(value) else f"{value:.15g}"
    return str(value)
