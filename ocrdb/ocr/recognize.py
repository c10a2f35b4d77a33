"""From a picture of a page to its words and status."""

import time
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from ocrdb.exceptions import OcrdbError
from ocrdb.ocr.attempts import Attempt, PageReader
from ocrdb.ocr.blobs import Blobs
from ocrdb.ocr.engines import load_engine
from ocrdb.ocr.prepare import descreened, squared
from ocrdb.ocr.survey import on_white_paper, survey
from ocrdb.page import Page, Word, confidence_of, text_of

_SURE_SHARE = 0.04  # of a reading's characters


def recognize(
    page: Page, picture: Image.Image, pixel_aspect: float, engine: str, lang: str, time_limit: float
) -> Page:
    """Complete `page`, which has its geometry, from a grey picture of the whole of it at any scale."""
    reader = load_engine(engine, lang)
    page = replace(page, origin=reader.name, language=lang)
    deadline = time.monotonic() + time_limit
    grey = on_white_paper(squared(descreened(np.asarray(picture)), pixel_aspect))
    found = survey(grey)
    try:
        attempts = PageReader(reader, deadline).read(grey, found) if found else []
    except TimeoutError:
        return replace(page, status="failed", reason=f"OCR passed the time limit of {time_limit:g} seconds")
    except OcrdbError as error:
        return replace(page, status="failed", reason=str(error))
    attempts = list(filter(_is_text, attempts))
    if attempts:
        words: list[Word] = []
        for attempt in attempts:
            words += _on_original(attempt, grey.shape, page, after=words[-1] if words else None)
        page.words, page.text, page.confidence = words, text_of(words), confidence_of(words)
        return replace(page, status="ok", reason="read by OCR", angle=attempts[0].prepared.angle)
    if _is_blank(grey):
        return replace(page, status="blank", reason="the page has no ink, or only specks")
    return replace(
        page, status="unreadable", reason=f"the page has ink, but no words that OCR can read as {lang}"
    )


def _is_text(attempt: Attempt) -> bool:
    """Some words are sure, or a phrase is partly right. Pictures and foreign scripts give shorter words."""
    is_phrase = attempt.characters >= max(30, 3 * len(attempt.words))
    return attempt.evidence > _SURE_SHARE * attempt.characters or (is_phrase and attempt.confidence > 0.25)


def _is_blank(grey: np.ndarray) -> bool:
    """No mark larger than a speck, away from the edges, where scanners leave shadows and binders holes."""
    rows, columns = (side // 14 for side in grey.shape)
    inner = grey[rows : grey.shape[0] - rows, columns : grey.shape[1] - columns]
    marks = Blobs(inner).stats
    large = marks[:, 2:4].max(axis=1) > max(grey.shape) / 150
    return bool(marks[large, cv2.CC_STAT_AREA].sum() < inner.size / 5000)


def _on_original(attempt: Attempt, shape: tuple[int, ...], page: Page, after: Word | None) -> list[Word]:
    """The words, boxed in the page's own units, with their blocks and lines numbered on from `after`."""
    assert page.width and page.height
    size = np.array([page.width, page.height] * 2)
    boxes = [box for word in attempt.words if word.box for box in (word.box, *(word.char_boxes or ()))]
    placed = attempt.prepared.on_source(boxes) * size / (shape[::-1] * 2)
    moved = map(tuple, placed.round(1).clip(0, size).tolist())
    blocks, lines = (after.block_no, after.line_no) if after else (0, 0)
    return [
        word._replace(
            box=next(moved),
            char_boxes=word.char_boxes and tuple(next(moved) for _ in word.char_boxes),
            block_no=word.block_no + blocks,
            line_no=word.line_no + lines,
        )
        for word in attempt.words
    ]
