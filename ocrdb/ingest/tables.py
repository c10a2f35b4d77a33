"""Makes documents of the rows of a table."""

import hashlib
import logging
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.ingest.indexing import index_changed_documents, store_occurrences
from ocrdb.ingest.occurrences import Occurrences, find_occurrences
from ocrdb.ingest.options import IngestOptions
from ocrdb.ingest.report import IngestReport
from ocrdb.readers.arrays import strings
from ocrdb.readers.texts import read_texts
from ocrdb.subjects.store import store_labels

log = logging.getLogger("ocrdb")


class StoredRows(NamedTuple):
    added: int
    changed: int
    renamed: int  # rows whose id another source had used


def store_rows(
    db: Database,
    path: Path,
    origin: str,
    split: str | None = None,
    tokenized: Future[Occurrences] | None = None,
) -> StoredRows:
    """Store incoming_rows(row_no, id, text, split, title), whose ids are distinct and not NULL.

    Leaves the temporary table row_documents(row_no, doc_id, name, is_new, is_changed). `tokenized` may
    give the terms of all the rows' texts.
    """
    source = str(path.resolve())
    stored = StoredRows(*db.step("ingest/name_rows", path=source, prefix=_prefix(db, path)).fetchall()[0])
    db.step("ingest/store_rows", path=source, origin=origin, split=split)
    doc_ids = to_numpy(db.table("SELECT doc_id FROM row_documents ORDER BY row_no")["doc_id"])
    if tokenized and stored.added + stored.changed == len(doc_ids):
        store_occurrences(db, tokenized.result(), doc_ids)
    elif stored.added or stored.changed:
        index_changed_documents(db)
    return stored


def _prefix(db: Database, path: Path) -> str:
    """The table's name, with as many parent folders as tell it from the tables ingested before it."""
    sources = db.rows(
        "SELECT source_table FROM document_registry WHERE source_table IS NOT NULL "
        "GROUP BY ALL ORDER BY min(doc_id)"
    )
    earlier = [Path(source) for (source,) in sources]
    path = path.resolve()
    if path in earlier:
        del earlier[earlier.index(path) :]
    depth = 1
    while any(other.parts[-depth:] == path.parts[-depth:] for other in earlier):
        depth += 1
    return "/".join(path.parts[-depth:])


def ingest_table(file: ArchiveFile, path: Path, options: IngestOptions, report: IngestReport) -> int:
    """Gives the number of rows."""
    renamed = total = 0
    _follow_move(file, path)
    for rows, tokenized in _tokenized_batches(path, report):
        with file.write() as db, db.arrow(incoming_rows=rows):
            stored = store_rows(db, path, "table", options.split, tokenized)
            if rows["subjects"].null_count < rows.num_rows:
                db.step("ingest/row_labels")
                changes = store_labels(db, str(path.resolve()), options.scheme or "default")
                report.labels_added += changes.added
                report.labels_removed += changes.removed
        report.documents_added += stored.added
        report.documents_changed += stored.changed
        report.documents_unchanged += rows.num_rows - stored.added - stored.changed
        report.pages_read += stored.added + stored.changed
        renamed += stored.renamed
        total += rows.num_rows
    if renamed:
        log.warning(
            "%s: %d ids name other documents already, so these rows are named TABLE/ID.", path, renamed
        )
    return total


def _follow_move(file: ArchiveFile, path: Path) -> None:
    """A table takes over the documents of one that had its name and is no longer there."""
    with file.read() as db:
        earlier = db.rows("SELECT DISTINCT source_table FROM document_registry WHERE source_table NOT NULL")
    namesakes = [old for (old,) in earlier if Path(old).name == path.name]
    if len(namesakes) == 1 and not Path(namesakes[0]).exists():
        with file.write() as db:
            db.step("ingest/follow_table", old=namesakes[0], new=str(path.resolve()))


def _tokenized_batches(path: Path, report: IngestReport) -> Iterator[tuple[pa.Table, Future[Occurrences]]]:
    """Each batch is tokenized on another core while the one before it is stored."""
    seen: Counter[str] = Counter()
    waiting = []
    with ThreadPoolExecutor(1) as tokenizer:
        for batch in read_texts(path):
            rows = _identified(batch, path, seen, report)
            waiting.append((rows, tokenizer.submit(find_occurrences, rows)))
            if len(waiting) > 1:
                yield waiting.pop(0)
        yield from waiting


def _identified(batch: pa.RecordBatch, path: Path, seen: Counter[str], report: IngestReport) -> pa.Table:
    """Number the rows, and give each a distinct id. `seen` counts the ids of the table so far."""
    given = batch["id"].to_pylist()
    ids = []
    for row_no, row_id in enumerate(given):
        # A row's place would not do as its name: sorting the table would move labels to other texts.
        name = row_id or f"{path.name}/{_digest(batch['text'][row_no].as_py())}"
        seen[name] += 1
        if seen[name] > 1:
            name = f"{name}~{seen[name]}"
            seen[name] += 1
            if row_id:
                report.problem(f"{path}: the id {row_id!r} is repeated, so a later row is named {name!r}")
        ids.append(name)
    rows = pa.Table.from_batches([batch])
    if ids != given:
        rows = rows.drop_columns("id").append_column("id", strings(ids))
    return rows.append_column("row_no", to_arrow(row_no=np.arange(len(ids)))["row_no"])


def _digest(text: str | None) -> str:
    return hashlib.sha256((text or "").encode()).hexdigest()[:12]
