"""One ingest, from paths to report."""

import logging
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ocrdb.archive.file import ArchiveFile
from ocrdb.exceptions import InputError, UsageError
from ocrdb.ingest.cluster import ClusterPool
from ocrdb.ingest.discovery import Found, discover
from ocrdb.ingest.options import IngestOptions
from ocrdb.ingest.report import IngestReport
from ocrdb.ingest.workers import InlinePool, LocalPool, Pool
from ocrdb.readers.scans import ReadOptions, check_ready
from ocrdb.readers.texts import NoTextColumn

log = logging.getLogger("ocrdb")
_SKIPPED_NAMED = 5
_INLINE_BYTES = 2 << 20


def ingest(file: ArchiveFile, roots: Sequence[Path], options: IngestOptions) -> IngestReport:
    if not roots:
        raise UsageError("Give at least one folder or file to ingest.")
    if not any(root.exists() for root in roots):
        raise InputError(roots[0], "no such file or folder")
    if (options.lang or options.engine) and not options.scheduler:
        check_ready(ReadOptions(options.lang or ReadOptions.lang, options.engine or ReadOptions.engine))
    file.create_if_missing()
    report = IngestReport()
    found = discover(roots, file.path)
    for failure in found.failures:
        report.failed_file(failure)
    if found.sources:
        _ingest_sources(file, found, options, report)
    for path in [*found.tables, *found.catalogues]:
        try:
            _ingest_rows(file, path, path in found.catalogues, options, report)
        except InputError as error:
            if isinstance(error, NoTextColumn) and path not in roots:
                found.skipped.append(path)  # a labels file among its scans
            else:
                report.failed_file(error)
    _record_failures(file, roots, report)
    _name_skipped(found.skipped, report)
    if not (
        report.problems or report.documents_added + report.documents_changed + report.documents_unchanged
    ):
        report.problem(f"{', '.join(map(str, roots))}: no scans, PDFs, texts or OCR files were found")
    return report


def _ingest_sources(file: ArchiveFile, found: Found, options: IngestOptions, report: IngestReport) -> None:
    from ocrdb.ingest.documents import register_sources
    from ocrdb.ingest.reading import read_pages

    with closing(_pool_for(found, options)) as pool:
        sources = register_sources(file, found.sources, options, pool, report)
        read_pages(file, sources, options, pool, report)


def _pool_for(found: Found, options: IngestOptions) -> Pool:
    if options.scheduler:
        return ClusterPool(options.scheduler)
    files = [part.main for source in found.sources for part in source.parts]
    is_light = (
        all(file.role != "scan" for file in files) and sum(file.bytes for file in files) < _INLINE_BYTES
    )
    return InlinePool() if is_light else LocalPool(options.jobs)


def _ingest_rows(
    file: ArchiveFile, path: Path, is_catalogue: bool, options: IngestOptions, report: IngestReport
) -> None:
    """Ingest a table or a catalogue, unless the same file was ingested whole with the same options."""
    status = path.stat()
    state = {
        "path": str(path),
        "bytes": status.st_size,
        "modified_ns": status.st_mtime_ns,
        "options": repr(options.for_rows()),
    }
    with file.read() as db:
        known = db.step("ingest/table_is_known", **state).fetchall()
    if known:
        report.documents_unchanged += known[0][0]
        return
    from ocrdb.ingest.tables import ingest_table

    problems = len(report.problems)
    documents = (_ingest_catalogue if is_catalogue else ingest_table)(file, path, options, report)
    if len(report.problems) == problems:
        with file.write() as db:
            db.step("ingest/remember_table", **state, documents=documents)


def _ingest_catalogue(file: ArchiveFile, path: Path, options: IngestOptions, report: IngestReport) -> int:
    from ocrdb.catalog.importing import load_marc

    result = load_marc(file, path, creates=True, **options.for_rows())
    for message in result.problems:
        log.warning("%s", message)
    for message in result.failures:
        report.problem(message)
    log.info("%s: %s", path, result.summary())
    report.documents_added += result.created
    report.documents_changed += result.matched - result.unchanged
    report.documents_unchanged += result.unchanged
    report.labels_added += result.labels_added
    report.labels_removed += result.labels_removed
    return result.created + result.matched


def _record_failures(file: ArchiveFile, roots: Sequence[Path], report: IngestReport) -> None:
    """Replace what failed_files says of the paths that this ingest covered."""
    with file.read() as db:
        stored = dict(db.rows("SELECT path, reason FROM failed_files"))
    elsewhere = {
        path: reason for path, reason in stored.items() if not any(map(Path(path).is_relative_to, roots))
    }
    if (failed := elsewhere | report.failed_files) != stored:
        with file.write() as db:
            db.execute("DELETE FROM failed_files")
            db.execute(
                "INSERT INTO failed_files SELECT unnest(?), unnest(?)", [[*failed], [*failed.values()]]
            )


def _name_skipped(skipped: list[Path], report: IngestReport) -> None:
    report.files_skipped = len(skipped)
    if skipped:
        more = f" and {len(skipped) - _SKIPPED_NAMED} more" if len(skipped) > _SKIPPED_NAMED else ""
        log.info(
            "Not documents, so skipped: %s%s.",
            ", ".join(path.name for path in skipped[:_SKIPPED_NAMED]),
            more,
        )
