"""Sets generated text on a page as a text layer, as OCR would read it, or as plain text."""

import re
from typing import Literal

from ocrdb.authors.block import advance_of
from ocrdb.authors.invented import Inventor
from ocrdb.authors.spelling import CJK, CJK_RANGES
from ocrdb.page import Box, Page, Word, box_around, text_of

Medium = Literal["layer", "scan", "plain"]
WIDTH, HEIGHT = 612.0, 792.0
# In text to be set, ⟦these⟧ characters are raised, and a no-break space does not end a line.
_RAISE, _LOWER, NO_BREAK = "⟦", "⟧", "\u00a0"
_UNIT = re.compile(f"[{CJK_RANGES}][，．]?|[^ {CJK_RANGES}]+ *| +")
_CONFIDENCES = (0.98, 0.95, 0.9, 0.9, 0.7)
_RUN = re.compile(r"(\s*)(\S+)")
_MISREAD = dict(
    zip("eclinmoSIBhat", ["c", "e", "1", "l", "u", "rn", "a", "5", "l", "8", "b", "e", "f"], strict=True)
)


def raised(marks: str) -> str:
    return _RAISE + marks + _LOWER


class Sheet:
    """A page being filled from the top. `y` is the baseline of the last line."""

    def __init__(self, random: Inventor, medium: Medium) -> None:
        self.random, self.medium = random, medium
        self.left = random.uniform(45, 110)
        self.right = WIDTH - self.left
        self.y = random.uniform(30, 90)
        self.leading = random.uniform(1.12, 1.35)
        self._stretch = random.uniform(0.9, 1.15)
        self._noise = random.one(0, 0, 0.004, 0.02) if medium != "layer" else 0
        self._confidence: tuple[float, ...] = _CONFIDENCES
        self._words: list[Word] = []
        self._block_no = self._line_no = 0

    def skip(self, least: float, most: float) -> None:
        self.y += self.random.uniform(least, most)
        self._block_no += 1

    def put(
        self,
        text: str,
        size: float,
        centred: bool = False,
        bold: bool = False,
        between: tuple[float, float] | None = None,
        measured: bool = False,
    ) -> None:
        """Set a paragraph. Only `measured` text gets character boxes, since only bylines need them."""
        left, right = between or (self.left, self.right)
        rows, width = [""], 0.0
        for unit in _UNIT.findall(text):
            advance = self._width(unit, size)
            if rows[-1] and width + advance > right - left:
                rows.append("")
                width = 0
            rows[-1] += unit
            width += advance
        for row in rows:
            self.y += size * self.leading
            if self.y < HEIGHT:
                x = (left + right - self._width(row.strip(), size)) / 2 if centred else left
                self._put_row(row.strip(), x, size, bold, measured)

    def smudge(self) -> None:
        """Now and then, what OCR makes of a stamp or handwriting."""
        if self._noise and self.random.chance(0.15):
            random, y = self.random, self.y
            scrawl = " ".join(random.one(random.acronym(), random.proper()[:4], "~", "ee") for _ in "ab")
            self._confidence = (0.2, 0.4, 0.6)
            self.put(scrawl, random.uniform(6, 28), between=(random.uniform(20, 450), WIDTH))
            self._confidence, self.y = _CONFIDENCES, max(y, self.y - 5)
            self.skip(0, 5)

    def _width(self, text: str, size: float) -> float:
        return sum(map(advance_of, text)) * size * self._stretch

    def _put_row(self, row: str, x: float, size: float, bold: bool, measured: bool) -> None:
        self._line_no += 1
        random, layer = self.random, self.medium == "layer"
        if measured and random.chance(self._noise * 15):  # specks
            row = random.one("-", "_", ".", "‘", "") + row.replace(
                ". ", random.one(". ", ", ", "‘ ", " . "), 1
            )
        for space, run in _RUN.findall(row):
            x += self._width(space.replace(NO_BREAK, " "), size)
            text, boxes, high = "", [], False
            if not measured and _RAISE not in run:
                text, width = run, self._width(run, size)
                top = 0.46 if set(run) <= set("acegmnopqrsuvwxyz.,") else 0.8 if CJK.search(run) else 0.7
                depth = 0.21 if set(run) & set("gjpqy(") else 0.12 if top == 0.8 else 0
                boxes, run = (
                    [(x, self.y - top * size, x + width, self.y + depth * size * random.uniform(0.8, 1.2))],
                    "",
                )
                x += width
            for character in run:
                if character in (_RAISE, _LOWER):
                    high = character == _RAISE
                    continue
                scale = size * (0.68 if high else 1)
                boxes.append(self._ink(character, x, self.y - 0.38 * size * high, scale))
                x += self._width(character, scale)
                text += (
                    random.choice("*'’?!°®”\"1t") if high and not layer and random.chance(0.6) else character
                )
            if not text:
                continue
            if random.chance(self._noise * len(text)):
                at = random.randrange(len(text))
                text = text[:at] + _MISREAD.get(text[at], text[at]) + text[at + 1 :]
            self._words.append(
                Word(
                    text,
                    box_around(boxes),
                    None if layer else random.choice(self._confidence),
                    self._block_no,
                    self._line_no,
                    tuple(boxes) if measured and (layer or self._stretch > 0.97) else None,
                    font_size=size if layer else None,
                    bold=bold if layer else None,
                )
            )

    def _ink(self, character: str, x: float, baseline: float, size: float) -> Box:
        top = 0.1 if character in ".," else 0.46 if character in "acegmnopqrsuvwxyz" else 0.7
        depth = 0.21 if character in "gjpqy,()" else 0
        if CJK.match(character):
            top, depth = 0.8, 0.12
        width = self._width(character, size)
        margin = width * self.random.uniform(0, 0.1)
        return x + margin, baseline - top * size, x + width - margin, baseline + depth * size

    def page(self) -> Page:
        page = Page(1, "ok", text=text_of(self._words))
        if self.medium != "plain":
            page.words, page.width, page.height, page.unit = self._words, WIDTH, HEIGHT, "point"
        return page
