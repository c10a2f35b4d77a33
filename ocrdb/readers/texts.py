"""Tables of texts, and plain text files."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ocrdb.exceptions import InputError
from ocrdb.page import Page
from ocrdb.readers.columns import MissingColumn
from ocrdb.readers.streams import LONGEST_ROW, MB, read_lines, suffix_of
from ocrdb.readers.tables import READERS

if TYPE_CHECKING:
    import pyarrow as pa


class NoTextColumn(InputError):
    """A table that holds no texts, such as a labels file or a vocabulary."""


def is_table(path: str | Path) -> bool:
    return suffix_of(path) in READERS


def read_texts(path: str | Path) -> Iterator["pa.RecordBatch"]:
    """Batches of `id`, `text`, `subjects`, `split` and `title`. Only `text` is never null."""
    from ocrdb.readers.text_batches import text_batches

    try:
        yield from text_batches(Path(path))
    except MissingColumn as error:
        raise NoTextColumn(path, error.cause) from None


def read_plain_text(path: str | Path) -> list[Page]:
    """The pages of a text file. A form feed ends a page."""
    lines, size = [], 0
    for line in read_lines(Path(path)):
        lines.append(line)
        if (size := size + len(line)) > LONGEST_ROW:
            raise InputError(path, f"larger than the limit of {LONGEST_ROW // MB} MB for one text")
    content = "".join(lines)
    if not content:
        raise InputError(path, "the file is empty")
    if content.count("\0") > max(8, len(content) // 4):
        raise InputError(path, "not UTF-8 text; save it as UTF-8")
    texts = [text.strip() for text in content.replace("\0", "").split("\f")]
    if len(texts) > 1 and not texts[-1]:
        texts.pop()
    return [
        Page(number, "ok", "read from a text file", "text", text)
        if text
        else Page(number, "blank", "the text file has no text on this page", "text")
        for number, text in enumerate(texts, 1)
    ]
