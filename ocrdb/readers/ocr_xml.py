"""OCR that exists already: ALTO, hOCR, PAGE and ABBYY XML."""

import re
from pathlib import Path

from ocrdb.exceptions import InputError
from ocrdb.page import Page
from ocrdb.readers.abbyy import read_abbyy
from ocrdb.readers.alto import read_alto
from ocrdb.readers.hocr import read_hocr
from ocrdb.readers.ocr_layout import to_pages
from ocrdb.readers.page_xml import read_page_xml
from ocrdb.readers.safe_xml import head_of, root_in
from ocrdb.readers.streams import MB, suffix_of

OCR_SUFFIXES = frozenset([".xml", ".alto", ".hocr", ".html", ".htm", ".xhtml", ".page", ".abbyy"])
FORMAT_NAMES = {"alto": "ALTO", "hocr": "hOCR", "page": "PAGE XML", "abbyy": "ABBYY XML"}
LARGEST_FILE = 1024 * MB


def is_ocr_file(path: str | Path) -> bool:
    """Whether ingest should read this as OCR. A damaged `.alto` or `.hocr` counts, so that it is reported."""
    suffix = suffix_of(path)
    if suffix in (".alto", ".hocr", ".abbyy"):
        return True
    try:
        return suffix in OCR_SUFFIXES and _format_of(Path(path)) is not None
    except InputError:
        return False


def read_ocr_file(path: str | Path, image_size: tuple[int, int] | None = None) -> list[Page]:
    """The file's pages. With the size of the first page's image, boxes are scaled to its pixels."""
    path = Path(path)
    image_size = image_size if image_size and all(image_size) else None
    origin = _format_of(path)
    if origin is None:
        raise InputError(
            path, "not ALTO, hOCR, PAGE or ABBYY XML" if path.stat().st_size else "the file is empty"
        )
    if path.stat().st_size > LARGEST_FILE:
        raise InputError(path, f"larger than the limit of {LARGEST_FILE // MB} MB; split it into pages")
    if origin == "hocr":
        sheets = list(read_hocr(path, image_size[1] if image_size else None))
    else:
        sheets = list({"alto": read_alto, "page": read_page_xml, "abbyy": read_abbyy}[origin](path))
    if not sheets:
        raise InputError(path, f"this {FORMAT_NAMES[origin]} file has no page")
    return to_pages(sheets, origin, FORMAT_NAMES[origin], image_size)


def _format_of(path: Path) -> str | None:
    head = head_of(path)
    root = (root_in(head) or "").lower()
    if root in ("alto", "pcgts"):
        return "alto" if root == "alto" else "page"
    if root == "document" and re.search(r"(?i)abbyy|finereader", head[:2000]):
        return "abbyy"
    is_html = root in ("html", "head", "meta", "body", "div")
    return "hocr" if is_html and re.search(r"""class\s*=\s*["']?[\w -]*\bocr_page\b""", head) else None
