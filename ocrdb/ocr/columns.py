"""Columns: cutting lines at the gutters between them, and putting lines in reading order."""

from dataclasses import replace

import numpy as np

from ocrdb.ocr.lines import Line, quantile

_GUTTER_LINES = 6  # fewer aligned gaps happen by chance in typescript
_BLOCK_PITCH, _DOUBLE_SPACING = 3.0, 5.5  # from one line to the next, in letter heights
_MAX_LINE = 250  # in letter heights; it bounds the network's memory


def split_at_gutters(lines: list[Line], letter_height: float) -> list[Line]:
    if not lines:
        return []
    cuts = [np.flatnonzero(_gaps(line) > 0.9 * line.size) + 1 for line in lines]
    # Runs of blobs without a wide gap, as x0, x1 and y.
    runs = np.array(
        [
            (x0, x1, y)
            for line, places, y in zip(lines, cuts, (line.y for line in lines), strict=True)
            for x0, x1 in zip(
                line.blobs[[0, *places], 0], np.maximum.reduceat(line.blobs[:, 2], [0, *places]), strict=True
            )
        ]
    )
    gutters = _gutters(runs, letter_height)
    pieces = []
    for line, places in zip(lines, cuts, strict=True):
        start, y, right = 0, line.y, line.right
        here = gutters[(gutters[:, 1] < y) & (y < gutters[:, 2]), 0]
        for place in places.tolist() if len(here) else ():
            before, after = line.blobs[place - 1, 2], line.blobs[place, 0]
            wide = before - line.blobs[start, 0] > 4 * line.size or after - before > 2.5 * line.size
            if wide and right - after > 2 * line.size and ((before < here) & (here < after)).any():
                pieces.append(replace(line, blobs=line.blobs[start:place]))
                start = place
        pieces.append(replace(line, blobs=line.blobs[start:]))
    return [part for piece in pieces for part in _bounded(piece)]


def _bounded(line: Line) -> list[Line]:
    count = len(line.blobs)
    if line.right - line.left < _MAX_LINE * line.size or count < 8:
        return [line]
    place = count // 4 + 1 + int(_gaps(line)[count // 4 : -count // 4].argmax())
    return [
        *_bounded(replace(line, blobs=line.blobs[:place])),
        *_bounded(replace(line, blobs=line.blobs[place:])),
    ]


def _gaps(line: Line) -> np.ndarray:
    return line.blobs[1:, 0] - np.maximum.accumulate(line.blobs[:-1, 2])


def _gutters(runs: np.ndarray, letter_height: float) -> np.ndarray:
    """White strips down whose right side many lines start, as rows of x, top and bottom."""
    found = []
    starts, ends, ys = runs.T
    step = letter_height / 2
    counts = np.bincount((starts / step).astype(int))
    for cell in np.flatnonzero(counts + np.append(counts[1:], 0) >= _GUTTER_LINES):
        x = (cell - 0.7) * step
        edges = np.sort([-np.inf, np.inf, *ys[(starts < x) & (ends > x)]])
        aligned = ys[(starts >= cell * step) & (starts < (cell + 2) * step)]
        for stretch in np.flatnonzero(np.bincount(edges.searchsorted(aligned)) >= _GUTTER_LINES):
            found.append((x, edges[stretch - 1], edges[stretch]))
    return np.array(found).reshape(-1, 3)


def reading_order(lines: list[Line]) -> list[tuple[int, int, int]]:
    """Each line's index, block and row, in the order of reading. Lines side by side may share a row."""
    if not lines:
        return []
    boxes = np.array(
        [(line.left, y - line.size / 2, line.right, y + line.size / 2) for line in lines for y in [line.y]]
    )
    rows = _rows(boxes, np.arange(len(lines)))
    longest = boxes[[row[np.argmax(boxes[row, 2] - boxes[row, 0])] for row in rows]]
    sizes, drops = longest[:, 3] - longest[:, 1], np.diff(longest[:, 1] + longest[:, 3]) / 2
    pitches = drops / np.minimum(sizes[1:], sizes[:-1])
    # A block ends at a gap well over the page's own spacing, which in typescript is often double.
    usual = quantile(pitches[pitches > 0], 0.3) if np.count_nonzero(pitches > 0) > 1 else 0
    widest = max(_BLOCK_PITCH, 1.3 * usual) if usual < _DOUBLE_SPACING else _BLOCK_PITCH
    blocks = np.cumsum([True, *((pitches <= 0) | (pitches >= widest))]).tolist()
    return [(index, blocks[place], place + 1) for place, row in enumerate(rows) for index in row.tolist()]


def _rows(boxes: np.ndarray, members: np.ndarray) -> list[np.ndarray]:
    """Cut the page into bands, join those that share a gutter, and read each band's columns in turn."""
    sections: list[np.ndarray] = []
    # From the foot of the page, so that the body's gutter is known before the headings are met.
    for band in reversed(_separated(boxes, members, axis=1)):
        if sections and _share_a_gutter(boxes, band, sections[0]):
            sections[0] = np.concatenate([band, sections[0]])
        else:
            sections.insert(0, band)
    rows = []
    for section in sections:
        columns = _separated(boxes, section, axis=0)
        if sum(_is_prose(boxes[column]) for column in columns) >= 2:
            rows += [row for column in columns for row in _rows(boxes, column)]
        else:
            rows += _side_by_side(boxes, section)
    return rows


def _share_a_gutter(boxes: np.ndarray, above: np.ndarray, below: np.ndarray) -> bool:
    gap = (boxes[below, 1].min() - boxes[above, 3].max()) / (boxes[below[0], 3] - boxes[below[0], 1])
    columns = len(_separated(boxes, below, axis=0))
    together = len(_separated(boxes, np.concatenate([above, below]), axis=0))
    if columns > 1:
        return bool(together > 1 and gap < 8)
    # One column may run on below the other: its lines stay together until the other turns up.
    alike = abs(boxes[above, 0].min() - boxes[below, 0].min()) < np.ptp(boxes[below][:, ::2]) / 8
    return bool(
        gap < 2.5
        and (together > 1 or (alike and np.ptp(boxes[above][:, ::2]) < 1.2 * np.ptp(boxes[below][:, ::2])))
    )


def _separated(boxes: np.ndarray, members: np.ndarray, axis: int) -> list[np.ndarray]:
    members = members[np.argsort(boxes[members, axis], kind="stable")]
    reached = np.maximum.accumulate(boxes[members, axis + 2])
    return np.split(members, np.flatnonzero(boxes[members[1:], axis] > reached[:-1]) + 1)


def _is_prose(boxes: np.ndarray) -> bool:
    return len(boxes) >= 3 and quantile((boxes[:, 2] - boxes[:, 0]) / (boxes[:, 3] - boxes[:, 1]), 0.5) > 11


def _side_by_side(boxes: np.ndarray, members: np.ndarray) -> list[np.ndarray]:
    rows: list[list[int]] = []
    centres = boxes[members, 1] + boxes[members, 3]
    level = -np.inf
    for centre, member in sorted(zip((centres / 2).tolist(), members.tolist(), strict=True)):
        if centre - level > 0.7 * (boxes[member, 3] - boxes[member, 1]):
            rows.append([])
            level = centre
        rows[-1].append(member)
    return [np.array(sorted(row, key=lambda member: boxes[member, 0])) for row in rows]
