"""Brings the archive's documents in line with the files that were found."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ocrdb.archive.file import ArchiveFile
from ocrdb.catalog.joining import match_scans
from ocrdb.ingest import tasks
from ocrdb.ingest.decisions import DECISIONS, copy_rows
from ocrdb.ingest.grouping import group_folders, tell_apart
from ocrdb.ingest.options import IngestOptions
from ocrdb.ingest.register import Registrar, as_json
from ocrdb.ingest.report import IngestReport
from ocrdb.ingest.source import FoundFile, Source
from ocrdb.ingest.workers import Lost, Pool, chunks
from ocrdb.readers.scans import ReadOptions

_BATCH_SOURCES = 10_000
_HASHED_BYTES_A_SECOND = 5e6  # a slow network drive


def register_sources(
    file: ArchiveFile, sources: list[Source], options: IngestOptions, pool: Pool, report: IngestReport
) -> list[Source]:
    """Give every page of every source a row. Returns the sources, grouped as documents."""
    with file.read() as db:
        paths = as_json({"paths": [source.location for source in sources]})
        known = db.step("ingest/known_files", **paths).fetchall()
    folders = {Path(path).parent for _, file_no, path, role, *_ in known if file_no > 1}
    sources = group_folders(sources, options.folder_documents, folders)
    tell_apart(sources)
    is_known = _Known(known)
    # New paths go first, so that a moved file is found before its old place is taken for a change.
    fresh = sorted((source for source in sources if not is_known.whole(source)), key=is_known.in_part)
    report.documents_unchanged += len(sources) - len(fresh)
    joining = _records_to_join(file, [source for source in fresh if not is_known.in_part(source)])
    with tqdm(
        total=len(fresh), desc="Opening", unit=" files", disable=None, delay=1, leave=False
    ) as progress:
        for start in range(0, len(fresh), _BATCH_SOURCES):
            batch = _inspected(fresh[start : start + _BATCH_SOURCES], options, pool, progress)
            _register(file, batch, joining, options, report)
    if options.split:
        with file.write() as db:
            db.step("ingest/set_split", split=options.split, **paths)
    return sources


class _Known:
    """Tells from sizes and times alone that a source is as it was, so that a second run hashes nothing."""

    def __init__(self, rows: list[tuple[Any, ...]]) -> None:
        self._documents: dict[str, int] = {}
        self._files: dict[int, set[tuple[int, FoundFile]]] = defaultdict(set)
        for doc_id, file_no, *facts in rows:
            self._documents[facts[0]] = doc_id
            self._files[doc_id].add((file_no, FoundFile(*facts)))

    def in_part(self, source: Source) -> bool:
        return source.parts[0].main.path in self._documents

    def whole(self, source: Source) -> bool:
        stored = self._files.get(self._documents.get(source.parts[0].main.path, 0), set())
        return stored.issuperset(source.files()) and max(stored)[0] == len(source.parts)


def _records_to_join(file: ArchiveFile, sources: list[Source]) -> dict[str, int]:
    """The document of the catalogue record that each new scan matches, by the scan's location."""
    with file.read() as db:
        if not sources or not db.value("SELECT count(*) FROM catalog_records"):
            return {}
        scans = [{"name": source.names()[0], "path": source.location} for source in sources]
        db.step("ingest/incoming_scans", **as_json({"scans": scans}))
        match_scans(db)
        joining = db.rows("SELECT path, doc_id FROM joining_scans JOIN incoming_scans USING (scan_no)")
    return dict(joining)


def _inspected(
    sources: list[Source], options: IngestOptions, pool: Pool, progress: "tqdm[Any]"
) -> list[tuple[Source, tasks.Inspection]]:
    largest = max(sum(file.bytes for _, file in source.files()) for source in sources)
    time_limit = max(options.time_limit, ReadOptions.time_limit) + largest / _HASHED_BYTES_A_SECOND
    inspections = {}
    for source, result in pool.run(tasks.inspect, chunks(sources, min(100, len(sources) // 8)), time_limit):
        if isinstance(result, Lost):
            failures = {part.main.path: result.reason for part in source.parts}
            result = tasks.Inspection([""] * len(source.files()), [1] * len(source.parts), failures)
        inspections[source.location] = result
        progress.update()
    return [(source, inspections[source.location]) for source in sources]


def _register(
    file: ArchiveFile,
    batch: list[tuple[Source, tasks.Inspection]],
    joining: dict[str, int],
    options: IngestOptions,
    report: IngestReport,
) -> None:
    with file.write() as db:
        plan = Registrar(db, batch, joining).plan()
        rows = {"documents": list(plan.documents.values()), "files": plan.files, "parts": plan.parts}
        db.step(
            "ingest/register",
            **as_json({**rows, "gone": plan.gone}),
            split=options.split,
            engine=options.engine,
            lang=options.lang,
            force_ocr=options.force_ocr,
            default_engine=ReadOptions.engine,
            default_lang=ReadOptions.lang,
        )
        if any(row.get("decisions_of") for row in plan.documents.values()):
            copy_rows(db, DECISIONS)
        if db.value("SELECT count(*) FROM changed_documents"):
            from ocrdb.ingest.indexing import index_changed_documents

            index_changed_documents(db)
    report.documents_added += plan.added
    report.documents_changed += plan.changed
    report.documents_unchanged += len(batch) - plan.added - plan.changed - len(plan.failures)
    for failure in plan.failures:
        report.failed_file(failure)
