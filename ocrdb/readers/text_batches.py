"""Turn a table of texts, in any format, into Arrow batches of one shape."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from ocrdb.readers.annif import is_annif_corpus, read_annif_corpus
from ocrdb.readers.arrays import string_lists, strings
from ocrdb.readers.cells import SEPARATORS, bare, items_in, split_name, tidy
from ocrdb.readers.clean_tables import CHUNK, Chunk, Irregular, read_clean
from ocrdb.readers.columns import Column, Row
from ocrdb.readers.commas import separators_in
from ocrdb.readers.tables import FILE_NAMES, ID_NAMES, SPLIT, SUBJECT_NAMES, filled, read_table

COLUMNS = (
    Column("id", (*ID_NAMES, "file", *FILE_NAMES)),
    Column(
        "text", ("fulltext", "ocrtext", "texts", "ocr", "content", "body", "transcription"), required=True
    ),
    Column("subjects", ("subject", *SUBJECT_NAMES), repeats=True),
    SPLIT,
    Column("title"),
)
SCHEMA = pa.schema(
    [(column.name, pa.list_(pa.string()) if column.repeats else pa.string()) for column in COLUMNS]
)
# Made from buffers, since a Python value in a compute function would import pandas.
EMPTY = pa.Array.from_buffers(pa.string(), 1, [None, pa.py_buffer(bytes(8)), pa.py_buffer(b"")])[0]


def text_batches(path: Path) -> Iterator[pa.RecordBatch]:
    separators = None
    for chunk in _chunks(path):
        size = len(chunk["text"])
        subjects = chunk.get("subjects", pa.nulls(size, SCHEMA.field("subjects").type))
        if pa.types.is_list(subjects.type):
            subjects = pa.concat_arrays([subjects])  # a slice would share its neighbours' values
            names = _each_distinct(subjects.values, lambda name: bare(tidy(name)))
            subjects = pa.ListArray.from_arrays(subjects.offsets, names, mask=subjects.is_null())
        else:
            cells = pc.fill_null(subjects, EMPTY).dictionary_encode()
            distinct = cells.dictionary.to_pylist()
            if separators is None and any("," in cell for cell in distinct):
                separators = separators_in(path, distinct)
            lists = [items_in(cell, separators or SEPARATORS) for cell in distinct]
            subjects = string_lists(lists).take(cells.indices)
        absent = pa.nulls(size, pa.string())
        columns = [
            _trimmed(chunk.get("id", absent)),
            pc.fill_null(chunk["text"], EMPTY),
            subjects,
            _each_distinct(chunk.get("split", absent), split_name),
            _trimmed(chunk.get("title", absent)),
        ]
        yield pa.RecordBatch.from_arrays(columns, schema=SCHEMA)


def _chunks(path: Path) -> Iterator[Chunk]:
    if is_annif_corpus(path):
        yield from _gathered(filled(read_annif_corpus(path)))
        return
    done = 0
    try:
        for chunk in read_clean(path, COLUMNS):
            if _has_empty_rows(chunk):
                raise Irregular
            done += len(chunk["text"])
            yield chunk
    except Irregular:
        yield from _gathered(islice(read_table(path, COLUMNS), done, None))


def _has_empty_rows(chunk: Chunk) -> bool:
    """Whether `read_table` might leave a row out, after which the two readers would count differently."""
    empty = None
    for values in chunk.values():
        blank = values.is_null()
        if values.type == pa.string():
            blank = pc.or_kleene(blank, pc.or_(pc.utf8_is_space(values), pc.equal(values, EMPTY)))
        empty = blank if empty is None else pc.and_(empty, blank)
    return empty is not None and empty.true_count > 0


def _gathered(rows: Iterable[Row]) -> Iterator[Chunk]:
    def chunk() -> Chunk:
        names = {"text"}.union(*batch)
        return {name: strings(cells.get(name) for cells in batch) for name in names}

    batch: list[dict[str, str]] = []
    size = 0
    for row in rows:
        batch.append(row.cells)
        size += 500 + len(row.cells.get("text", ""))
        if size > CHUNK:
            yield chunk()
            batch, size = [], 0
    if batch:
        yield chunk()


def _trimmed(values: pa.Array) -> pa.Array:
    values = pc.utf8_trim_whitespace(values)
    return pc.if_else(pc.equal(values, EMPTY), pa.nulls(len(values), pa.string()), values)


def _each_distinct(values: pa.Array, change: Callable[[str], str | None]) -> pa.Array:
    coded = values.dictionary_encode()
    return strings(map(change, coded.dictionary.to_pylist())).take(coded.indices)
