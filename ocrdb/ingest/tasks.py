"""What a worker does, on this machine or another. Nothing here touches the archive."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import orjson

from ocrdb.exceptions import InputError
from ocrdb.ingest.source import FoundFile, Part, Source
from ocrdb.page import Page
from ocrdb.readers import scans
from ocrdb.readers.ocr_xml import read_ocr_file
from ocrdb.readers.texts import read_plain_text


class Inspection(NamedTuple):
    checksums: list[str]  # one for each of the source's files
    page_counts: list[int]  # one for each part
    failures: dict[str, str]  # the cause, by the path of each file that cannot be opened

    @property
    def fingerprint(self) -> str:
        if len(self.checksums) == 1:
            return self.checksums[0]
        return hashlib.sha256("".join(self.checksums).encode()).hexdigest()


class PageTask(NamedTuple):
    fingerprint: str  # finds the document again, and no longer does once its file has changed
    page_no: int
    part: Part
    file_page: int
    options: scans.ReadOptions


def inspect(source: Source) -> Inspection:
    """Hash the files and count their pages. A file that cannot be opened counts as one page."""
    found = Inspection([], [], {})
    for _, file in source.files():
        try:
            with Path(file.path).open("rb") as stream:
                found.checksums.append(hashlib.file_digest(stream, "sha256").hexdigest())
        except OSError as error:
            found.checksums.append("")
            found.failures[file.path] = error.strerror or str(error)
    for main, _ in source.parts:
        try:
            count = scans.count_pages(Path(main.path)) if main.role == "scan" else len(_stored_pages(main))
        except (InputError, OSError) as error:
            count = 1
            found.failures.setdefault(main.path, _cause(error))
        found.page_counts.append(count)
    return found


def read(task: PageTask) -> "SpooledPage":
    try:
        return spooled(task, _read(task))
    except (InputError, OSError, orjson.JSONEncodeError) as error:
        return spooled(task, Page(task.file_page, "failed", _cause(error)))


class SpooledPage(NamedTuple):
    line: bytes  # JSON, in the shape that sql/steps/ingest/store_pages.sql reads
    failure: str | None


def spooled(task: PageTask, page: Page) -> SpooledPage:
    record = {
        **vars(page),
        "fingerprint": task.fingerprint,
        "page_no": task.page_no,
        "read_engine": task.options.engine,
        "read_lang": task.options.lang,
        "force_ocr": task.options.force_ocr,
    }
    flags = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE
    line = orjson.dumps(record, default=lambda named_tuple: named_tuple._asdict(), option=flags)
    return SpooledPage(line, page.reason if page.status == "failed" else None)


def _read(task: PageTask) -> Page:
    main, sidecar = task.part
    for file in filter(None, task.part):
        status = Path(file.path).stat()
        if (status.st_size, status.st_mtime_ns) != (file.bytes, file.modified_ns):
            raise InputError(file.path, "the file changed during the ingest; run it again")
    if main.role != "scan":
        return _stored_pages(main)[task.file_page - 1]
    if sidecar and not task.options.force_ocr:
        try:
            pages = _sidecar_pages(main, sidecar)
        except InputError as error:
            raise InputError(
                main.path, f"its OCR file cannot be used (--force-ocr ignores it): {error}"
            ) from None
        if task.file_page <= len(pages):
            return pages[task.file_page - 1]
    return scans.read_page(Path(main.path), task.file_page, task.options)


@lru_cache(maxsize=1)
def _stored_pages(file: FoundFile) -> list[Page]:
    return read_plain_text(file.path) if file.role == "text" else read_ocr_file(file.path)


@lru_cache(maxsize=1)
def _sidecar_pages(scan: FoundFile, sidecar: FoundFile) -> list[Page]:
    """The OCR file's pages, measured as the scan's are, so that boxes land on the image."""
    first = scans.measure_page(Path(scan.path), 1)
    pages = read_ocr_file(sidecar.path, (round(first.width or 0), round(first.height or 0)))
    for page in pages:
        page.unit, page.x_dpi, page.y_dpi = first.unit, first.x_dpi, first.y_dpi
    return pages


def _cause(error: Exception) -> str:
    return error.cause if isinstance(error, InputError) else getattr(error, "strerror", None) or str(error)
