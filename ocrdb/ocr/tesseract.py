"""The tesseract command, through pytesseract: the reference engine, and the fallback."""

import os
import time
from typing import TYPE_CHECKING

import pytesseract
from PIL import Image

from ocrdb.exceptions import OcrdbError
from ocrdb.page import Word

if TYPE_CHECKING:
    from ocrdb.ocr.prepare import Prepared


class TesseractEngine:
    name = "tesseract"
    letter_height = 20

    def __init__(self, lang: str) -> None:
        self._lang = lang
        os.environ["OMP_THREAD_LIMIT"] = "1"  # its threads make a page several times slower on busy cores

    def read(self, page: "Prepared", deadline: float) -> list[Word]:
        picture = Image.fromarray(page.grey)
        picture.format = "PPM"  # pytesseract writes a file in this format, and PNG is slow
        try:
            table = pytesseract.image_to_data(
                picture, self._lang, "--dpi 300", timeout=max(deadline - time.monotonic(), 0.001)
            )
        except pytesseract.TesseractError as error:
            how = f"was killed by signal {-error.status}" if error.status < 0 else f"failed: {error.message}"
            raise OcrdbError(f"Tesseract {how}") from error
        except RuntimeError as error:  # pytesseract's only other one
            raise TimeoutError from error
        return _words(table)


def _words(table: str) -> list[Word]:
    words = []
    blocks: dict[tuple[str, ...], int] = {}
    lines: dict[tuple[str, ...], int] = {}
    for row in table.splitlines()[1:]:
        cells = row.split("\t")
        if len(cells) < 12 or not cells[11].strip():
            continue
        left, top, width, height, confidence = map(float, cells[6:11])
        block_no = blocks.setdefault(tuple(cells[2:4]), len(blocks) + 1)
        line_no = lines.setdefault(tuple(cells[2:5]), len(lines) + 1)
        box = (left, top, left + width, top + height)
        words.append(Word(cells[11].strip(), box, max(confidence, 0) / 100, block_no, line_no))
    return words
