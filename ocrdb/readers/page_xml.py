"""PAGE XML, as OCR-D, Transkribus, eScriptorium and Aletheia write it."""

from collections.abc import Iterator
from pathlib import Path

from ocrdb.page import Alternative, Box, Word
from ocrdb.readers.ocr_layout import Glyph, Sheet, box_of, number, share, with_glyphs
from ocrdb.readers.safe_xml import Element, iter_elements

TEXT_HOLDERS = ("{*}TextRegion", "{*}TableCell")  # TableCell is Transkribus's


def read_page_xml(path: Path) -> Iterator[Sheet]:
    for page in iter_elements(path, "Page"):
        sheet = Sheet(number(page.get("imageWidth")), number(page.get("imageHeight")))
        sheet.angle = number(page.get("orientation")) or 0.0
        if page.get("imageResolutionUnit", "PPI") == "PPI":
            sheet.x_dpi, sheet.y_dpi = (number(page.get(f"image{axis}Resolution")) for axis in "XY")
        for region in _regions_in_order(page):
            for line in _lines(region):
                sheet.add_line(line, region)
        yield sheet


def _regions_in_order(page: Element) -> list[Element]:
    """Regions that the reading order leaves out, such as page numbers and notes, follow the others."""
    order = [name for group in page.iterfind("{*}ReadingOrder") for name in _references(group)]
    rank = {name: at for at, name in enumerate(order)}

    def position(region: Element) -> int:
        names = (element.get("id") for element in (region, *region.iterancestors()))
        return next((rank[name] for name in names if name in rank), len(rank))

    return sorted(page.iter(*TEXT_HOLDERS), key=position)


def _references(group: Element) -> Iterator[str]:
    if name := group.get("regionRef"):
        yield name
    for member in _by_index(list(group)):
        yield from _references(member)


def _by_index(elements: list[Element]) -> list[Element]:
    return sorted(elements, key=lambda element: number(element.get("index")) or 0)


def _lines(region: Element) -> list[list[Word]]:
    """The finest level that has text: words, else lines, else the region's own text."""
    lines = []
    elements = _by_index(region.findall("{*}TextLine"))
    for line in elements:
        words = [_word(word) for word in line.iterfind("{*}Word")]
        whole = _word(line)
        # Correcting a line by hand often leaves its words empty.
        complete = all(word.text for word in words) or not whole.text
        lines.append(words if words and complete else [whole])
    has_parts = next(region.iterdescendants(*TEXT_HOLDERS), None) is not None
    if has_parts or any(word.text.strip() for line in lines for word in line):
        return lines
    whole = _word(region)
    texts = whole.text.strip().splitlines()
    boxes = [_box(line) for line in elements]
    if len(boxes) != len(texts):
        boxes = [_slice(whole.box, at, len(texts)) for at in range(len(texts))]
    return [[Word(text, box, whole.confidence)] for text, box in zip(texts, boxes, strict=True)]


def _slice(box: Box | None, at: int, count: int) -> Box | None:
    if not box:
        return None
    step = (box[3] - box[1]) / count
    return box[0], box[1] + at * step, box[2], box[1] + (at + 1) * step


def _word(element: Element) -> Word:
    best, *others = _readings(element)
    word = Word(best.text, _box(element), best.confidence, alternatives=tuple(others))
    if (style := element.find("{*}TextStyle")) is not None:
        word = word._replace(font_size=number(style.get("fontSize")), bold=style.get("bold") in ("true", "1"))
    glyphs = []
    for glyph in element.iterfind("{*}Glyph"):
        best, *others = _readings(glyph)
        glyphs.append(Glyph(best.text, _box(glyph), best.confidence, others))
    return with_glyphs(word, glyphs)


def _readings(element: Element) -> list[Alternative]:
    """An element's texts, the main one (which has the lowest index) first."""
    return [
        Alternative(
            reading.findtext("{*}Unicode") or reading.findtext("{*}PlainText") or "",
            share(number(reading.get("conf"))),
        )
        for reading in _by_index(element.findall("{*}TextEquiv"))
    ] or [Alternative("", None)]


def _box(element: Element) -> Box | None:
    if (outline := element.find("{*}Coords")) is None:
        return None
    points = [point.partition(",")[::2] for point in outline.get("points", "").split()]
    points += [(point.get("x"), point.get("y")) for point in outline]  # the 2010 schema
    xs = [x for point in points if (x := number(point[0])) is not None]
    ys = [y for point in points if (y := number(point[1])) is not None]
    return box_of(min(xs), min(ys), max(xs), max(ys)) if xs and ys else None
