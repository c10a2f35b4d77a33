"""Text on its way into and out of a record."""

import re
import unicodedata

from ocrdb.readers.marc_encoding import without_escapes

# What XML 1.0 cannot hold, less MARC's own separators.
NOT_XML = "\x00-\x08\x0b\x0c\x0e-\x1d\ud800-\udfff\ufffe\uffff"
_CONTROLS = re.compile(f"[{NOT_XML}\x1e\x1f\x7f-\x9f]")
_NOT_IN_XML = re.compile(f"[{NOT_XML}]")
_ABBREVIATED = re.compile(r"(?:\.[^\W\d_]|\b(?:etc|Jr|Sr|Inc|Co|Corp|Ltd|Dept|St|ca|al|Bros)|\.\.)\.$")
_INITIAL = re.compile(r"\b[^\W\d_]\.$")
_WORD = re.compile(r"[^\W_]+[+#]*")


def one_line(text: str) -> str:
    """Composed characters and single spaces, with no control characters."""
    if not text.isprintable():
        text = _CONTROLS.sub("", " ".join(without_escapes(text).split()))
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def unpunctuated(text: str, is_name: bool = False) -> str:
    """Without the punctuation that cataloguing rules put at the end of a subfield."""
    text = one_line(text).rstrip(" /:;,=")
    end = text[-6:]
    if end.endswith(".") and not _ABBREVIATED.search(end) and not (is_name and _INITIAL.search(end)):
        return text[:-1].rstrip()
    return text


def words_of(text: str) -> list[str]:
    """What two spellings of one heading, name or title share: their words, in lower case."""
    return _WORD.findall(text.casefold())


def clipped(text: str, limit: int) -> str:
    """At most `limit` bytes, cut between words where there are any."""
    encoded = text.encode()
    if len(encoded) <= limit:
        return text
    start = encoded[:limit].decode(errors="ignore")
    return start[: start.rfind(" ")] if " " in start[len(start) // 2 :] else start


def escaped(text: str) -> str:
    """Text for an XML element or a double-quoted attribute."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    return text if text.isprintable() else _NOT_IN_XML.sub("", text).replace("\r", "&#13;")


def element(name: str, text: str | None, **attributes: str | None) -> str:
    """An XML element that holds text, or nothing where there is no text."""
    return parent(name, escaped(one_line(text)), **attributes) if text else ""


def parent(name: str, content: str, /, **attributes: str | None) -> str:
    """An XML element around content that is XML already, or nothing where there is no content."""
    return f"<{name}{xml_attributes(attributes)}>{content}</{name}>" if content else ""


def xml_attributes(attributes: dict[str, str | None]) -> str:
    return "".join([f' {key}="{escaped(one_line(text))}"' for key, text in attributes.items() if text])
