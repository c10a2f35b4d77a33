"""PDF files: a page's own text where that is sound, and otherwise a picture of it for OCR."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ocrdb.exceptions import InputError
from ocrdb.page import Page, text_of
from ocrdb.readers.pdf_soundness import is_garbled
from ocrdb.readers.pdf_text import TextLayer, read_text_layer
from ocrdb.readers.scan_limits import WORKING_PIXELS, check_page_count, check_pixels

if TYPE_CHECKING:
    from PIL.Image import Image

    from ocrdb.readers.scans import ReadOptions

_POINTS_PER_INCH = 72
_DRAWN_PAGE_DPI = 300
_PAGES_PER_OPENING = 64  # PDFium keeps what it has parsed until the document is closed
_SCANNED_SHARE = 0.5  # of the page's area, under images
_STAMP_WORDS = 40


class PdfFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open()
        self.page_count = len(self._document)
        check_page_count(path, self.page_count)

    def close(self) -> None:
        self._document.close()

    def measure(self, page_no: int) -> Page:
        with self._page(page_no) as source:
            return _measured(source, page_no)

    def read(self, page_no: int, options: "ReadOptions") -> Page:
        with self._page(page_no) as source:
            page = _measured(source, page_no)
            layer = TextLayer() if options.force_ocr else read_text_layer(source)
            garbled = is_garbled(layer)
            sound = bool(layer.words) and not garbled
            if sound and len(layer.words) > _STAMP_WORDS:
                return _from_text_layer(page, layer)
            covered, dpi = self._images(source)
            if sound and covered < _SCANNED_SHARE:
                return _from_text_layer(page, layer)
            if covered < _SCANNED_SHARE or garbled or not dpi:
                dpi = max(dpi, _DRAWN_PAGE_DPI)
            scale = min(dpi / _POINTS_PER_INCH, math.sqrt(WORKING_PIXELS / math.prod(source.get_size())))
            # PDFium rounds the size up, and one pixel too many would resample the whole scan.
            picture = source.render(scale=scale * (1 - 1e-6), grayscale=True).to_pil()

        from ocrdb.ocr.recognize import recognize

        scanned = replace(page, x_dpi=round(dpi, 1), y_dpi=round(dpi, 1))
        scanned = recognize(scanned, picture, 1.0, options.engine, options.lang, options.time_limit)
        # A few words over a scan may be all its text, or only a stamp or a download notice.
        if sound and scanned.status != "failed" and len(scanned.text) < 1.3 * len(text_of(layer.words)):
            return _from_text_layer(page, layer)
        if garbled:
            scanned.reason = f"{scanned.reason}; the PDF's own text is garbled"
        return scanned

    def render(self, page_no: int, max_side: int) -> "Image":
        with self._page(page_no) as source:
            self._images(source)
            scale = max_side / max(source.get_size()) * (1 - 1e-6)
            return source.render(scale=scale).to_pil().convert("RGB")

    def _open(self) -> None:
        try:
            self._document = pdfium.PdfDocument(self.path)
        except pdfium.PdfiumError as error:
            locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            cause = (
                "the PDF is encrypted and needs a password"
                if locked
                else "the PDF is damaged or has no pages"
            )
            raise InputError(self.path, cause) from error
        self._pages_loaded = 0

    @contextmanager
    def _page(self, page_no: int) -> Iterator[pdfium.PdfPage]:
        if self._pages_loaded >= _PAGES_PER_OPENING:
            self.close()
            self._open()
        self._pages_loaded += 1
        try:
            with closing(self._document[page_no - 1]) as page:
                yield page
        except pdfium.PdfiumError as error:
            raise InputError(self.path, f"the page is damaged ({error})") from error

    def _images(self, page: pdfium.PdfPage) -> tuple[float, float]:
        """The share of the page under images, and the finest resolution among the large ones (0 if none)."""
        covered, dpi = 0.0, 0.0
        for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
            columns, rows = image.get_px_size()
            check_pixels(self.path, columns, rows)
            matrix, form = image.get_matrix(), image.container
            while form is not None:
                matrix, form = matrix.multiply(form.get_matrix()), form.container
            width, height = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
            share = width * height / math.prod(page.get_size())
            covered += share
            if share > 0.02:
                dpi = max(dpi, _POINTS_PER_INCH * max(columns / width, rows / height))
        return covered, dpi


def _measured(source: pdfium.PdfPage, page_no: int) -> Page:
    width, height = source.get_size()
    return Page(page_no, "pending", width=width, height=height, unit="point")


def _from_text_layer(page: Page, layer: TextLayer) -> Page:
    page.status, page.reason, page.origin = "ok", "the PDF's own text is sound", "text-layer"
    page.words, page.text, page.angle = layer.words, text_of(layer.words), layer.angle
    return page
