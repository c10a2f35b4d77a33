"""Which engine reads a page."""

import functools
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ocrdb.ocr.installation import UnsupportedModel, model_files
from ocrdb.ocr.model_cache import converted_model
from ocrdb.page import Word

if TYPE_CHECKING:
    from ocrdb.ocr.prepare import Prepared


class Engine(Protocol):
    name: str
    letter_height: int  # in pixels, at which it reads best

    def read(self, page: "Prepared", deadline: float) -> list[Word]:
        """The words, boxed in the prepared page's pixels. Raises TimeoutError past `time.monotonic()`."""


def prepare_engine(name: str, lang: str) -> None:
    """Check the installation and fill the model cache, without loading an engine."""
    files = model_files(lang)
    if name == "batched":
        with suppress(UnsupportedModel, ImportError):
            for file in files:
                converted_model(file)


def load_engine(name: str, lang: str) -> Engine:
    files = model_files(lang)
    if name == "batched" and (engine := _batched_engine(*files)):
        return engine
    from ocrdb.ocr.tesseract import TesseractEngine

    return TesseractEngine(lang)


@functools.cache
def _batched_engine(*files: Path) -> Engine | None:
    if any(file.stem.endswith("_vert") for file in files):  # it finds only horizontal lines
        return None
    try:
        from ocrdb.ocr.batched import BatchedEngine

        return BatchedEngine(files)
    except (UnsupportedModel, ImportError):  # ONNX Runtime is not built for every platform
        return None
