"""Scanned files, a page at a time: images and PDFs in, pages of positioned words out."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ocrdb.exceptions import InputError, SetupError, UsageError
from ocrdb.page import Page

if TYPE_CHECKING:
    from PIL.Image import Image

    from ocrdb.readers.images import ImageFile
    from ocrdb.readers.pdf import PdfFile

SCAN_SUFFIXES = frozenset(
    {".tif", ".tiff", ".png", ".jpg", ".jpeg", ".jp2", ".j2k", ".jpx", ".jpf", ".webp", ".pdf"}
    | {".bmp", ".gif", ".pnm", ".pbm", ".pgm", ".ppm"}
)
ENGINES = ("batched", "tesseract")

# PDFium crashes when two threads are inside it, and the open file is shared.
_lock = threading.RLock()
_last_opened: "dict[tuple[Path, int, int], ImageFile | PdfFile]" = {}


@dataclass(frozen=True)
class ReadOptions:
    lang: str = "eng"  # Tesseract's names, joined by "+"
    engine: str = "batched"
    force_ocr: bool = False  # ignore PDF text layers
    time_limit: float = 180  # seconds a page


def check_ready(options: ReadOptions) -> None:
    """Raise SetupError unless OCR can run as asked, and convert any model that is not yet cached."""
    if options.engine not in ENGINES:
        raise UsageError(f"unknown engine {options.engine!r}: choose {' or '.join(ENGINES)}")
    from ocrdb.ocr.engines import prepare_engine

    prepare_engine(options.engine, options.lang)


def count_pages(path: Path) -> int:
    """Raises InputError for a file that cannot be opened."""
    with _lock:
        return _open(path).page_count


def measure_page(path: Path, page_no: int) -> Page:
    """A pending page with its size and resolution, found without decoding it. Raises InputError."""
    with _lock:
        return _open(path, page_no).measure(page_no)


def read_page(path: Path, page_no: int, options: ReadOptions) -> Page:
    """Read one page, numbered from 1. Whatever is wrong with it becomes its status and reason."""
    with _lock:
        try:
            return _open(path, page_no).read(page_no, options)
        except SetupError:
            raise
        except Exception as error:  # decoders raise anything at all on damaged data
            return Page(page_no, "failed", _cause(error))


def render_page(path: Path, page_no: int, max_side: int) -> "Image":
    """The page with square pixels, in mode RGB or L, oriented as its words' boxes are."""
    with _lock:
        try:
            return _open(path, page_no).render(page_no, max_side)
        except Exception as error:
            raise InputError(path, _cause(error)) from error


def close_file() -> None:
    """Let go of the file that was read last."""
    with _lock:
        while _last_opened:
            _last_opened.popitem()[1].close()


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return error.cause
    if isinstance(error, MemoryError):
        return "there is not enough memory to read the page"
    return str(error) or type(error).__name__


def _open(path: Path, page_no: int = 1) -> "ImageFile | PdfFile":
    try:
        status = path.stat()
        key = (path, status.st_mtime_ns, status.st_size)
        if key not in _last_opened:
            close_file()
            _last_opened[key] = _open_by_content(path)
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error
    file = _last_opened[key]
    if not 1 <= page_no <= file.page_count:
        raise InputError(path, f"there is no page {page_no}: the file has {file.page_count}")
    return file


def _open_by_content(path: Path) -> "ImageFile | PdfFile":
    with path.open("rb") as stream:
        start = stream.read(1024)
    if not start:
        raise InputError(path, "the file is empty")
    if start.startswith(b"%PDF-") or (path.suffix.lower() == ".pdf" and b"%PDF-" in start):
        from ocrdb.readers.pdf import PdfFile

        return PdfFile(path)
    from ocrdb.readers.images import ImageFile

    return ImageFile(path)
