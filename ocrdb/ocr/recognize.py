"""From a picture of a page to its words and status, whichever way up it lies."""

import re
import time
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from ocrdb.exceptions import OcrdbError
from ocrdb.ocr.blobs import Blobs
from ocrdb.ocr.engines import Engine, load_engine
from ocrdb.ocr.prepare import Prepared, prepare, squared
from ocrdb.ocr.survey import Survey, on_white_paper, survey
from ocrdb.page import Page, Word, confidence_of, text_of

_GOOD_CONFIDENCE = 0.6
_SURE_WORD = 0.7
_SURE_SHARE = 0.1  # of a page's characters; with fewer sure ones, the rest are noise
_WORDLIKE = re.compile(r"\w{3}|\d\d|[\u3040-\u9fff]{2}")
_SAMPLE_LETTERS = 26  # the side of a sample, in letter heights


def recognize(
    page: Page, picture: Image.Image, pixel_aspect: float, engine: str, lang: str, time_limit: float
) -> Page:
    """Complete `page`, which has its geometry, from a grey picture of the whole of it at any scale."""
    reader = load_engine(engine, lang)
    page = replace(page, origin=reader.name, language=lang)
    deadline = time.monotonic() + time_limit
    grey = on_white_paper(squared(np.asarray(picture), pixel_aspect))
    found = survey(grey)
    if found is not None:
        try:
            prepared, words = _best_reading(reader, grey, found, deadline)
        except TimeoutError:
            return replace(
                page, status="failed", reason=f"OCR passed the time limit of {time_limit:g} seconds"
            )
        except OcrdbError as error:
            return replace(page, status="failed", reason=str(error))
        if _evidence(words) > _SURE_SHARE * sum(len(word.text) for word in words):
            words = _on_original(words, prepared, grey.shape, page)
            page.words, page.text, page.confidence = words, text_of(words), confidence_of(words)
            return replace(page, status="ok", reason="read by OCR", angle=prepared.angle)
    if _is_blank(grey):
        return replace(page, status="blank", reason="the page has no ink, or only specks")
    return replace(
        page, status="unreadable", reason=f"the page has ink, but no words that OCR can read as {lang}"
    )


def _best_reading(
    engine: Engine, grey: np.ndarray, found: Survey, deadline: float
) -> tuple[Prepared, list[Word]]:
    def read(picture: np.ndarray, quarter_turns: int) -> tuple[Prepared, list[Word]]:
        prepared = prepare(picture, found, quarter_turns, engine.letter_height)
        return prepared, engine.read(prepared, deadline)

    upright = None if found.sideways else read(grey, 0)
    if upright and (confidence_of(upright[1]) or 0) > _GOOD_CONFIDENCE and _evidence(upright[1]) > 0:
        return upright
    # The part with most letters is enough to choose a way up.
    reach = int(_SAMPLE_LETTERS * found.letter_height / 2)
    sample = grey[tuple(slice(max(middle - reach, 0), middle + reach) for middle in found.busiest)]
    evidence = [_evidence(read(sample, quarter_turns)[1]) for quarter_turns in range(4)]
    quarter_turns = evidence.index(max(evidence))
    upright = upright or (None if evidence[quarter_turns] > 2 * evidence[0] + 10 else read(grey, 0))
    if upright and quarter_turns == 0:
        return upright
    turned = read(grey, quarter_turns)
    if upright and _evidence(turned[1]) <= 1.5 * _evidence(upright[1]) + 3:
        return upright
    return turned


def _evidence(words: list[Word]) -> int:
    """How many characters were read with confidence. Specks and pictures also give a letter or two."""
    sure = (word.text for word in words if (word.confidence or 0) > _SURE_WORD)
    return sum(len(text) for text in sure if _WORDLIKE.search(text))


def _is_blank(grey: np.ndarray) -> bool:
    """No mark larger than a speck, away from the edges, where scanners leave shadows and binders holes."""
    rows, columns = (side // 14 for side in grey.shape)
    inner = grey[rows : grey.shape[0] - rows, columns : grey.shape[1] - columns]
    marks = Blobs(inner).stats
    large = marks[:, 2:4].max(axis=1) > max(grey.shape) / 150
    return bool(marks[large, cv2.CC_STAT_AREA].sum() < inner.size / 5000)


def _on_original(words: list[Word], prepared: Prepared, shape: tuple[int, ...], page: Page) -> list[Word]:
    assert page.width and page.height
    matrix = np.diag([page.width / shape[1], page.height / shape[0], 1]) @ np.linalg.inv(prepared.from_source)
    boxes = np.array([box for word in words for box in (word.box, *(word.char_boxes or ()))], float)
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2 @ matrix[:2, :2].T + matrix[:2, 2]
    halves = (boxes[:, 2:] - boxes[:, :2]) / 2 @ np.abs(matrix[:2, :2]).T
    boxes = np.hstack([centres - halves, centres + halves]).round(1).clip(0, [page.width, page.height] * 2)
    moved = map(tuple, boxes.tolist())
    return [
        word._replace(
            box=next(moved), char_boxes=word.char_boxes and tuple(next(moved) for _ in word.char_boxes)
        )
        for word in words
    ]
