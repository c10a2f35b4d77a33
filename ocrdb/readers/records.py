"""Tables whose rows are typed records: JSON Lines, JSON and Parquet."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ocrdb.exceptions import InputError
from ocrdb.readers.columns import Column, MissingColumn, Row, locate, require
from ocrdb.readers.streams import MB, check_expansion, is_gzipped, read_bytes, read_lines

LARGEST_DOCUMENT = 256 * MB  # JSON that is one value, and gzipped Parquet, are held in memory
# Numbers keep their spelling: the class number 330.10 is not 330.1.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)


def read_json(path: Path, columns: Sequence[Column]) -> Iterator[Row]:
    return _rows(path, columns, _json_records(path))


def read_parquet(path: Path, columns: Sequence[Column]) -> Iterator[Row]:
    with open_parquet(path) as table:
        names = table.schema_arrow.names
        wanted = [names[at] for positions in require(path, names, columns).values() for at in positions]
        records = (row for batch in table.iter_batches(1024, columns=wanted) for row in batch.to_pylist())
        if table.metadata.num_rows:
            yield from _rows(path, columns, ((f"row {n}", record) for n, record in enumerate(records, 1)))


@contextmanager
def open_parquet(path: Path) -> Iterator[Any]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        source = pa.BufferReader(read_bytes(path, LARGEST_DOCUMENT, "unzip it")) if is_gzipped(path) else path
        with pq.ParquetFile(source, buffer_size=MB, pre_buffer=False) as table:
            check_expansion(path, unpacked_size(table))
            yield table
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise InputError(path, f"not a readable Parquet file ({error})") from None


def unpacked_size(table: Any) -> int:
    return sum(table.metadata.row_group(group).total_byte_size for group in range(table.num_row_groups))


def _json_records(path: Path) -> Iterator[tuple[str, Any]]:
    """One value a line, or else one value in all."""
    started = False
    for number, line in enumerate(read_lines(path), 1):
        line = line.strip()
        if not line or line.startswith(("//", "```")):
            continue
        if not started and not line.removesuffix(",").endswith(("}", "]")):
            yield from _records_in(_decode(path, _whole_text(path), 0), "")
            return
        started = True
        yield from _records_in(_decode(path, line.removesuffix(","), number - 1), f"line {number}")


def _whole_text(path: Path) -> str:
    lines, size = [], 0
    for line in read_lines(path):
        lines.append(line)
        if (size := size + len(line)) > LARGEST_DOCUMENT:
            raise InputError(path, f"larger than the limit of {LARGEST_DOCUMENT // MB} MB; use JSON Lines")
    return "".join(lines)


def _decode(path: Path, text: str, lines_before: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = f"line {lines_before + error.lineno} is not valid JSON ({error.msg}, column {error.colno})"
        raise InputError(path, cause) from None
    except RecursionError:
        raise InputError(path, f"line {lines_before + 1} is nested too deeply") from None


def _records_in(value: Any, place: str) -> Iterator[tuple[str, Any]]:
    if (
        isinstance(value, dict)
        and len(value) == 1
        and value.keys() & {"documents", "data", "records", "rows"}
    ):
        (value,) = value.values()
    if isinstance(value, list):
        yield from ((f"record {number}", record) for number, record in enumerate(value, 1))
    else:
        yield place or "record 1", value


def _rows(path: Path, columns: Sequence[Column], records: Iterable[tuple[str, Any]]) -> Iterator[Row]:
    """Records may differ in their keys. Those that lack a required one wait until some record has it."""
    layouts: dict[tuple[str, ...], dict[str, list[int]]] = {}
    missing = {column.name for column in columns if column.required}
    waiting: list[Row] = []
    for place, record in records:
        if not isinstance(record, dict):
            refusal = MissingColumn if missing else InputError
            raise refusal(path, f"{place} is not an object with named fields")
        keys, values = tuple(record), list(record.values())
        if keys not in layouts:
            layouts[keys] = locate(keys, columns)
            missing -= layouts[keys].keys()
        cells = {name: "\n".join(_cell(values[at]) for at in found) for name, found in layouts[keys].items()}
        waiting.append(Row(place, cells))
        if not missing:
            yield from waiting
            waiting.clear()
        elif len(waiting) == 1000:
            break
    if missing:
        require(path, list(dict.fromkeys(key for keys in layouts for key in keys)), columns)


def _cell(value: Any) -> str:
    """A typed value as a spreadsheet would hold it; a list is spelled as JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return json.dumps([_cell(item) for item in value], ensure_ascii=False)
    if isinstance(value, dict):  # Annif gives a subject as {"uri": ..., "label": ...}
        return _cell(
            value.get("uri") or value.get("label") or value.get("name") or json.dumps(value, default=str)
        )
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    return "" if value is None else str(value)
