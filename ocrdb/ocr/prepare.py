"""A page as the engines like it: square pixels, upright, and letters of a standard height."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ocrdb.ocr.survey import Survey
from ocrdb.page import Box

_MAX_PIXELS = 40_000_000
_MAX_ENLARGEMENT = 4
_MIN_SKEW = 0.25  # degrees; less is not worth the blur of turning the page
_MARGIN = 8
_MANY_EDGES = 700_000  # a closely printed page has half a million
_DITHER_EDGES = 0.3  # the share of pixels that differ from the next; print has fewer
_DARKER = (255 * np.linspace(0, 1, 256) ** 1.55).round().astype(np.uint8)


@dataclass
class Prepared:
    grey: np.ndarray
    letter_height: float
    angle: float  # clockwise degrees by which the original was turned
    from_source: np.ndarray  # 3 x 3, from the source picture's coordinates to these

    @property
    def quarter_turns(self) -> int:
        return round(self.angle / 90) % 4

    def on_source(self, boxes: list[Box]) -> np.ndarray:
        """Boxes on this page, as rows of x0, y0, x1, y1 on the source picture."""
        matrix, edges = np.linalg.inv(self.from_source), np.array(boxes, float).reshape(-1, 4)
        centres = (edges[:, :2] + edges[:, 2:]) / 2 @ matrix[:2, :2].T + matrix[:2, 2]
        halves = (edges[:, 2:] - edges[:, :2]) / 2 @ np.abs(matrix[:2, :2]).T
        return np.hstack([centres - halves, centres + halves])


def squared(grey: np.ndarray, pixel_aspect: float) -> np.ndarray:
    """Stretch the coarser direction, and soften the steps that its long pixels leave."""
    if abs(math.log(pixel_aspect)) < 0.05:
        return grey
    fx, fy = max(1, 1 / pixel_aspect), max(1, pixel_aspect)
    grey = cv2.resize(grey, None, fx=fx, fy=fy, interpolation=cv2.INTER_CUBIC)
    return smoothed(grey, 0.95) if max(fx, fy) > 1.5 else grey


def descreened(grey: np.ndarray) -> np.ndarray:
    """Large dithered areas as grey. Their dots would each be traced as a possible letter."""
    rows = grey[::4]
    if rows.shape[1] < 2:
        return grey
    edges = cv2.threshold(cv2.absdiff(rows[:, 1:], rows[:, :-1]), 128, 255, cv2.THRESH_BINARY)[1]
    if 4 * cv2.countNonZero(edges) < _MANY_EDGES:
        return grey
    dithered = cv2.resize(cv2.blur(edges, (48, 12)), grey.shape[::-1]) > 255 * _DITHER_EDGES
    return np.where(dithered, cv2.GaussianBlur(grey, (0, 0), 1.5), grey)


def smoothed(grey: np.ndarray, radius: float) -> np.ndarray:
    """Ragged strokes made even, and darkened so that thin ones survive the blur."""
    return cv2.LUT(cv2.GaussianBlur(grey, (0, 0), radius), _DARKER)


def prepare(grey: np.ndarray, found: Survey, quarter_turns: int, letter_height: int) -> Prepared:
    """Scale the page, and turn it clockwise by `quarter_turns` less its skew."""
    height, width = grey.shape
    scale = min(letter_height / found.letter_height, _MAX_ENLARGEMENT, math.sqrt(_MAX_PIXELS / grey.size))
    scale = min(scale, 20_000 / max(width, height))  # OpenCV and Tesseract count pixels in 16 bits
    if 0.7 < scale < 1.2:
        scale = 1.0
    else:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        grey = cv2.resize(grey, size, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA)
    scaling = np.diag([grey.shape[1] / width, grey.shape[0] / height, 1])

    skew = found.skew if abs(found.skew) >= _MIN_SKEW else 0.0
    angle = 90 * quarter_turns - skew
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    turning = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    corners = turning[:2, :2] @ (np.array([[0, 1, 0, 1], [0, 0, 1, 1]]) * [[grey.shape[1]], [grey.shape[0]]])
    turning[:2, 2] = np.round(_MARGIN - corners.min(axis=1))
    if angle:
        columns, rows = np.round(np.ptp(corners, axis=1)).astype(int) + 2 * _MARGIN
        grey = cv2.warpAffine(grey, turning[:2], (columns, rows), borderValue=(255,))
    else:
        grey = cv2.copyMakeBorder(grey, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_CONSTANT, value=(255,))
    return Prepared(grey, found.letter_height * scale, round(angle, 2) % 360, turning @ scaling)
