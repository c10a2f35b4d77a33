"""What a page's ink says before it is read: how tall the letters are and which way the lines run."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ocrdb.ocr.blobs import Blobs


class Survey(NamedTuple):
    letter_height: float  # of a typical letter, in pixels
    sideways: bool
    skew: float  # degrees by which the lines are turned clockwise, from the nearer axis
    busiest: tuple[int, int]  # the row and column around which letters are densest
    rows: Sequence[int]  # x, y, width, height around the letters that line up, as specks do not


def on_white_paper(grey: np.ndarray) -> np.ndarray:
    """Dark ink on even white paper, from a page that may be a negative, tinted or unevenly lit."""
    sample = grey[::3, ::3]
    middle = sample[
        len(sample) // 8 : -(len(sample) // 8) or None, sample.shape[1] // 8 : -(sample.shape[1] // 8) or None
    ]
    if _is_negative(np.ascontiguousarray(middle)):
        grey = cv2.bitwise_not(grey)
        sample = grey[::3, ::3]
    if np.count_nonzero(sample >= 250) > 0.6 * sample.size:
        return grey
    cell = max(8, max(grey.shape) // 60)
    paper = cv2.dilate(cv2.blur(sample, (2, 2)), np.ones((cell // 3, cell // 3), np.uint8))
    paper = cv2.medianBlur(np.ascontiguousarray(paper[:: cell // 3, :: cell // 3]), 3)
    paper = np.maximum(paper, max(1, int(np.percentile(paper, 90) * 0.35)))
    return cv2.divide(grey, cv2.resize(paper, grey.shape[::-1], interpolation=cv2.INTER_LINEAR), scale=255)


def _is_negative(grey: np.ndarray) -> bool:
    """Ink is the rarer tone in most parts of the page that have both."""
    level, light = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    if cv2.mean(light)[0] > 150:
        return False
    parts = cv2.resize(light, (24, 24), interpolation=cv2.INTER_AREA)
    mixed = parts[(parts > 5) & (parts < 250)]
    return bool(np.median(mixed) < 110) if len(mixed) else False


def weighted_median(values: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(values)
    totals = np.cumsum(weights[order])
    return float(values[order][np.searchsorted(totals, totals[-1] / 2)])


def survey(grey: np.ndarray, largest: float = math.inf) -> Survey | None:
    """None where nothing on the page has the shape of a letter, up to `largest` pixels across."""
    step = 2 if grey.size > 3_000_000 else 1
    if step > 1:
        grey = cv2.resize(grey, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    blobs = Blobs(grey)
    width, height, area = blobs.stats[:, 2:].T
    short, long = np.minimum(width, height), np.maximum(width, height)
    letters = (long >= 4) & (short >= 2) & (area >= 6) & (long < 12 * short) & (area > 0.12 * width * height)
    letters &= short < min(max(grey.shape) / 5, largest / step)
    if not letters.any():
        return None
    # Weighting by size lets a few lines of text outvote much speckle.
    weights = np.minimum(short, 3 * np.percentile(short[letters], 75)).astype(float) ** 1.5
    size = weighted_median(short[letters], weights[letters])
    letters &= (long > 0.6 * size) & (short < 4 * size)
    stride = max(1, int(size / 4))
    mask = blobs.drawn(letters, stride)
    across, down = _streaks(mask, size / stride), _streaks(cv2.transpose(mask), size / stride)
    sideways = down[1].sum() > 1.5 * across[1].sum()
    angles, lengths, points = down if sideways else across
    skew = weighted_median(angles, lengths) if len(angles) else 0.0
    if len(angles):
        skew = _sharpest_angle(mask.T if sideways else mask, skew)
    heights = (width if sideways else height)[letters]
    cell = max(1, round(5 * size / stride))
    density = cv2.blur(
        cv2.boxFilter(mask, cv2.CV_32F, (cell, cell))[::cell, ::cell], (3, 3), borderType=cv2.BORDER_CONSTANT
    )
    row, column = (
        int(place) * cell * stride * step for place in np.unravel_index(density.argmax(), density.shape)
    )
    rows = cv2.boundingRect(np.ascontiguousarray(points[:, ::-1] if sideways else points) * stride * step)
    letter_height = step * weighted_median(heights, weights[letters])
    return Survey(letter_height, bool(sideways), -skew if sideways else skew, (row, column), rows)


def _streaks(mask: np.ndarray, size: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Angles, lengths and outline points of the long, thin shapes that letters make when smeared along."""
    smeared = cv2.dilate(mask, np.ones((1, max(3, round(1.3 * size))), np.uint8))
    angles, lengths, points = [], [], [np.zeros((0, 2), np.int32)]
    for outline in cv2.findContours(smeared, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        length = cv2.boundingRect(outline)[2]
        if length < 6 * size:
            continue
        moments = cv2.moments(outline)
        angle = math.degrees(math.atan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2)
        if moments["m00"] < length * min(length / 4, 5 * size) and abs(angle) < 40:
            angles.append(angle)
            lengths.append(length**1.5)
            points.append(np.asarray(outline[:, 0], np.int32))
    return np.array(angles), np.array(lengths), np.vstack(points)


def _sharpest_angle(mask: np.ndarray, near: float) -> float:
    """The angle at which the ink falls most tightly into rows. Tall and hanging letters bias the streaks."""
    rows, columns = np.nonzero(mask)
    every = 1 + len(rows) // 8000
    # The dither keeps the pixel grid from favouring an angle of zero.
    rows, columns = rows[::every] + np.arange(len(rows[::every])) * 0.618 % 1, columns[::every]

    def sharpness(angle: float) -> float:
        levels = rows - columns * math.tan(math.radians(angle))
        counts = np.bincount((levels - levels.min()).astype(int))
        return float(counts @ counts)

    near = max(round(near * 2) / 2 + np.arange(-3, 3.1, 0.5), key=sharpness)
    return float(max(near + np.arange(-0.4, 0.41, 0.1), key=sharpness))
