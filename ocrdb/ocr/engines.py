"""Which engine reads a page."""

from typing import TYPE_CHECKING, Protocol

from ocrdb.ocr.installation import model_files
from ocrdb.page import Word

if TYPE_CHECKING:
    from ocrdb.ocr.prepare import Prepared


class Engine(Protocol):
    name: str

    def read(self, page: "Prepared", deadline: float) -> list[Word]:
        """The words, boxed in the prepared page's pixels. Raises TimeoutError past `time.monotonic()`."""


def prepare_engine(name: str, lang: str) -> None:
    model_files(lang)


def load_engine(name: str, lang: str) -> Engine:
    from ocrdb.ocr.tesseract import TesseractEngine

    model_files(lang)
    return TesseractEngine(lang)
