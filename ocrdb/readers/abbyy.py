"""ABBYY FineReader XML, versions 6 to 12."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ocrdb.page import Alternative, Box, Word
from ocrdb.readers.ocr_layout import Glyph, Sheet, box_of, number, share, with_glyphs
from ocrdb.readers.safe_xml import Element, iter_elements

TRUE = ("true", "1")


def read_abbyy(path: Path) -> Iterator[Sheet]:
    for page in iter_elements(path, "page"):
        dpi = number(page.get("resolution"))
        sheet = Sheet(number(page.get("width")), number(page.get("height")), x_dpi=dpi, y_dpi=dpi)
        for line in page.iter("{*}line"):
            sheet.add_line(_words(line), line.getparent())
        yield sheet


def _words(line: Element) -> list[Word]:
    # Only a run's own children: word variants hold further characters.
    characters = line.findall("{*}formatting/{*}charParams")
    if not characters:
        runs = line.findall("{*}formatting")
        text = "".join(run.text or "" for run in runs)
        return [_styled(Word(text, _box(line)), runs[0])] if runs else []
    words = []
    for is_printed, group in groupby(characters, key=lambda character: bool(_text(character))):
        if is_printed:
            letters = list(group)
            word = _styled(Word("", alternatives=_variants(letters[0])), letters[0].getparent())
            words.append(with_glyphs(word, [_glyph(letter) for letter in letters]))
    return words


def _text(character: Element) -> str:
    """The character stands before or after its variants."""
    return ((character.text or "") + "".join(child.tail or "" for child in character)).strip()


def _variants(first_letter: Element) -> tuple[Alternative, ...]:
    before = first_letter.getprevious()
    variants = () if before is None else before.iterfind("{*}wordRecVariant/{*}variantText")
    return tuple(Alternative((variant.text or "").strip(), None) for variant in variants)


def _glyph(letter: Element) -> Glyph:
    variants = [Alternative((v.text or "").strip(), _confidence(v)) for v in letter.iter("{*}charRecVariant")]
    return Glyph(_text(letter), _box(letter), _confidence(letter), variants)


def _confidence(element: Element) -> float | None:
    return share(number(element.get("charConfidence")), 100)


def _styled(word: Word, run: Element) -> Word:
    size = number(run.get("fs"))
    return word._replace(font_size=size, bold=run.get("bold") in TRUE if size else None)


def _box(element: Element) -> Box | None:
    return box_of(*(number(element.get(side)) for side in "ltrb"))
