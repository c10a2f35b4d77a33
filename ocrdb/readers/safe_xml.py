"""Parse XML from anywhere. No DTD or external entity is ever fetched, and libxml2's limits stay on."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from ocrdb.exceptions import InputError
from ocrdb.readers.streams import MB, open_bytes

Element = Any  # lxml's, which is imported only when a file is parsed
DEEPEST = 256  # libxml2's own limit
HEAD = MB // 16
# Each takes over 100 bytes in memory. The largest real page that we have seen has 65,000.
MOST_MARKUP = 3_000_000
_PROLOG = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?([\w.-]+)", re.S | re.I
)


def head_of(path: Path) -> str:
    """The start of a file, good enough to recognise its markup in any of XML's encodings."""
    with open_bytes(path) as stream:
        return stream.read(HEAD).replace(b"\0", b"").decode("ascii", "ignore")


def root_in(head: str) -> str | None:
    match = _PROLOG.match(head)
    return match[1] if match else None


def root_name(path: Path) -> str | None:
    """The name of the root element without its prefix, or None if the file is not XML."""
    return root_in(head_of(path))


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class _Metered:
    """A stream that counts the tags and attributes which the parser holds in memory."""

    def __init__(self, path: Path, stream: IO[bytes]) -> None:
        self.path, self.stream, self.held = path, stream, 0

    def read(self, size: int) -> bytes:
        block = self.stream.read(size)
        self.held += block.count(b"<") + block.count(b"=")
        if self.held > MOST_MARKUP:
            limit = f"{MOST_MARKUP:,} tags and attributes"
            raise InputError(self.path, f"one page or record is past the limit of {limit}")
        return block


def iter_elements(path: Path, *names: str) -> Iterator[Element]:
    """The elements with these names, in any namespace, each whole. Each is emptied when the next is read."""
    from lxml import etree

    with open_bytes(path) as stream:
        source = _Metered(path, stream)
        events = etree.iterparse(
            source,
            tag=["{*}" + name for name in names],
            resolve_entities="internal",
            load_dtd=False,
            no_network=True,
            huge_tree=False,
            remove_comments=True,
            remove_pis=True,
        )
        try:
            for _, element in events:
                yield element
                element.clear()
                source.held = 0
        except etree.XMLSyntaxError as error:
            raise InputError(path, cause_of(error.msg)) from None


def cause_of(message: str) -> str:
    """libxml2's complaint, in words for the user."""
    if "Excessive depth" in message:
        return f"nested more than {DEEPEST} elements deep, which is the limit"
    if "amplification" in message or "entity reference loop" in message:
        return "its entities expand beyond the limit"
    if re.search(r"Entity '.*' not defined", message):
        return f"uses an entity from outside the file, which is never fetched ({message})"
    return f"not well-formed XML ({message})"
