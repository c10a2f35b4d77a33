"""A page as upright lines of text, cut at column gaps and put in reading order."""

import math
import re
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

import numpy as np

from ocrdb.authors.spelling import CJK, is_cjk
from ocrdb.page import Box, Page, Word, box_around

MAX_WORDS = 2500  # of one page; a title, its authors and an abstract come well within them
MAX_LINES = 140
MAX_LINE_LENGTH = 5000
_TALL = re.compile(r"[^acegmnopqrsuvwxyz.,:;\-]")
_DEEP = re.compile(r"[gjpqy()\[\]@/]")


@dataclass(frozen=True)
class Frame:
    """Turns boxes of the original page upright, with square pixels."""

    angle: float = 0.0
    aspect: float = 1.0  # a pixel's height over its width

    @classmethod
    def of(cls, page: Page) -> "Frame":
        oblong = page.unit != "point" and page.x_dpi and page.y_dpi
        return cls(page.angle or 0.0, (page.x_dpi or 1) / (page.y_dpi or 1) if oblong else 1.0)

    def upright(self, box: Box) -> Box:
        x0, y0, x1, y1 = box[0], box[1] * self.aspect, box[2], box[3] * self.aspect
        if not self.angle:
            return x0, y0, x1, y1
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        x, y = ((x0 + x1) * cos - (y0 + y1) * sin) / 2, ((x0 + x1) * sin + (y0 + y1) * cos) / 2
        width, height = (x1 - x0, y1 - y0) if abs(cos) > abs(sin) else (y1 - y0, x1 - x0)
        # The box around a skewed word is taller than the word.
        height = max(height - width * min(abs(sin), abs(cos)), height * 0.4)
        return x - width / 2, y - height / 2, x + width / 2, y + height / 2


@dataclass
class Line:
    """Words side by side in one column. `box` is upright; plain text has none, and no words."""

    text: str
    words: list[Word] = field(default_factory=list)
    box: Box | None = None
    size: float = 1.0  # of the type, in the page's units
    bold: bool = False
    block_no: int = 1


def lines_of(page: Page) -> list[Line]:
    words = [word for word in page.words[:MAX_WORDS] if word.box is not None and word.text.strip()]
    if not words:
        return _plain_lines(page.text)
    frame = Frame.of(page)
    lines = []
    for _, row in groupby(words, lambda word: (word.block_no, word.line_no)):
        lines += _cut_at_gaps(list(row), frame)
    return _in_reading_order([line for line in lines if not _is_speck(line)][: 3 * MAX_LINES])[:MAX_LINES]


def _plain_lines(text: str) -> list[Line]:
    lines, block_no = [], 1
    for row in text[: MAX_WORDS * 8].splitlines():
        if any(map(str.isalnum, row)):
            lines.append(Line(row.strip()[:MAX_LINE_LENGTH], block_no=block_no))
        else:
            block_no += 1
    return lines[:MAX_LINES]


def _is_speck(line: Line) -> bool:
    return sum(map(str.isalnum, line.text[:40])) < 2 and not CJK.search(line.text)


def _type_size(word: Word, box: Box) -> float:
    """The stated size, or else the one that the ink's height implies for these letters."""
    if word.font_size:
        return word.font_size
    if is_cjk(word.text):
        return (box[3] - box[1]) / 0.92
    share = (0.7 if _TALL.search(word.text) else 0.47) + (0.21 if _DEEP.search(word.text) else 0)
    return (box[3] - box[1]) / share


def _cut_at_gaps(words: list[Word], frame: Frame) -> list[Line]:
    boxes = [frame.upright(word.box) for word in words if word.box]
    sizes = [max(_type_size(word, box), 0.01) for word, box in zip(words, boxes, strict=True)]
    cuts = [0]
    size = median(sizes)
    for index in range(1, len(words)):
        gap = (boxes[index][0] - boxes[index - 1][2]) / size
        if gap < -4 or (gap > 2.2 and (gap > 5 or not CJK.match(words[index].text))):
            cuts.append(index)
    lines = []
    for start, end in zip(cuts, [*cuts[1:], len(words)], strict=True):
        part = words[start:end]
        # Long words tell the size best; footnote marks and specks are short.
        weighted = [sizes[at] for at in range(start, end) for _ in words[at].text[:4]]
        bold = sum(len(word.text) * (1 if word.bold else -1) for word in part) > 0
        text = _joined(part, boxes[start:end], size)
        lines.append(Line(text, part, box_around(boxes[start:end]), median(weighted), bold, part[0].block_no))
    return lines


def is_spaced(left: str, right: str, gap: float) -> bool:
    """Whether a space stands between two words, given their gap in ems: OCR splits Japanese at random."""
    return gap > 0.3 or not (CJK.match(left[-1]) or CJK.match(right[0]))


def _joined(words: list[Word], boxes: list[Box], size: float) -> str:
    text = " ".join(word.text for word in words)
    if text.isascii():
        return text
    text = words[0].text
    for word, before, box in zip(words[1:], boxes, boxes[1:], strict=False):
        text += " " * is_spaced(text, word.text, (box[0] - before[2]) / size) + word.text
    return text


def stacking(lines: list[Line]) -> np.ndarray:
    """Element [i, j] is the gap from line j down to line i; infinite unless j stands over i."""
    x0, y0, x1, y1 = np.array([line.box for line in lines], dtype=float).T
    overlap = np.minimum(x1[:, None], x1) > np.maximum(x0[:, None], x0)
    middle = (y0 + y1) / 2
    over = overlap & (middle < y0[:, None]) & (y1 < middle[:, None])
    return np.where(over, y0[:, None] - y1, np.inf)


def _in_reading_order(lines: list[Line]) -> list[Line]:
    """Keep the reader's order, except that no line precedes one that stands over it."""
    if not lines:
        return lines
    over = np.isfinite(stacking(lines))
    waiting = np.ones(len(lines), dtype=bool)
    covered_by = over.sum(axis=1)
    ordered = []
    for _ in lines:
        first = int(np.argmax(waiting & (covered_by == 0)))
        waiting[first] = False
        covered_by -= over[:, first]
        ordered.append(lines[first])
    return ordered
