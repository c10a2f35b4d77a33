"""Taking from a page what would be misread as text, or would hide it: rules, shading and black panels."""

import cv2
import numpy as np

from ocrdb.ocr.blobs import Blobs

_MARGIN = 2
_SHADE = 90, 235  # grey levels
_STACK_GAP = 0.35  # in letter heights
_PALE = 130, 225
_SHADE_GRAIN = 0.85  # a shade is dotted, and its darker dots should go too


def cleaned(grey: np.ndarray, letter_height: float) -> tuple[np.ndarray, np.ndarray]:
    """The page without them, and a row of x, y, width, height and area for each blob that is left."""
    grey = _darkened(_unshaded(grey, letter_height), letter_height)
    blobs = Blobs(grey)
    large = (blobs.stats[:, 2] > 4 * letter_height) | (blobs.stats[:, 3] > 3 * letter_height)
    widths, heights = blobs.stats[:, 2], blobs.stats[:, 3]
    tall = blobs.stats[(heights > 1.8 * letter_height) & (widths > 0.3 * heights) & (widths < 2 * heights)]
    changed = False
    for number in np.flatnonzero(large).tolist():
        x, y, width, height, area = blobs.stats[number].tolist()
        left, top = max(x - _MARGIN, 0), max(y - _MARGIN, 0)
        window = np.s_[top : y + height + _MARGIN, left : x + width + _MARGIN]
        outline = blobs.outline(number)
        panel = (
            1.5 * letter_height < height
            and 3 * letter_height < width
            and cv2.contourArea(outline) > 0.85 * width * height
        )
        if panel and area > 0.5 * width * height and _holds_letters(blobs.holes(number), letter_height):
            inside = cv2.fillPoly(np.zeros_like(grey[window]), [outline], (1,), offset=(-left, -top))
            _reverse(grey[window], inside)
            changed = True
        elif not _is_in_headline(blobs.stats[number], tall):
            changed |= _erase_rules(grey[window], blobs.shape(number, window), letter_height)
    return grey, (Blobs(grey) if changed else blobs).stats


def stacked_blobs(grey: np.ndarray, letter_height: float) -> np.ndarray:
    """The blobs of a page on which a character's parts may lie one above another, as in Han script."""
    return Blobs(
        cv2.morphologyEx(grey, cv2.MORPH_OPEN, _bar(int(_STACK_GAP * letter_height) | 1, 1, False))
    ).stats


def _unshaded(grey: np.ndarray, letter_height: float) -> np.ndarray:
    """A copy in which grey backgrounds, such as a table's shaded cells, are white."""
    small = cv2.blur(np.ascontiguousarray(grey[::3, ::3]), (2, 2))
    side = int(letter_height / 2) | 1
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    shaded = cv2.erode(
        cv2.inRange(paper, np.array(_SHADE[0]), np.array(_SHADE[1])), np.ones((side, 2 * side), np.uint8)
    )
    if not cv2.countNonZero(shaded):
        return grey.copy()
    shaded = cv2.dilate(shaded, np.ones((side + 2, 2 * side + 2), np.uint8))
    paper = np.where(shaded, paper.clip(_SHADE[0]) * _SHADE_GRAIN, 255).astype(np.uint8)
    return cv2.divide(grey, cv2.resize(paper, grey.shape[::-1]), scale=255)


def _darkened(grey: np.ndarray, letter_height: float) -> np.ndarray:
    """Pale print, such as a letterhead in colour, made as dark as the rest, in place."""
    cell = max(2, int(letter_height / 2))
    darkest = cv2.erode(cv2.erode(grey[::2, ::2], _bar(cell, cell, True))[::cell, ::cell], _bar(3, 1, True))
    pale = cv2.inRange(darkest, np.array(_PALE[0]), np.array(_PALE[1]))
    pale = cv2.morphologyEx(pale, cv2.MORPH_OPEN, _bar(6, 1, True))
    if not cv2.countNonZero(pale):
        return grey
    depth = np.where(cv2.dilate(pale, _bar(3, 3, True)), 255 - cv2.erode(darkest, _bar(3, 3, True)), 255)
    depth = depth.clip(255 - _PALE[1])
    # Pale print is a small part of most pages, so only its patches are worked on.
    patches = cv2.connectedComponentsWithStats(cv2.dilate(pale, _bar(5, 5, True)))[2][1:, :4]
    for x, y, width, height in patches.tolist():
        cells = np.s_[y : y + height, x : x + width]
        window = grey[2 * cell * y : 2 * cell * (y + height), 2 * cell * x : 2 * cell * (x + width)]
        deepest = cv2.resize(depth[cells], None, fx=2 * cell, fy=2 * cell)
        window[:] = np.invert(cv2.divide(~window, deepest[: window.shape[0], : window.shape[1]], scale=255))
        depth[cells] = 255  # patches may overlap
    return grey


def _is_in_headline(blob: np.ndarray, tall: np.ndarray) -> bool:
    """Whether a large blob stands on one baseline with letters of its own size."""
    x, y, width, height, _ = blob.tolist()
    if width > 2 * height:
        return False
    alike = (
        (tall[:, 3] > 0.55 * height)
        & (tall[:, 3] < 1.8 * height)
        & (tall[:, 4] > 0.2 * tall[:, 2] * tall[:, 3])
    )
    near = (np.abs(tall[:, 1] + tall[:, 3] - y - height) < 0.35 * height) & (
        np.abs(tall[:, 0] - x) < 3 * height
    )
    return bool(np.count_nonzero(alike & near) >= 3)


def _holds_letters(holes: list[np.ndarray], letter_height: float) -> bool:
    return sum(cv2.boundingRect(hole)[3] > 0.8 * letter_height for hole in holes) >= 3


def _reverse(grey: np.ndarray, inside: np.ndarray) -> None:
    edge = np.ones((5, 5), np.uint8)
    core = cv2.erode(inside, edge, borderValue=(0,))
    grey[:] = np.where(core, 255 - grey, np.where(cv2.dilate(inside, edge), 255, grey))


def _erase_rules(grey: np.ndarray, ink: np.ndarray, letter_height: float) -> bool:
    erased = False
    thickness = int(0.45 * letter_height) | 1
    for length, level in ((int(3.5 * letter_height) | 1, True), (int(2.8 * letter_height) | 1, False)):
        if ink.shape[level] <= length + 2 * _MARGIN:
            continue
        runs = cv2.erode(ink, _bar(length, 1, level), borderValue=(0,))
        if not cv2.countNonZero(runs):
            continue
        # The strokes of large letters are as long as short rules, but thicker.
        runs = cv2.subtract(
            runs, cv2.morphologyEx(runs, cv2.MORPH_OPEN, _bar(1, thickness, level), borderValue=(0,))
        )
        rules = cv2.dilate(runs, _bar(length + 2, 3, level))
        if level:  # the tails of underlined letters cross the rule, and stay
            crossings = cv2.morphologyEx(cv2.subtract(ink, rules), cv2.MORPH_CLOSE, _bar(1, thickness, level))
            rules = cv2.subtract(rules, crossings)
        cv2.max(grey, rules * 255, grey)
        erased = True
    return erased


def _bar(length: int, thickness: int, level: bool) -> np.ndarray:
    return np.ones((thickness, length) if level else (length, thickness), np.uint8)
