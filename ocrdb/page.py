"""What every reader and OCR engine gives back: plain pages of positioned words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# x0, y0, x1, y1 in the original page's own units, from its top left corner.
Box = tuple[float, float, float, float]
Status = Literal["ok", "blank", "unreadable", "pending", "failed"]


class Alternative(NamedTuple):
    """Another likely reading of a doubtful word."""

    text: str
    confidence: float | None


class Word(NamedTuple):
    """One word as printed. Blocks and lines are numbered from 1 through the page, in reading order."""

    text: str
    box: Box | None = None
    confidence: float | None = None  # 0 to 1
    block_no: int = 1
    line_no: int = 1
    char_boxes: tuple[Box, ...] | None = None  # one for each character of `text`
    alternatives: tuple[Alternative, ...] = ()
    font_size: float | None = None  # in points, where the source states it
    bold: bool | None = None


@dataclass
class Page:
    """One page of a file. `text` has a newline between lines and an empty line between blocks."""

    page_no: int  # from 1, within its file
    status: Status
    reason: str | None = None  # why it has this status, in words for the user
    origin: str | None = None  # the engine or format that gave the text
    text: str = ""
    confidence: float | None = None
    width: float | None = None
    height: float | None = None
    unit: Literal["pixel", "point"] | None = None
    x_dpi: float | None = None
    y_dpi: float | None = None
    angle: float = 0.0  # clockwise degrees that stand the original upright, skew included
    language: str | None = None
    words: list[Word] = field(default_factory=list)


def text_of(words: list[Word]) -> str:
    """Lay words out as a page's text."""
    parts: list[str] = []
    previous: Word | None = None
    for word in words:
        if previous is not None:
            same_line = word.line_no == previous.line_no
            parts.append("\n\n" if word.block_no != previous.block_no else " " if same_line else "\n")
        parts.append(word.text)
        previous = word
    return "".join(parts)


def confidence_of(words: list[Word]) -> float | None:
    """The mean confidence of a page's characters, or None where no word has one."""
    known = [(word.confidence, len(word.text)) for word in words if word.confidence is not None]
    characters = sum(length for _, length in known)
    return sum(value * length for value, length in known) / characters if characters else None


def box_around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds all of `boxes`."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
