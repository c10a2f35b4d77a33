"""A PDF page's text layer as words, lines and blocks, in points from the top left of the page as shown."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ocrdb.page import Box, Word, box_around

_LINE_END_HYPHENS = "\x02\ufffe\xad"
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx|cmb10", re.IGNORECASE)
# TeX draws an accent as a character of its own, over the letter.
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)

ToShown = Callable[[float, float], tuple[float, float]]


@dataclass
class TextLayer:
    words: list[Word] = field(default_factory=list)
    angle: float = 0.0
    unmapped_share: float = 0.0  # of words, in a font that does not say what its glyphs mean


class _Character(NamedTuple):
    text: str
    box: Box
    number: int  # PDFium's index


class _Setting(NamedTuple):
    """How a word is set: `across` is how far down the page its baseline lies, whichever way it runs."""

    size: float
    bold: bool
    direction: int  # clockwise degrees from left-to-right
    across: float


def read_text_layer(page: pdfium.PdfPage) -> TextLayer:
    to_shown, size, rotation = _shown_coordinates(page), page.get_size(), page.get_rotation()
    layer = _text_layer(page, to_shown, *size)
    if layer.angle:  # PDFium orders a line's pieces from the left of the page as it is shown
        page.set_rotation((rotation + int(layer.angle)) % 360)
        layer = _text_layer(page, to_shown, *size)
        page.set_rotation(rotation)
    return layer


def _text_layer(page: pdfium.PdfPage, to_shown: ToShown, width: float, height: float) -> TextLayer:
    words: list[Word] = []
    directions: Counter[int] = Counter()
    block_no = line_no = unmapped = 0
    line: _Setting | None = None
    with closing(page.get_textpage()) as text_page:
        for characters in _words(text_page.raw, to_shown):
            box = box_around([character.box for character in characters])
            if box[2] < 0 or box[3] < 0 or box[0] > width or box[1] > height:
                continue  # cropped away
            first = next((each for each in characters if each.text.isalpha()), characters[0])
            setting = _setting(text_page.raw, first.number, to_shown)
            if line is None or not _same_line(line, setting):
                line_no += 1
                block_no += line is None or not _same_block(line, setting)
                line = setting
            elif setting.size >= line.size:  # a superscript does not move the baseline
                line = setting
            text = "".join(character.text for character in characters)
            boxes = tuple(character.box for character in characters)
            words.append(Word(text, box, None, block_no, line_no, boxes, (), setting.size, setting.bold))
            directions[setting.direction] += len(text)
            unmapped += raw.FPDFText_HasUnicodeMapError(text_page.raw, first.number) == 1
    if not words:
        return TextLayer()
    return TextLayer(words, float(-directions.most_common(1)[0][0] % 360), unmapped / len(words))


def _same_line(line: _Setting, word: _Setting) -> bool:
    return word.direction == line.direction and abs(word.across - line.across) < 0.6 * max(
        line.size, word.size
    )


def _same_block(line: _Setting, word: _Setting) -> bool:
    return word.direction == line.direction and 0 < word.across - line.across < 1.7 * max(
        line.size, word.size
    )


def _shown_coordinates(page: pdfium.PdfPage) -> ToShown:
    left, bottom, right, top = page.get_bbox()
    turns: dict[int, ToShown] = {
        0: lambda x, y: (x - left, top - y),
        90: lambda x, y: (y - bottom, x - left),
        180: lambda x, y: (right - x, y - bottom),
        270: lambda x, y: (top - y, right - x),
    }
    return turns[page.get_rotation()]


def _words(text_page: Any, to_shown: ToShown) -> Iterator[list[_Character]]:
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    word: list[_Character] = []
    for number in range(raw.FPDFText_CountChars(text_page)):
        code = raw.FPDFText_GetUnicode(text_page, number)
        text = chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        ends_word = text.isspace() or text in _LINE_END_HYPHENS
        if not text.isspace():
            raw.FPDFText_GetCharBox(text_page, number, left, right, bottom, top)
            (x0, y0), (x1, y1) = to_shown(left.value, top.value), to_shown(right.value, bottom.value)
            box = (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            character = _Character("-" if ends_word else text, box, number)
            combined = (
                _combined(word[-1], character) if word and not (text + word[-1].text).isalnum() else None
            )
            if combined:
                word[-1] = combined
            else:
                word.append(character)
        if ends_word and word:
            yield _printable(word)
            word = []
    if word:
        yield _printable(word)


def _combined(first: _Character, second: _Character) -> _Character | None:
    """One character for a surrogate pair, or for a letter and the accent drawn over it."""
    if "\ud800" <= first.text < "\udc00" <= second.text <= "\udfff":
        return first._replace(
            text=(first.text + second.text).encode("utf-16", "surrogatepass").decode("utf-16")
        )
    accent, letter = (first, second) if first.text in _ACCENTS else (second, first)
    if (
        accent.text not in _ACCENTS
        or not letter.box[0] <= (accent.box[0] + accent.box[2]) / 2 <= letter.box[2]
    ):
        return None
    text = unicodedata.normalize("NFC", letter.text.replace("ı", "i") + _ACCENTS[accent.text])
    return _Character(text, box_around([accent.box, letter.box]), letter.number) if len(text) == 1 else None


def _printable(word: list[_Character]) -> list[_Character]:
    return [
        each._replace(text="\ufffd") if each.text < " " or "\ud800" <= each.text <= "\udfff" else each
        for each in word
    ]


def _setting(text_page: Any, number: int, to_shown: ToShown) -> _Setting:
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text_page, number, matrix)
    raw.FPDFText_GetCharOrigin(text_page, number, x, y)
    size = abs(raw.FPDFText_GetFontSize(text_page, number)) * math.hypot(matrix.c, matrix.d)
    if size < 2:  # a Type 3 font keeps its scale to itself
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(text_page, number, box)
        size = max(size, 1.5 * abs(box.top - box.bottom))
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text_page, number, name, len(name), None)
    (x0, y0), (x1, y1) = to_shown(x.value, y.value), to_shown(x.value + matrix.a, y.value + matrix.b)
    turn = math.atan2(y1 - y0, x1 - x0)
    across = y0 * math.cos(turn) - x0 * math.sin(turn)
    bold = bool(_BOLD_FONT.search(name.value))
    return _Setting(round(size, 2), bold, round(math.degrees(turn) / 90) * 90 % 360, across)
