"""Finding the lines of text among the blobs of an upright page."""

from dataclasses import dataclass

import numpy as np

_MAX_GAP = 3.2  # in letter heights, between the words of one line
_MIN_LETTER = 0.33  # of the page's typical letter


@dataclass
class Line:
    blobs: np.ndarray  # rows of x0, y0, x1, y1, from left to right
    size: float  # the height of its typical letter
    slope: float
    middle: float  # the y of its letters' centres, where x is 0

    @property
    def left(self) -> float:
        return float(self.blobs[0, 0])

    @property
    def right(self) -> float:
        return float(self.blobs[:, 2].max())

    @property
    def y(self) -> float:
        return self.middle + self.slope * (self.left + self.right) / 2


class _Track:
    """A row of letters being followed from left to right."""

    __slots__ = ("height", "members", "middle", "right", "weight")

    def __init__(self, middle: float, height: float) -> None:
        self.members: list[int] = []
        self.middle, self.height, self.right, self.weight = middle, height, 0.0, 0.0


def find_lines(stats: np.ndarray, letter_height: float) -> list[Line]:
    """Lines, in no order, from rows of x, y, width, height and area. A line may still span columns."""
    stats = stats[stats[:, 4] >= letter_height**2 / 80]
    stats = stats[np.argsort(stats[:, 0], kind="stable")]
    boxes = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]).astype(float)
    width, height, area = stats[:, 2], stats[:, 3], stats[:, 4]
    letters = (height >= _MIN_LETTER * letter_height) & (height < 15 * letter_height)
    letters &= (area > 0.1 * width * height) & (width < 25 * height)
    dots = (area > 0.7 * width * height) & (width > 0.7 * height) & (width < 2 * height)
    centres = (boxes[:, 1] + boxes[:, 3]) / 2
    by_centre = np.argsort(centres)
    sorted_centres = centres[by_centre]

    def level_with(y: float, reach: float) -> np.ndarray:
        return np.sort(by_centre[slice(*sorted_centres.searchsorted([y - reach, y + reach]))])

    tracks = _tracks(boxes, np.flatnonzero(letters), letter_height)
    own_size = np.full(len(boxes), np.inf)  # of the row of text that a blob is in, if any
    for track in tracks:
        if len(track.members) >= 3 and track.height > 0.7 * letter_height:
            own_size[track.members] = track.height
    free = np.ones(len(boxes), bool)
    lines = []
    # The strongest rows go first, and take in the dots, accents and broken pieces that lie along them.
    for track in sorted(tracks, key=lambda each: -each.weight):
        members = [member for member in track.members if free[member]]
        if len(members) <= len(track.members) / 2:
            continue
        if track.height < 0.55 * letter_height and (len(members) < 4 or dots[members].mean() > 0.6):
            continue
        line = _fitted(boxes[members])
        if len(members) <= 2 and _is_stray(line, boxes[level_with(line.y, 1.5 * letter_height)]):
            continue
        near = level_with(line.y, line.size + abs(line.slope) * (line.right - line.left) / 2)
        near = near[free[near] & (height[near] < 2.2 * line.size) & (own_size[near] > line.size / 3)]
        offsets = np.abs(centres[near] - line.middle - line.slope * boxes[near, 0])
        near = near[offsets < np.where(height[near] < 1.1 * line.size, 0.95, 0.55) * line.size]
        taken = np.union1d(members, _adjoining(boxes, near, line))
        free[taken] = False
        line.blobs = boxes[taken]
        lines.append(line)
    return lines


def _tracks(boxes: np.ndarray, letters: np.ndarray, letter_height: float) -> list[_Track]:
    tracks: list[_Track] = []
    rows: dict[int, list[_Track]] = {}  # the tracks that have reached each band of the page
    for number, (x0, y0, x1, y1) in zip(letters.tolist(), boxes[letters].tolist(), strict=True):
        middle, height = (y0 + y1) / 2, y1 - y0
        best, best_cost = None, 9.0
        for track in rows.get(int(middle / letter_height), ()):
            larger, smaller = (height, track.height) if height > track.height else (track.height, height)
            offset, gap = abs(middle - track.middle) / larger, (x0 - track.right) / larger
            if offset < (0.48 if gap < 1.2 else 0.35) and gap < _MAX_GAP and larger < 2.1 * smaller:
                cost = offset + 0.4 * (1 - smaller / larger) + 0.05 * gap + 0.3 / len(track.members)
                if cost < best_cost:
                    best, best_cost = track, cost
        if best is None:
            best = _Track(middle, height)
            tracks.append(best)
        best.members.append(number)
        count = len(best.members)
        rate = 1 / count if count < 6 else 1 / 6
        best.middle += (middle - best.middle) * rate
        best.height += (height - best.height) * rate
        best.right = max(best.right, x1)
        best.weight += min(x1 - x0, 3 * height) * min(height, 1.5 * letter_height) / height**0.5
        if count < 4 or count % 4 == 0:
            for band in range(
                int((best.middle - best.height) / letter_height),
                int((best.middle + best.height) / letter_height) + 1,
            ):
                row = rows.setdefault(band, [])
                if best not in row:
                    row[:] = [each for each in row if x0 - each.right < 2 * _MAX_GAP * each.height]
                    row.append(best)
    return tracks


def _fitted(letters: np.ndarray) -> Line:
    xs, middles = (letters[:, 0] + letters[:, 2]) / 2, (letters[:, 1] + letters[:, 3]) / 2
    size = quantile(letters[:, 3] - letters[:, 1], 0.6)
    slope = 0.0
    if len(letters) >= 8 and xs[-1] - xs[0] > 8 * size:
        half = len(letters) // 2  # the median slope between far-apart feet ignores descenders
        slope = quantile(
            (letters[-half:, 3] - letters[:half, 3]) / np.maximum(xs[-half:] - xs[:half], 1), 0.5
        )
    return Line(letters, size, slope, quantile(middles - slope * xs, 0.5))


def _is_stray(line: Line, level: np.ndarray) -> bool:
    """Whether one or two blobs are a sliver, or lie among others as a comma or a piece of a picture does."""
    width = line.right - line.left
    if width < 0.25 * line.size:
        return True
    around = (level[:, 2] > line.left - line.size) & (level[:, 0] < line.right + line.size)
    return width < 1.5 * line.size and int(around.sum()) > len(line.blobs) + 2


def _adjoining(boxes: np.ndarray, near: np.ndarray, line: Line) -> np.ndarray:
    """Those of the blobs at the line's height that lie within it or continue it."""
    left, right = line.left, line.right
    spans = boxes[near][:, [0, 2, 1, 3]].tolist()
    for x0, x1, y0, y1 in spans:
        if x1 > right and x0 - right < (1.2 if y1 - y0 > 0.4 * line.size else 0.7) * line.size:
            right = x1
    for x0, x1, y0, y1 in reversed(spans):
        if x0 < left and left - x1 < (1.2 if y1 - y0 > 0.4 * line.size else 0.5) * line.size:
            left = x0
    return near[(boxes[near, 0] >= left) & (boxes[near, 2] <= right)]


def quantile(values: np.ndarray, share: float) -> float:
    """Many times faster than NumPy's on the few values of one line."""
    return float(np.sort(values)[int(share * len(values))])
