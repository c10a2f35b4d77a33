"""One line cut from the page as the network wants it, and the way back to the page's coordinates."""

import cv2
import numpy as np

from ocrdb.ocr.lines import Line, quantile
from ocrdb.page import Box

# In heights of the line's capitals.
_ABOVE, _BELOW, _BESIDE = 0.27, 0.55, 0.25
_STRETCH = 1.0
_SPACE_WIDTH = 0.18  # of the picture's height
_LAG = 0.5


class LinePicture:
    def __init__(self, grey: np.ndarray, line: Line, height: int) -> None:
        blobs = line.blobs
        heights = blobs[:, 3] - blobs[:, 1]
        letters = blobs[heights >= min(0.55 * line.size, heights.max())]
        rise = line.slope * (letters[:, 0] + letters[:, 2]) / 2
        baseline = quantile(letters[:, 3] - rise, 0.4)
        capitals = max(baseline - quantile(letters[:, 1] - rise, 0.12), 0.8 * line.size)
        span = capitals * (1 + _ABOVE + _BELOW)
        self._y_scale = span / height  # page pixels to one of ours
        self._x_scale = self._y_scale / _STRETCH
        self._left = line.left - _BESIDE * capitals
        self._top = baseline + line.slope * self._left - capitals * (1 + _ABOVE)
        self._slope = line.slope
        length = line.right + _BESIDE * capitals - self._left
        width = max(12, round(length / self._x_scale))

        # Sampling skips pixels where it shrinks much, so large type is cut out larger and then averaged.
        over = max(1, round(self._y_scale))
        x_step, y_step = self._x_scale / over, self._y_scale / over
        to_page = [
            [x_step, 0, self._left + x_step / 2 - 0.5],
            [x_step * line.slope, y_step, self._top + y_step / 2 - 0.5],
        ]
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        picture = cv2.warpAffine(
            grey, np.array(to_page), (width * over, height * over), flags=flags, borderValue=(255,)
        )
        if over > 1:
            picture = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
        self.pixels = _levelled(picture)
        self._ink = self.pixels < 0.2
        self._ink[: height // 8] = self._ink[-height // 10 :] = False  # the neighbouring lines reach in there

    def gaps(self, length: int) -> np.ndarray:
        """Those of the line's `length` steps that lie in gaps much wider than the ones between letters."""
        inked = np.flatnonzero(self._ink.any(axis=0))
        widths = np.diff(inked) - 1
        if not widths.any():
            return np.zeros(0, int)
        wide = np.flatnonzero(
            widths >= max(_SPACE_WIDTH * len(self._ink), 2 * quantile(widths[widths > 0], 0.4))
        )
        return (inked[wide] + inked[wide + 1]) * length // (2 * self._ink.shape[1])

    def boxes(self, steps: list[int], length: int) -> list[Box]:
        """A box on the page for each character, from the steps at which they were seen, out of `length`."""
        ink = self._ink
        height, width = ink.shape
        columns, amount = np.arange(width), ink.sum(axis=0)
        seen = np.clip(((np.array(steps) + _LAG) * width / length).astype(int), 0, width - 1)
        # Characters part at the column with least ink between the places where they were seen.
        parting = np.minimum.reduceat(amount * width + columns, seen)[:-1] % width
        edges = np.append(0, parting)
        inked = amount > 0
        x0 = np.minimum.reduceat(np.where(inked, columns, width), edges)
        x1 = np.maximum.reduceat(np.where(inked, columns + 1, 0), edges)
        y0 = np.minimum.reduceat(np.where(inked, ink.argmax(axis=0), height), edges)
        y1 = np.maximum.reduceat(np.where(inked, height - ink[::-1].argmax(axis=0), 0), edges)
        boxes = np.stack([x0, y0, x1, y1], axis=1).astype(float)
        empty = x1 <= x0
        boxes[empty] = seen[empty, None] * [1, 0, 1, 0] + [0, height / 4, 1, 3 * height / 4]
        boxes *= [self._x_scale, self._y_scale] * 2
        boxes[:, 1::2] += self._top + self._slope * boxes[:, :1]
        boxes[:, ::2] += self._left
        return list(map(tuple, boxes.tolist()))


def _levelled(picture: np.ndarray) -> np.ndarray:
    """From -1 for ink to 1 for paper, by the middle row's dips and peaks, as the network was trained."""
    row = picture[len(picture) // 2]
    here, before, after = row[1:-1], row[:-2], row[2:]
    dips, peaks = here[(here < before) & (here <= after)], here[(here > before) & (here >= after)]
    black = quantile(dips, 0.25) if len(dips) else 0.0
    white = quantile(peaks, 0.75) if len(peaks) else 255.0
    black = min(black, white - 40)
    return ((picture.astype(np.float32) - black) * np.float32(2 / (white - black)) - 1).clip(-1, 1)
