"""MARC 21 files: ISO 2709 and MARCXML, told apart by their content."""

import re
from collections.abc import Iterator
from pathlib import Path

from ocrdb.exceptions import InputError
from ocrdb.readers.marc_record import MARCXML, Reading
from ocrdb.readers.streams import open_bytes, suffix_of

SUFFIXES = {".mrc", ".marc", ".marcxml", ".mrx"}
_LEAD_IN = b"\xef\xbb\xbf \t\r\n"
# A leader, a directory, and the terminator that no text file has.
_BINARY = re.compile(rb"[\d ]{5}[ -~]{7}\d{5}[^\x1e]{7}(?:\w{3}\d{9})+(?:\x1e|\d{0,11}\Z)")
_XML_LEADER = re.compile(rb"<(?:\w+:)?record\b[^<]*<(?:\w+:)?leader\b")


def is_marc(path: Path) -> bool:
    if suffix_of(path) in SUFFIXES:
        return True
    try:
        start = _start_of(path)
    except InputError:
        return False  # whichever reader comes next names the cause
    if start.startswith(b"<"):
        return bool(
            re.search(rb'=\s*["\']' + MARCXML.encode(), start) and b"<html" not in start.lower()
        ) or bool(_XML_LEADER.search(start))
    return bool(_BINARY.match(start))


def read_marc(path: Path) -> Iterator[Reading]:
    """Each record of the file in turn. A bad one is a Reading with no record, and the rest go on."""
    start = _start_of(path)
    if start.startswith(b"=LDR"):
        raise InputError(path, "this is MarcEdit's text form; compile it to MARC (.mrc) or MARCXML")
    if start.startswith((b"<", b"\xff\xfe", b"\xfe\xff")):
        from ocrdb.readers.marc_xml import read_marcxml

        return read_marcxml(path)
    from ocrdb.readers.marc_binary import read_iso2709

    return read_iso2709(path)


def _start_of(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(4096).lstrip(_LEAD_IN)
