"""One line cut from the page as the network wants it, and the way back to the page's coordinates."""

import cv2
import numpy as np

from ocrdb.ocr.lines import Line, quantile
from ocrdb.page import Box

# Room above, below and beside a line, in heights of its capitals. Han characters are all as tall as capitals.
# The second of each pair is for another look at a doubtful line.
ALPHABET_MARGINS = (0.36, 0.62, 0.25), (0.25, 0.42, 0.4)
HAN_MARGINS = (0.2, 0.3, 0.6), (0.36, 0.62, 0.6)
_SPACE_WIDTH = 0.15  # of the picture's height


class LinePicture:
    def __init__(self, grey: np.ndarray, line: Line, height: int, margins: tuple[float, ...]) -> None:
        above, below, beside = margins
        blobs = line.blobs
        heights = blobs[:, 3] - blobs[:, 1]
        letters = blobs[heights >= min(0.55 * line.size, heights.max())]
        rise = line.slope * (letters[:, 0] + letters[:, 2]) / 2
        baseline = quantile(letters[:, 3] - rise, 0.4)
        tallness = baseline - (letters[:, 1] - rise)
        capitals = max(min(quantile(tallness, 0.95), 1.6 * quantile(tallness, 0.5)), 0.8 * line.size)
        span = capitals * (1 + above + below)
        self._scale = span / height  # page pixels to one of ours

        self._left = line.left - beside * capitals
        self._top = baseline + line.slope * self._left - capitals * (1 + above)
        self._slope = line.slope
        length = line.right + beside * capitals - self._left
        width = max(12, round(length / self._scale))

        # Sampling skips pixels where it shrinks much, so large type is cut out larger and then averaged.
        over = max(1, round(self._scale))
        step = self._scale / over
        to_page = [
            [step, 0, self._left + step / 2 - 0.5],
            [step * line.slope, step, self._top + step / 2 - 0.5],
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
        seen = np.array(steps) * width // length
        inked = amount > 0
        behind = columns - np.maximum.accumulate(np.where(inked, columns, -width))
        ahead = np.minimum.accumulate(np.where(inked, columns, 2 * width)[::-1])[::-1] - columns
        # The network often names a character just before its ink begins.
        onto = seen + np.where(ahead[seen] <= behind[seen] + 2, ahead[seen], 0)
        seen = np.where(onto < np.append(seen[1:], width), onto, seen)
        # Characters part in the widest gap between the places where they were seen, or else at the least ink.
        clearance = np.minimum(behind, ahead)
        parting = np.minimum.reduceat((amount - clearance) * width + columns, seen)[:-1] % width
        edges = np.append(0, parting)
        x0 = np.minimum.reduceat(np.where(inked, columns, width), edges)
        x1 = np.maximum.reduceat(np.where(inked, columns + 1, 0), edges)
        y0 = np.minimum.reduceat(np.where(inked, ink.argmax(axis=0), height), edges)
        y1 = np.maximum.reduceat(np.where(inked, height - ink[::-1].argmax(axis=0), 0), edges)
        boxes = np.stack([x0, y0, x1, y1], axis=1).astype(float)
        empty = x1 <= x0
        boxes[empty] = seen[empty, None] * [1, 0, 1, 0] + [0, height / 4, 1, 3 * height / 4]
        boxes *= self._scale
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
