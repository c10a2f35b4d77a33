"""Read a clean table at the speed of Arrow and DuckDB. At the first oddity, `Irregular` hands it back."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from ocrdb.readers.columns import Column, locate, require
from ocrdb.readers.delimited import find_layout
from ocrdb.readers.records import open_parquet, unpacked_size
from ocrdb.readers.streams import MB, is_gzipped, open_bytes, suffix_of

CHUNK = 32 * MB
SMALL_CSV = 4 * MB  # below this, starting DuckDB costs more than it saves

Chunk = dict[str, pa.Array]  # by Column.name: strings, or lists of strings in a column that repeats


class Irregular(Exception):
    """The rest of the file needs the row-by-row reader, which either copes or names the line at fault."""


def read_clean(path: Path, columns: Sequence[Column]) -> Iterator[Chunk]:
    suffix = suffix_of(path)
    if suffix == ".parquet":
        return _parquet(path, columns)
    if suffix in (".jsonl", ".ndjson", ".json"):
        return _json_lines(path, columns)
    if suffix in (".csv", ".tsv"):
        return _delimited(path, columns)
    raise Irregular


def _parquet(path: Path, columns: Sequence[Column]) -> Iterator[Chunk]:
    with open_parquet(path) as table:
        names, details = table.schema_arrow.names, table.metadata
        wanted = [names[at] for positions in require(path, names, columns).values() for at in positions]
        rows = min(max(1, CHUNK * details.num_rows // max(unpacked_size(table), 1)), 16_384)
        for batch in table.iter_batches(rows, columns=wanted):
            yield _chunk(batch, columns)


def _json_lines(path: Path, columns: Sequence[Column]) -> Iterator[Chunk]:
    from pyarrow import json

    with open_bytes(path) as stream:
        while block := stream.read(CHUNK):
            block += stream.readline(CHUNK)
            if not _is_flat(block):
                raise Irregular
            try:
                table = json.read_json(pa.BufferReader(block), json.ReadOptions(block_size=4 * MB))
                table.validate(full=True)  # the parser does not check UTF-8
            except (pa.ArrowException, UnicodeDecodeError):
                raise Irregular from None
            for batch in table.combine_chunks().to_batches():
                yield _chunk(batch, columns)


def _is_flat(block: bytes) -> bool:
    """Whether these are shallow objects, one a line. Arrow has no limit on nesting, and makes a column
    of every key of an inner object."""
    openings = block.translate(None, bytes(set(range(256)) - set(b"[{\n"))).rstrip().split(b"\n")
    line_end = b"}\r\n{" if b"\r\n" in block[:MB] else b"}\n{"
    return (
        block.startswith(b"{")
        and block.count(line_end) == len(openings) - 1
        and max(map(len, openings)) < 1000
        and not re.search(rb'[^\\]": ?\[?\{', block[: MB // 16])
    )


def _delimited(path: Path, columns: Sequence[Column]) -> Iterator[Chunk]:
    layout = find_layout(path, columns)
    found = require(path, layout.header, columns)
    is_pattern = any(character in str(path.absolute()) for character in "*?[")
    if is_gzipped(path) or is_pattern or layout.header_line != 1 or path.stat().st_size < SMALL_CSV:
        raise Irregular
    if any(len(positions) > 1 for positions in found.values()):
        raise Irregular
    import duckdb

    try:
        with duckdb.connect() as connection:
            table = connection.read_csv(
                str(path.absolute()),
                auto_detect=False,
                header=True,
                sep=layout.separator,
                quotechar='"',
                escapechar='"',
                hive_partitioning=False,
                columns={f"c{at}": "VARCHAR" for at in range(len(layout.header))},
            )
            cells = (
                f"regexp_replace(c{at[0]}, '\\r\\n?', chr(10), 'g') AS {name}" for name, at in found.items()
            )
            wanted = table.select(", ".join(cells))
            for batch in wanted.to_arrow_reader(4096):
                yield _chunk(batch, columns)
    except (duckdb.Error, pa.ArrowException, OSError):
        raise Irregular from None


def _chunk(batch: pa.RecordBatch, columns: Sequence[Column]) -> Chunk:
    found = locate(batch.schema.names, columns)
    chunk = {}
    for column in columns:
        positions = found.get(column.name, [])
        # Records that spell one column in two ways are told apart only one by one.
        others = [name for at, name in enumerate(batch.schema.names) if at not in positions]
        if len(positions) > 1 or (column.required and not positions):
            raise Irregular
        if positions:
            values = batch.column(positions[0])
            if values.null_count and locate(others, [column]):
                raise Irregular
            is_list = column.repeats and isinstance(values.type, pa.ListType | pa.LargeListType)
            if not _is_plain(values.type.value_type if is_list else values.type):
                raise Irregular
            chunk[column.name] = values.cast(pa.list_(pa.string()) if is_list else pa.string())
    return chunk


def _is_plain(kind: pa.DataType) -> bool:
    if pa.types.is_dictionary(kind):
        return _is_plain(kind.value_type)
    return pa.types.is_integer(kind) or kind in (pa.string(), pa.large_string(), pa.null())
