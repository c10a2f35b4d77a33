"""What the OCR formats share: words in lines in blocks, on a sheet that is measured in some unit."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ocrdb.page import Alternative, Box, Page, Word, confidence_of, text_of

# Engines' ways to say "this word goes on in the next line": soft hyphen, not sign, Fraktur's double hyphen.
LINE_END_HYPHENS = "\xad¬⸗"
MOST_ALTERNATIVES = 5


class Glyph(NamedTuple):
    text: str
    box: Box | None
    confidence: float | None = None
    variants: Sequence[Alternative] = ()


@dataclass
class Sheet:
    """A page in its file's own coordinates."""

    width: float | None = None
    height: float | None = None
    points_per_unit: float | None = None  # None where the unit is the pixel
    x_dpi: float | None = None
    y_dpi: float | None = None
    angle: float = 0.0
    words: list[Word] = field(default_factory=list)
    _block: object = None

    def add_line(self, words: Iterable[Word], block: object) -> None:
        """Append a line in reading order. Consecutive lines with the same `block` object form a block."""
        line = [part for word in words for part in _parts(word)]
        if not line:
            return
        if len(line[-1].text) > 1 and line[-1].text[-1] in LINE_END_HYPHENS:
            line[-1] = line[-1]._replace(text=line[-1].text[:-1].removesuffix("-") + "-")
        block_no, line_no = (self.words[-1].block_no, self.words[-1].line_no) if self.words else (0, 0)
        block_no += not self.words or block is not self._block
        self._block = block
        for word in line:
            boxes = word.char_boxes if word.char_boxes and len(word.char_boxes) == len(word.text) else None
            self.words.append(word._replace(block_no=block_no, line_no=line_no + 1, char_boxes=boxes))


def to_pages(sheets: list[Sheet], origin: str, name: str, image_size: tuple[int, int] | None) -> list[Page]:
    """Pages in the pixels of the image, whose size is that of the first page; else in pixels or points."""
    first = sheets[0]
    unit: Literal["pixel", "point"] = "pixel"
    x_scale = y_scale = 1.0
    if image_size and first.width and first.height:
        x_scale, y_scale = image_size[0] / first.width, image_size[1] / first.height
    elif first.points_per_unit:
        unit, x_scale, y_scale = "point", first.points_per_unit, first.points_per_unit
    fallback = image_size if image_size and unit == "pixel" else (None, None)

    def scaled(box: Box) -> Box:
        return box[0] * x_scale, box[1] * y_scale, box[2] * x_scale, box[3] * y_scale

    pages = []
    for number, sheet in enumerate(sheets, 1):
        words = sheet.words
        if (x_scale, y_scale) != (1, 1):
            words = [
                word._replace(
                    box=word.box and scaled(word.box),
                    char_boxes=word.char_boxes and tuple(map(scaled, word.char_boxes)),
                )
                for word in words
            ]
        per_inch = 72 / sheet.points_per_unit if sheet.points_per_unit and unit == "pixel" else None
        x_dpi, y_dpi = per_inch or sheet.x_dpi, per_inch or sheet.y_dpi
        page = Page(
            number,
            "ok" if words else "blank",
            f"read from existing {name}" if words else f"the existing {name} has no words on this page",
            origin,
            text_of(words),
            confidence_of(words),
            width=round(sheet.width * x_scale, 2) if sheet.width else fallback[0],
            height=round(sheet.height * y_scale, 2) if sheet.height else fallback[1],
            unit=unit,
            x_dpi=x_dpi * x_scale if x_dpi else None,
            y_dpi=y_dpi * y_scale if y_dpi else None,
            angle=sheet.angle,
            words=words,
        )
        pages.append(page)
    return pages


def number(text: str | None) -> float | None:
    """A finite number, or None: one bad attribute does not cost a page its text."""
    try:
        value = float(text.replace(",", ".")) if text else math.nan
    except ValueError:
        return None
    return value if abs(value) < 1e9 else None


def share(value: float | None, whole: float = 1) -> float | None:
    """A confidence from 0 to 1. Some producers write a percentage for a fraction, or -1 for none."""
    if value is None or not 0 <= value <= 100:
        return None
    return value / (100 if value > whole else whole)


def box_of(x0: float | None, y0: float | None, x1: float | None, y1: float | None) -> Box | None:
    if x0 is None or y0 is None or x1 is None or y1 is None or (x0 == x1 and y0 == y1):
        return None
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def union(boxes: Iterable[Box | None]) -> Box | None:
    if not (known := [box for box in boxes if box]):
        return None
    x0, y0, x1, y1 = zip(*known, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def with_glyphs(word: Word, glyphs: Sequence[Glyph]) -> Word:
    """Add what the characters tell: their boxes, a confidence, and readings that differ in one of them."""
    texts = [glyph.text for glyph in glyphs]
    if not glyphs or (word.text and "".join(texts) != word.text):
        return word
    boxes = tuple(glyph.box for glyph in glyphs if glyph.box for _ in glyph.text)
    known = [glyph.confidence for glyph in glyphs if glyph.confidence is not None]
    others = [
        Alternative("".join([*texts[:at], variant.text, *texts[at + 1 :]]), variant.confidence)
        for at, glyph in enumerate(glyphs[:100])
        for variant in glyph.variants
        if variant.text.strip() and variant.text != glyph.text
    ]
    others.sort(key=lambda other: -(other.confidence or 0))
    return word._replace(
        text="".join(texts),
        box=word.box or union(boxes),
        confidence=sum(known) / len(known) if word.confidence is None and known else word.confidence,
        char_boxes=boxes or None,
        alternatives=(*word.alternatives, *others[:MOST_ALTERNATIVES]),
    )


def _parts(word: Word) -> list[Word]:
    """A "word" with spaces in it, often a whole line, as words. Each gets its share of the box."""
    spans = [match.span() for match in re.finditer(r"\S+", word.text)]
    if len(spans) == 1:
        text = word.text.strip()
        others = {other.text: other for other in reversed(word.alternatives) if other.text not in ("", text)}
        return [word._replace(text=text, alternatives=tuple(reversed(others.values())))]
    right_to_left = bool(re.match(r"[\W\d]*[\u0590-\u08ff]", word.text))
    parts = []
    for start, end in spans:
        box = None
        if word.box:
            x0, y0, x1, y1 = word.box
            near, far = start / len(word.text), end / len(word.text)
            near, far = (1 - far, 1 - near) if right_to_left else (near, far)
            if y1 - y0 > 3 * (x1 - x0):
                box = (x0, y0 + near * (y1 - y0), x1, y0 + far * (y1 - y0))
            else:
                box = (x0 + near * (x1 - x0), y0, x0 + far * (x1 - x0), y1)
        parts.append(word._replace(text=word.text[start:end], box=box, char_boxes=None, alternatives=()))
    return parts
