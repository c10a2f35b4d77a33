"""MARCXML records, with or without a namespace, in a collection or in a wrapper such as an OAI-PMH reply."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from lxml import etree

from ocrdb.exceptions import InputError
from ocrdb.readers.marc_binary import LONGEST_RECORD
from ocrdb.readers.marc_record import LEADER_LENGTH, NEW_LEADER, SUBFIELD, Reading, Record
from ocrdb.readers.safe_xml import cause_of, head_of, iter_elements
from ocrdb.readers.streams import MB, open_bytes

_WRAPPER_PARTS = ("header", "recordData", "recordSchema")
_START = re.compile(rb"(?=<(?:[\w.-]+:)?record[\s>])")
_END = re.compile(rb"</(?:[\w.-]+:)?record\s*>")
_PREFIX = re.compile(rb"[<\s]((?!xml)[A-Za-z][\w.-]{0,40}):[\w.-]+(?=[\s>=/])")


def read_marcxml(path: Path) -> Iterator[Reading]:
    count = 0
    try:
        for element in iter_elements(path, "record"):
            if not _is_wrapper(element):
                count += 1
                yield _read(element)
            while element.getprevious() is not None:  # a million emptied records would still fill memory
                del element.getparent()[0]
    except InputError:
        # One stray & or control character would otherwise cost all the records after it.
        is_explained = False
        for reading in islice(_read_apart(path), count, None):
            is_explained |= reading.record is None
            yield reading
        if not is_explained:
            raise


def _read_apart(path: Path) -> Iterator[Reading]:
    """Parse each record as a document of its own."""
    declaration = "".join(re.findall(r"\A<\?xml [^>]*>", head_of(path))).encode()
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    for piece in _pieces(path):
        end = _END.search(piece)
        if not end:
            if b"leader" in piece:  # otherwise it is the start of a wrapper
                yield Reading(None, "it is cut short")
            continue
        prefixes = b"".join(b' xmlns:%s="urn:prefix"' % prefix for prefix in set(_PREFIX.findall(piece)))
        try:
            element = etree.fromstring(
                b"%s<r%s>%s</r>" % (declaration, prefixes, piece[: end.end()]), parser
            )[0]
        except etree.XMLSyntaxError as error:
            yield Reading(None, cause_of(error.msg.partition(", line ")[0]))
        else:
            if not _is_wrapper(element):
                yield _read(element)


def _pieces(path: Path) -> Iterator[bytes]:
    """The file, cut before each record's start tag."""
    rest = b""
    with open_bytes(path) as stream:
        while len(rest) < LONGEST_RECORD and (block := stream.read(MB)):
            *pieces, rest = _START.split(rest + block)
            yield from filter(_START.match, pieces)
    yield from filter(_START.match, [rest])


def _is_wrapper(element: Any) -> bool:
    return next(element.iterchildren(*["{*}" + part for part in _WRAPPER_PARTS]), None) is not None


def _read(element: Any) -> Reading:
    leader, fields = "", []
    for child in element.iterchildren("{*}*"):
        if child.tag.endswith("leader"):
            leader = child.text or ""
            continue
        tag = child.get("tag", "")
        if len(tag) != 3 or not (tag.isascii() and tag.isalnum()):
            return Reading(None, f"it has a field with the tag {tag!r}")
        if child.tag.endswith("controlfield"):
            fields.append(tag + (child.text or ""))
            continue
        parts = [tag + (child.get("ind1") or " ")[0] + (child.get("ind2") or " ")[0]]
        parts += [(sub.get("code") or " ")[0] + (sub.text or "") for sub in child.iterchildren("{*}subfield")]
        fields.append(SUBFIELD.join(parts))
    if not fields:
        return Reading(None, "it has no fields")
    if len(leader) != LEADER_LENGTH:
        problem = f"its leader has {len(leader)} characters, not {LEADER_LENGTH}, and was replaced"
        return Reading(Record(NEW_LEADER, fields), problem)
    return Reading(Record(leader, fields))
