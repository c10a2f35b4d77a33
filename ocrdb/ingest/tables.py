"""Makes documents of the rows of a table."""

import hashlib
import logging
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ocrdb.archive.arrow import to_arrow
from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.ingest.indexing import index_changed_documents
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


def store_rows(db: Database, path: Path, origin: str, split: str | None = None) -> StoredRows:
    """Store incoming_rows(row_no, id, text, split, title), whose ids are distinct and not NULL.

    Leaves the temporary table row_documents(row_no, doc_id, name, is_new, is_changed).
    """
    source = str(path.resolve())
    stored = StoredRows(*db.step("ingest/name_rows", path=source, prefix=_prefix(db, path)).fetchall()[0])
    db.step("ingest/store_rows", path=source, origin=origin, split=split)
    if stored.added or stored.changed:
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
    seen: Counter[str] = Counter()
    renamed = total = 0
    for batch in read_texts(path):
        rows = _identified(batch, path, seen, report)
        with file.write() as db, db.arrow(incoming_rows=rows):
            stored = store_rows(db, path, "table", options.split)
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
