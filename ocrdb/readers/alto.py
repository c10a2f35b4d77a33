"""ALTO 1 to 4."""

from collections.abc import Iterator
from pathlib import Path

from ocrdb.page import Alternative, Box, Word
from ocrdb.readers.ocr_layout import LINE_END_HYPHENS, Glyph, Sheet, box_of, number, share, union, with_glyphs
from ocrdb.readers.safe_xml import Element, iter_elements, local_name

POINTS_PER_UNIT = {"inch1200": 72 / 1200, "mm10": 72 / 254}
Styles = dict[str, dict[str, str]]


def read_alto(path: Path) -> Iterator[Sheet]:
    unit = None
    styles: Styles = {}
    order: list[str] = []
    for element in iter_elements(path, "MeasurementUnit", "TextStyle", "ReadingOrder", "Page"):
        match local_name(element):
            case "MeasurementUnit":
                unit = POINTS_PER_UNIT.get((element.text or "").strip().lower())
            case "TextStyle":
                styles[element.get("ID")] = dict(element.attrib)
            case "ReadingOrder":
                order += [
                    ref for item in element.iter("{*}ElementRef") for ref in item.get("REF", "").split()
                ]
            case "Page":
                yield _sheet(element, unit, styles, order)


def _sheet(page: Element, unit: float | None, styles: Styles, order: list[str]) -> Sheet:
    extent = union(map(_box, page)) if unit else None  # the margins and the print space
    width = number(page.get("WIDTH")) or (extent[2] if extent else None)
    height = number(page.get("HEIGHT")) or (extent[3] if extent else None)
    sheet = Sheet(width, height, unit)
    rank = {name: at for at, name in enumerate(order or _chained(page))}

    def position(line: Element) -> int:
        names = (element.get("ID") for element in (line, *line.iterancestors()))
        return next((rank[name] for name in names if name in rank), len(rank))

    for line in sorted(page.iter("{*}TextLine"), key=position):
        sheet.add_line(_words(line, styles), line.getparent())
    return sheet


def _chained(page: Element) -> list[str]:
    """The blocks in the order of their IDNEXT links, which gave the reading order before ALTO 4.3."""
    following = {block.get("ID"): block.get("IDNEXT") for block in page.iter("{*}TextBlock")}
    followers = set(following.values())
    order = []
    for name in [name for name in following if name not in followers]:
        while name in following:
            order.append(name)
            name = following.pop(name)
    return order


def _words(line: Element, styles: Styles) -> list[Word]:
    words = []
    hyphenated = False
    for element in line:
        if local_name(element) == "String":
            words.append(_word(element, styles))
            hyphenated = element.get("SUBS_TYPE") == "HypPart1"
        hyphenated |= local_name(element) == "HYP"
    if hyphenated and words and not words[-1].text.endswith(("-", *LINE_END_HYPHENS)):
        words[-1] = words[-1]._replace(text=words[-1].text.removesuffix("=") + "-")
    if len(words) == 1 and not words[0].box:
        words[0] = words[0]._replace(box=_box(line))
    return words


def _word(string: Element, styles: Styles) -> Word:
    line = string.getparent()
    refs = " ".join(element.get("STYLEREFS", "") for element in (string, line, line.getparent()))
    style = next((styles[ref] for ref in refs.split() if ref in styles), {})
    emphasis = string.get("STYLE", "") + style.get("FONTSTYLE", "")
    word = Word(
        string.get("CONTENT", ""),
        _box(string),
        share(number(string.get("WC"))),
        alternatives=tuple(Alternative((a.text or "").strip(), None) for a in string.iter("{*}ALTERNATIVE")),
        font_size=number(style.get("FONTSIZE")),
        bold="bold" in emphasis if style or emphasis else None,
    )
    return with_glyphs(word, [_glyph(glyph) for glyph in string.iter("{*}Glyph")])


def _glyph(glyph: Element) -> Glyph:
    variants = [
        Alternative(v.get("CONTENT", ""), share(number(v.get("VC")))) for v in glyph.iter("{*}Variant")
    ]
    return Glyph(glyph.get("CONTENT", ""), _box(glyph), share(number(glyph.get("GC"))), variants)


def _box(element: Element) -> Box | None:
    x, y, width, height = (number(element.get(name)) for name in ("HPOS", "VPOS", "WIDTH", "HEIGHT"))
    if x is None or y is None or width is None or height is None:
        return None
    return box_of(x, y, x + width, y + height)
