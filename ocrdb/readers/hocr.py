"""hOCR, as HTML or XHTML, from Tesseract, OCRopus, Kraken and others."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path

from ocrdb.exceptions import InputError
from ocrdb.page import Alternative, Box, Word
from ocrdb.readers.ocr_layout import Glyph, Sheet, box_of, number, share, with_glyphs
from ocrdb.readers.safe_xml import HEAD, Element, cause_of
from ocrdb.readers.streams import MB, read_bytes

LARGEST_HOCR = 256 * MB
LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat", "ocr_footer"}
WORDS = {"ocrx_word", "ocr_word"}
BLOCKS = {"ocr_par", "ocr_carea", "ocrx_block", "ocr_page"}


def read_hocr(path: Path, image_height: int | None) -> Iterator[Sheet]:
    root = _parse(path)
    by_ocropus = any("ocropus" in meta.get("content", "").lower() for meta in root.iter("meta"))
    for page in root.xpath("//*[contains(concat(' ', @class, ' '), ' ocr_page ')]"):
        box, resolution = _box(page), _numbers(page, "scan_res")
        sheet = Sheet(box[2], box[3]) if box else Sheet()
        if resolution:
            sheet.x_dpi, sheet.y_dpi = resolution[0], resolution[-1]
        for (line, block), leaves in groupby(_leaves(page, page, page), key=lambda leaf: leaf[1:]):
            size = next(iter(_numbers(line, "x_fsize")), None)
            sheet.add_line((_word(element, size) for element, _, _ in leaves), block)
        if by_ocropus:
            _turn_over(sheet, sheet.height or image_height)
        yield sheet


def _parse(path: Path) -> Element:
    from lxml import etree

    content = read_bytes(path, LARGEST_HOCR)
    if b"<html" in content[:HEAD].lower() and not re.search(rb"(?i)</(html|body)", content[-HEAD:]):
        raise InputError(path, "cut short: it has no closing </html>")
    declared = re.search(rb"""<(?:\?xml|meta)[^>]*(?:encoding|charset)=["']?([\w-]+)""", content[:HEAD])
    # In HTML, XHTML's <title/> would swallow the rest of the file.
    content = re.sub(rb"<(title|script|style)\b[^<>]*/>", b"", content)
    try:
        encoding = declared[1].decode() if declared else "utf-8"
        parser = etree.HTMLParser(encoding=encoding, no_network=True, remove_comments=True, remove_pis=True)
        root = etree.fromstring(content, parser)
    except (etree.XMLSyntaxError, LookupError) as error:
        raise InputError(path, cause_of(str(error))) from None
    for entry in parser.error_log:  # the parser goes on after these, and drops text
        if "Excessive depth" in entry.message or entry.type_name in (
            "ERR_RESOURCE_LIMIT",
            "ERR_INVALID_ENCODING",
        ):
            raise InputError(path, cause_of(f"{entry.message}, line {entry.line}"))
    if root is None:
        raise InputError(path, "the file is empty")
    return root


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _leaves(element: Element, line: Element, block: Element) -> Iterator[tuple[Element, Element, Element]]:
    """The finest elements that hold text (words, else lines, else blocks), each with its line and block."""
    classes = _classes(element)
    if classes & WORDS:
        yield element, line, block
        return
    line = element if classes & (LINES | BLOCKS) else line
    block = element if classes & BLOCKS else block
    is_leaf = line is element
    for child in element:
        for leaf in _leaves(child, line, block):
            is_leaf = False
            yield leaf
    if is_leaf:
        yield element, line, block


def _word(element: Element, font_size: float | None) -> Word:
    confidence = _percentage(element, "x_wconf")
    scores = [score for value in _numbers(element, "x_confs") if (score := share(value)) is not None]
    word = Word(
        _text(element),
        _box(element),
        sum(scores) / len(scores) if confidence is None and scores else confidence,
        font_size=next(iter(_numbers(element, "x_fsize")), font_size),
    )
    if not len(element):
        return word
    glyphs = [
        _glyph(part) for part in element.iter("span") if part is not element and _numbers(part, "x_bboxes")
    ]
    if glyphs and _classes(element) & WORDS:
        return with_glyphs(word._replace(text=""), glyphs)
    return word._replace(
        alternatives=tuple(
            Alternative("".join(other.itertext()).strip(), None) for other in element.iter("del")
        ),
        bold=next(element.iter("strong", "b"), None) is not None or None,
    )


def _text(element: Element) -> str:
    """An element's text, less the readings that the engine rejected."""
    parts = [element.text or ""]
    for child in element:
        rejected = child.tag == "del" or child.get("id", "").startswith(
            ("lstm_choices", "timestep", "symbol")
        )
        parts += [" " if child.tag == "br" else "" if rejected else _text(child), child.tail or ""]
    return "".join(parts).strip() if len(element) else parts[0]


def _glyph(element: Element) -> Glyph:
    after = element.getnext()
    choices = after if after is not None and after.get("id", "").startswith("lstm_choices") else ()
    variants = [Alternative(choice.text or "", _percentage(choice, "x_confs")) for choice in choices]
    return Glyph(_text(element).strip(), _box(element, "x_bboxes"), _percentage(element, "x_conf"), variants)


def _percentage(element: Element, name: str) -> float | None:
    return share(next(iter(_numbers(element, name)), None), 100)


def _numbers(element: Element, name: str) -> list[float]:
    """The values of one property in an element's title."""
    match = re.search(rf"(?:^|[;,])\s*{name}\s+([-\d.e\s]+)", element.get("title", ""))
    return [value for text in match[1].split() if (value := number(text)) is not None] if match else []


def _box(element: Element, name: str = "bbox") -> Box | None:
    values = _numbers(element, name)
    return box_of(*values[:4]) if len(values) >= 4 else None


def _turn_over(sheet: Sheet, height: float | None) -> None:
    """Some versions of OCRopus measure from the bottom of the page, so that their lines climb."""
    tops = list({word.line_no: word.box[1] for word in sheet.words if word.box}.values())
    if 2 * sum(below < above for above, below in pairwise(tops)) <= len(tops):
        return
    sheet.words = [
        word._replace(
            box=(box[0], height - box[3], box[2], height - box[1]) if height and (box := word.box) else None
        )
        for word in sheet.words
    ]
