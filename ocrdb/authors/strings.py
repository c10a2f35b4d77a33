"""The authors in a user's own string, which may be a byline or the text of a whole page."""

from ocrdb.authors.block_tagger import MAX_BLOCK_LENGTH, find_blocks
from ocrdb.authors.layout import lines_of
from ocrdb.authors.line_text import LineText
from ocrdb.authors.model import Model
from ocrdb.authors.name_tagger import Name, tag_names
from ocrdb.page import Page


def names_in(model: Model, text: str) -> list[Name]:
    page = Page(1, "ok", text=text)
    lines = [LineText(line, "") for line in lines_of(page)]
    has_prose = any(line.kind in ("prose", "cjk_prose") for line in lines)
    is_page = len(text) > MAX_BLOCK_LENGTH or (len(lines) > 1 and has_prose)
    may_have_title = len(lines) > 1 and lines[0].kind in ("phrase", "words", "cjk")
    if not is_page and not may_have_title:
        return tag_names(model, text)
    blocks = find_blocks(model, page)
    if not blocks.authors.text:
        return [] if is_page else tag_names(model, text)
    offsets: list[int] = []  # in `text`, of each character of the block
    for row in blocks.authors.text.split("\n"):
        start = text.index(row, offsets[-1] if offsets else 0)
        offsets += range(start, start + len(row) + 1)
    names = tag_names(model, blocks.authors.text, certainty=blocks.certainty)
    return [name._replace(start=offsets[name.start], end=offsets[name.end - 1] + 1) for name in names]
