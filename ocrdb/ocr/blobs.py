"""A page's ink, as connected blobs."""

import cv2
import numpy as np

cv2.setNumThreads(1)  # every core already has a page of its own

_MIN_CONTRAST = 28  # grey levels between paper and ink
_DARKEST_LEVEL = 140


class Blobs:
    """Traced by outline, which is several times faster than labelling every pixel."""

    def __init__(self, grey: np.ndarray) -> None:
        level, _ = cv2.threshold(np.ascontiguousarray(grey[::3, ::3]), 0, 255, cv2.THRESH_OTSU)
        level = min(max(level, _DARKEST_LEVEL), 255 - _MIN_CONTRAST)
        self.ink = cv2.threshold(grey, level, 1, cv2.THRESH_BINARY_INV)[1]
        self._outlines, nesting = cv2.findContours(self.ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        self._around = nesting[0, :, 3] if self._outlines else np.zeros(0, int)
        self._outer, inner = np.flatnonzero(self._around < 0), np.flatnonzero(self._around >= 0)
        boxes = np.array([cv2.boundingRect(self._outlines[number]) for number in self._outer.tolist()], int)
        boxes = boxes.reshape(-1, 4)
        areas = np.array(list(map(cv2.contourArea, self._outlines)))
        np.subtract.at(areas, self._around[inner].astype(int), areas[inner])
        # An outline runs through the middle of the edge's pixels, and so leaves half of them out.
        areas = areas[self._outer] + boxes[:, 2] + boxes[:, 3] - 1
        self.stats = np.column_stack([boxes, areas.astype(int)])  # x, y, width, height, area

    def outline(self, number: int) -> np.ndarray:
        return self._outlines[self._outer[number]]

    def holes(self, number: int) -> list[np.ndarray]:
        return [self._outlines[each] for each in np.flatnonzero(self._around == self._outer[number]).tolist()]

    def shape(self, number: int, window: tuple[slice, slice]) -> np.ndarray:
        """One blob's own ink, within a window of the page."""
        outlines, corner = [self.outline(number), *self.holes(number)], (-window[1].start, -window[0].start)
        return cv2.fillPoly(np.zeros_like(self.ink[window]), outlines, (1,), offset=corner)

    def drawn(self, numbers: np.ndarray, shrink: int) -> np.ndarray:
        """Some of the blobs, filled, on a page `shrink` times smaller."""
        page = np.zeros_like(self.ink)
        cv2.fillPoly(page, [self._outlines[each] for each in self._outer[numbers].tolist()], (255,))
        return np.ascontiguousarray(page[::shrink, ::shrink])
