"""Files with one row a document: CSV, JSON Lines and Parquet."""

import io
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

import pyarrow as pa

from ocrdb.catalog.entries import Entry, RecordOptions
from ocrdb.catalog.report import ExportReport
from ocrdb.catalog.text import one_line
from ocrdb.cells import write_csv

ROWS_A_GROUP = 20_000
_TEXTS, _NUMBERS = pa.list_(pa.string()), pa.list_(pa.float64())
COLUMNS = {
    "doc_id": pa.int32(),
    "record_id": pa.string(),
    "name": pa.string(),
    "control_number": pa.string(),
    "split": pa.string(),
    "title": pa.string(),
    "title_confirmed": pa.bool_(),
    "abstract": pa.string(),
    "authors": _TEXTS,
    "authors_confirmed": pa.bool_(),
    "confirmed_subjects": _TEXTS,
    "confirmed_labels": _TEXTS,
    "suggested_subjects": _TEXTS,
    "suggested_labels": _TEXTS,
    "suggested_probabilities": _NUMBERS,
    "pages": pa.int32(),
    "ocr_quality": pa.float64(),
    "link": pa.string(),
    "changed_at": pa.timestamp("us"),
}


def _row(entry: Entry, options: RecordOptions) -> list[Any]:
    confirmed = [subject for subject, origin in entry.subjects if origin is None]
    suggested = [(subject, origin.confidence or 0) for subject, origin in entry.subjects if origin]
    return [
        entry.doc_id,
        entry.record_id,
        entry.name,
        entry.control_number,
        entry.split,
        entry.title and one_line(entry.title.text),
        bool(entry.title and not entry.title.provenance),
        entry.abstract and one_line(entry.abstract.text),
        [one_line(person.name) for person, _ in entry.authors],
        bool(entry.authors and not entry.authors[0][1]),
        [subject.subject for subject in confirmed],
        [subject.label for subject in confirmed],
        [subject.subject for subject, _ in suggested],
        [subject.label for subject, _ in suggested],
        [round(probability, 4) for _, probability in suggested],
        entry.pages,
        entry.ocr_quality and round(entry.ocr_quality, 4),
        entry.link(options),
        entry.changed_at,
    ]


def write_spreadsheet(
    stream: BinaryIO, entries: Iterator[Entry], options: RecordOptions, _: ExportReport
) -> None:
    # Without the byte order mark, Excel would garble every accented name.
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
    rows = (
        ["; ".join(map(str, cell)) if isinstance(cell, list) else cell for cell in _row(entry, options)]
        for entry in entries
    )
    write_csv(text, list(COLUMNS), rows)
    text.detach()


def write_jsonl(stream: BinaryIO, entries: Iterator[Entry], options: RecordOptions, _: ExportReport) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=lambda moment: moment.isoformat() + "Z").encode
    for entry in entries:
        stream.write(encode(dict(zip(COLUMNS, _row(entry, options), strict=True))).encode() + b"\n")


def write_parquet(
    stream: BinaryIO, entries: Iterator[Entry], options: RecordOptions, _: ExportReport
) -> None:
    import pyarrow.parquet as pq

    schema = pa.schema(COLUMNS)
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        while rows := [_row(entry, options) for entry in islice(entries, ROWS_A_GROUP)]:
            writer.write_table(pa.Table.from_arrays(list(map(list, zip(*rows, strict=True))), schema=schema))
