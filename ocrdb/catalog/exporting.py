"""Chooses the documents to export, and writes their records to a file that appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.archive.selection import select_where
from ocrdb.catalog import record_files, table_files
from ocrdb.catalog.entries import Entry, RecordOptions
from ocrdb.catalog.formats import format_of
from ocrdb.catalog.gathering import Gatherer
from ocrdb.catalog.report import ExportReport
from ocrdb.exceptions import OcrdbError, UsageError

DOCUMENTS_A_BATCH = 20_000
_RECORD_WRITERS = {
    "marc": record_files.write_marc,
    "marcxml": record_files.write_marcxml,
    "mods": record_files.write_mods,
    "dc": record_files.write_dc,
    "dspace": record_files.write_dspace,
}
_TABLE_WRITERS = {
    "csv": table_files.write_spreadsheet,
    "jsonl": table_files.write_jsonl,
    "parquet": table_files.write_parquet,
}


def export(
    file: ArchiveFile,
    output: Path,
    format: str | None,
    options: RecordOptions,
    where: str | None = None,
    since: str | date | None = None,
) -> ExportReport:
    report = ExportReport(str(output), format_of(output, format))
    with file.read() as db:
        _check_output(db, file.path, output)
        chosen = _chosen(db, where, _moment(since))
        damaged = dict(db.rows("FROM undescribed_documents"))
    doc_ids = [doc_id for doc_id in chosen if doc_id not in damaged]
    for doc_id in sorted(damaged.keys() & chosen):
        report.warn(f"{damaged[doc_id]} gets no record, since its file could not be read")
    is_table = report.format in _TABLE_WRITERS
    gatherer = Gatherer(options.min_confidence, with_records=not is_table, all_facts=is_table)

    def entries() -> Iterator[Entry]:
        with tqdm(total=len(doc_ids), unit=" records", disable=None, leave=False) as bar:
            for start in range(0, len(doc_ids), DOCUMENTS_A_BATCH):
                with file.read() as db:  # a writer may have its turn between batches
                    batch = gatherer.gather(db, doc_ids[start : start + DOCUMENTS_A_BATCH])
                report.records += len(batch)
                yield from batch
                bar.update(len(batch))

    with _whole_or_nothing(output) as stream:
        (_RECORD_WRITERS | _TABLE_WRITERS)[report.format](stream, entries(), options, report)
    for kind, count in gatherer.withheld.items():
        setattr(report, f"withheld_{kind}", count)
    return report


def _moment(since: str | date | None) -> datetime:
    if since is None:
        return datetime.min
    try:
        moment = datetime.fromisoformat(str(since).strip().replace("/", "-").upper())
    except ValueError:
        examples = "2026-03-01, 2026-03-01T14:30 (UTC) or 2026-03-01T14:30+01:00"
        raise UsageError(f"--since takes a date or time such as {examples}, not {since!r}") from None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _chosen(db: Database, where: str | None, since: datetime) -> list[int]:
    select_where(db, where or "true")
    changed = (
        "SELECT doc_id FROM document_registry SEMI JOIN meeting_where USING (doc_id) WHERE changed_at > ?"
    )
    return db.table(f"{changed} ORDER BY doc_id", [since])["doc_id"].to_pylist()


def _check_output(db: Database, archive: Path, output: Path) -> None:
    target = output.resolve()
    if target in (archive, archive.with_name(f"{archive.name}.wal")):
        raise UsageError(f"{output} is the archive itself.")
    if db.value("SELECT EXISTS (FROM files WHERE path = ?)", [str(target)]):
        raise UsageError(f"{output} is one of the archive's original files, which are never written to.")


@contextmanager
def _whole_or_nothing(output: Path) -> Iterator[BinaryIO]:
    target = output.resolve()
    partial = target.with_name(f".ocrdb-{os.getpid()}-{os.urandom(4).hex()}.part")
    try:
        if output.exists() and not output.is_file():  # a pipe or a device must not be replaced
            with output.open("wb") as stream:
                yield stream
            return
        try:
            with partial.open("xb", buffering=1 << 20) as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise OcrdbError(f"{output}: cannot be written: {error.strerror or error}") from None
