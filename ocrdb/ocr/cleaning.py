"""Taking from a page what would be misread as text, or would hide it: rules, frames and black panels."""

import cv2
import numpy as np

from ocrdb.ocr.survey import blobs_of, ink_of


def cleaned(grey: np.ndarray, letter_height: float) -> tuple[np.ndarray, np.ndarray]:
    """The page without its rules and with white-on-black panels reversed, and the boxes of its blobs."""
    grey = grey.copy()
    labels, stats = blobs_of(ink_of(grey))
    large = (stats[:, 2] > 4 * letter_height) | (stats[:, 3] > 3 * letter_height)
    large[0] = False
    changed = False
    for number in np.flatnonzero(large):
        x, y, width, height, area = stats[number].tolist()
        window = np.s_[max(y - 2, 0) : y + height + 2, max(x - 2, 0) : x + width + 2]
        shape = (labels[window] == number).view(np.uint8)
        solid = area > 0.55 * width * height and height > 1.4 * letter_height
        if solid and _reverse_panel(grey[window], shape, letter_height):
            changed = True
        else:
            changed |= _erase_rules(grey[window], shape, letter_height)
    return grey, (blobs_of(ink_of(grey))[1] if changed else stats)[1:]


def _reverse_panel(grey: np.ndarray, shape: np.ndarray, letter_height: float) -> bool:
    outlines, nesting = cv2.findContours(shape, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = [outline for outline, links in zip(outlines, nesting[0], strict=True) if links[3] >= 0]
    letters = [hole for hole in holes if cv2.boundingRect(hole)[3] > 0.7 * letter_height]
    if len(letters) < 3:
        return False
    inside = cv2.drawContours(
        np.zeros_like(shape), outlines[int(np.argmin(nesting[0, :, 3]))][None], -1, (1,), cv2.FILLED
    )
    if np.count_nonzero(inside) < 0.85 * shape.size:  # a run of heavy letters has holes too
        return False
    edge = np.ones((5, 5), np.uint8)
    grey[:] = np.where(
        cv2.erode(inside, edge, borderValue=(0,)), 255 - grey, np.where(cv2.dilate(inside, edge), 255, grey)
    )
    return True


def _erase_rules(grey: np.ndarray, shape: np.ndarray, letter_height: float) -> bool:
    erased = False
    for length, axis in ((3.5 * letter_height, 1), (2.8 * letter_height, 0)):
        if shape.shape[axis] <= length:
            continue
        along = np.ones((1, int(length) | 1) if axis else (int(length) | 1, 1), np.uint8)
        runs = cv2.erode(shape, along, borderValue=(0,))
        if not cv2.countNonZero(runs):
            continue
        # The strokes of large letters are as long as short rules, but thicker.
        thickness = int(0.45 * letter_height) | 1
        across = np.ones((thickness, 1) if axis else (1, thickness), np.uint8)
        runs = cv2.subtract(runs, cv2.morphologyEx(runs, cv2.MORPH_OPEN, across, borderValue=(0,)))
        rules = cv2.dilate(runs, np.ones((3, along.size + 2) if axis else (along.size + 2, 3), np.uint8))
        cv2.max(grey, rules * 255, grey)
        erased = True
    return erased
