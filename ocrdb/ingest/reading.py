"""Reads the pages that still need it, with the archive closed."""

from collections.abc import Iterator
from itertools import groupby

from tqdm import tqdm

from ocrdb.archive.file import ArchiveFile
from ocrdb.ingest import tasks
from ocrdb.ingest.options import IngestOptions
from ocrdb.ingest.register import as_json
from ocrdb.ingest.report import IngestReport
from ocrdb.ingest.source import Source
from ocrdb.ingest.spool import Spool
from ocrdb.ingest.workers import Lost, Pool, chunks
from ocrdb.page import Page
from ocrdb.readers.scans import ENGINES, ReadOptions, check_ready

_GRACE_SECONDS = 10  # for an engine to notice the time limit itself, and say where it was
_TEXT_PAGES_A_CHUNK = 200


def read_pages(
    file: ArchiveFile, sources: list[Source], options: IngestOptions, pool: Pool, report: IngestReport
) -> None:
    spool = Spool(file)
    spool.commit()  # what an interrupted run left
    wanted = _pages_to_read(file, sources, options, report)
    # A PDF may turn out to need no OCR, and then needs no Tesseract either.
    needed = {
        task.options for task in wanted if _needs_ocr(task) and task.part.main.path[-4:].lower() != ".pdf"
    }
    for read_options in () if options.scheduler else needed:
        check_ready(read_options)
    bar = tqdm(
        total=len(wanted), desc="Reading", unit=" pages", disable=None if wanted else True, smoothing=0.05
    )
    with spool, bar:
        for task, result in pool.run(tasks.read, _chunks(wanted), options.time_limit + _GRACE_SECONDS):
            if isinstance(result, Lost):
                result = tasks.spooled(task, Page(task.file_page, "failed", result.reason))
            spool.add(result.line)
            if result.failure is None:
                report.pages_read += 1
            else:
                report.pages_failed += 1
                report.problem(f"{task.part.main.path}, page {task.file_page}: {result.failure}")
            bar.update()
    spool.tidy()


def _pages_to_read(
    file: ArchiveFile, sources: list[Source], options: IngestOptions, report: IngestReport
) -> list[tasks.PageTask]:
    by_path = {source.parts[0].main.path: source for source in sources}
    with file.read() as db:
        rows = db.step(
            "ingest/pages_to_read",
            **as_json({"paths": [path for path in by_path if path not in report.failed_files]}),
            engines=list(ENGINES),
            engine=options.engine,
            lang=options.lang,
            force_ocr=options.force_ocr,
        ).fetchall()
    wanted = []
    for path, fingerprint, page_no, file_no, file_page, reason, engine, lang, force_ocr in rows:
        if fingerprint is None:
            report.pages_failed += 1
            report.problem(f"{by_path[path].parts[file_no - 1].main.path}: {reason}")
        elif options.max_pages and page_no > options.max_pages:
            report.pages_pending += 1
        elif file_no <= len(by_path[path].parts):
            read_options = ReadOptions(lang, engine, force_ocr, options.time_limit)
            part = by_path[path].parts[file_no - 1]
            wanted.append(tasks.PageTask(fingerprint, page_no, part, file_page, read_options))
    return wanted


def _needs_ocr(task: tasks.PageTask) -> bool:
    return task.part.main.role == "scan" and (task.options.force_ocr or not task.part.sidecar)


def _chunks(wanted: list[tasks.PageTask]) -> Iterator[list[tasks.PageTask]]:
    """A page at a time for OCR, so that one long file keeps every core busy."""
    for needs_ocr, run in groupby(wanted, _needs_ocr):
        yield from chunks(list(run), 1 if needs_ocr else _TEXT_PAGES_A_CHUNK)
