"""UTF-8 or MARC-8? A leader says which, and is often wrong, so the bytes decide and any doubt is reported."""

import io
import re
import unicodedata
from collections.abc import Sequence
from contextlib import redirect_stderr

from pymarc.marc8 import marc8_to_unicode

LOST = "\ufffd"
# Escapes to the Cyrillic, Greek, Hebrew, Arabic and East Asian sets, in which MARC-8 is all seven-bit.
_OTHER_SCRIPT = re.compile(rb"\x1b(?:[(,][NQS234]|\$,?1)")
# How MARC-8 carries a character that it has no code for.
_REFERENCE = re.compile(r"&#x([0-9A-Fa-f]{4,5});")
# MARC-8 puts an accent before its letter. One before anything else is the mark of Latin-1.
_STRAY_ACCENT = re.compile(rb"[\xe0-\xfe](?:[ ,.;:)]|\Z)")


def decode_fields(
    tags: Sequence[str], contents: Sequence[bytes], says_unicode: bool
) -> tuple[list[str], str]:
    """The fields as text, and a warning if the leader was wrong or characters were lost."""
    body = b"\x1e".join(contents)
    if body.isascii():
        if b"\x1b" not in body and (says_unicode or b"&#x" not in body):
            return body.decode().split("\x1e"), ""
        is_unicode = says_unicode and not _OTHER_SCRIPT.search(body)
    else:
        is_unicode = _is_utf8(body)
    if is_unicode:
        texts = body.decode().split("\x1e")
        if not says_unicode:
            return texts, "its leader says MARC-8, but it is UTF-8 and was read so"
        return texts, _naming(
            "MARC-8 escapes were left in UTF-8 text", tags, ["\x1b" in text for text in texts]
        )

    converted, doubtful = zip(*map(_from_marc8, contents), strict=True)
    if not says_unicode:
        return list(converted), _naming("some characters are not MARC-8 and may be wrong", tags, doubtful)
    texts = body.decode(errors="replace").split("\x1e")
    # MARC-8 text holds hardly a byte sequence that is valid UTF-8; damaged UTF-8 holds many.
    sound_sequences = sum(letter > "\x7f" and letter != LOST for text in texts for letter in text)
    if any(doubtful) or sound_sequences > sum(text.count(LOST) for text in texts):
        return texts, _naming(
            "some bytes are not UTF-8 and were lost", tags, [LOST in text for text in texts]
        )
    return list(converted), "its leader says UTF-8, but it is not, and was read as MARC-8"


def without_escapes(text: str) -> str:
    """Text in which a careless conversion left MARC-8's escapes, as those to subscripts: `NO₂`."""
    return re.sub(r"\x1b[bgp][ -~]*\x1bs", lambda found: _convert(found[0].encode())[0], text)


def _is_utf8(body: bytes) -> bool:
    try:
        body.decode()
    except UnicodeDecodeError:
        return False
    return True


def _from_marc8(content: bytes) -> tuple[str, bool]:
    if content.isascii() and b"\x1b" not in content and b"&#x" not in content:
        return content.decode(), False
    indicators, *parts = content.split(b"\x1f")
    pieces = [_convert(indicators)]
    for part in parts:
        text, doubtful = _convert(part[1:])
        pieces.append((part[:1].decode("latin-1") + text, doubtful))
    return "\x1f".join(text for text, _ in pieces), any(doubtful for _, doubtful in pieces)


def _convert(marc8: bytes) -> tuple[str, bool]:
    # pymarc reports a character that it cannot convert only by printing.
    with redirect_stderr(io.StringIO()) as complaints:
        try:
            text = marc8_to_unicode(marc8)
        except UnicodeDecodeError:
            return marc8.decode("ascii", errors="replace"), True
    text = unicodedata.normalize("NFC", _REFERENCE.sub(_referred_to, text))
    return text, bool(complaints.getvalue() or _STRAY_ACCENT.search(marc8))


def _referred_to(reference: re.Match[str]) -> str:
    character = chr(int(reference[1], 16))
    return reference[0] if unicodedata.category(character) in ("Cc", "Cs") else character


def _naming(warning: str, tags: Sequence[str], affected: Sequence[bool]) -> str:
    named = dict.fromkeys(tag for tag, is_affected in zip(tags, affected, strict=True) if is_affected)
    return f"{warning} (in {', '.join(named)})" if named else ""
