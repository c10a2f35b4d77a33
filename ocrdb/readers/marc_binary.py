"""ISO 2709 records.

Records are found by their terminators. pymarc's reader trusts each leader's length instead, and so gives up
on the rest of a file at the first one that is wrong.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ocrdb.exceptions import InputError
from ocrdb.readers.marc_encoding import decode_fields
from ocrdb.readers.marc_record import LEADER_LENGTH, Reading, Record
from ocrdb.readers.streams import MB, open_bytes

# The format allows 99,999 bytes, but library systems do write longer records.
LONGEST_RECORD = 10 * MB
_PADDING = b"\xef\xbb\xbf\x00\x1a\t\r\n"
_ENTRY = re.compile(r"([0-9A-Za-z]{3})([0-9]{4})([0-9]{5})")
_LEADER = re.compile(rb"(?=(\d{5})[a-z]{2}[a-z ]{3}22\d{5}...45)")


def read_iso2709(path: Path) -> Iterator[Reading]:
    rest = b""
    with open_bytes(path) as stream:
        while block := stream.read(MB):
            *chunks, rest = (rest + block).split(b"\x1d")
            for chunk in chunks:
                yield from _readings(chunk.lstrip(_PADDING))
            if len(rest) > LONGEST_RECORD:
                raise InputError(
                    path, f"no record ends within {LONGEST_RECORD // MB} MB, so this is not MARC"
                )
    if rest.strip(_PADDING + b" "):
        last = _read(rest.strip(_PADDING))
        yield last if last.record else Reading(None, "the file ends in the middle of it, or is not MARC")


def _readings(chunk: bytes) -> Iterator[Reading]:
    if not chunk:
        return
    if chunk[:5] != b"%05d" % (len(chunk) + 1):
        # A record that was cut short has no terminator, and must not take the next one with it.
        for found in _LEADER.finditer(chunk, 1):
            if int(found[1]) == len(chunk) - found.start() + 1:
                yield Reading(None, "it is cut short")
                chunk = chunk[found.start() :]
                break
    yield _read(chunk)


def _read(chunk: bytes) -> Reading:
    leader = chunk[:LEADER_LENGTH].decode("latin-1")
    directory, _, body = chunk[LEADER_LENGTH:].partition(b"\x1e")
    entries = _ENTRY.findall(directory.decode("latin-1"))
    if not entries or len(entries) * 12 != len(directory) or "\x1e" in leader:
        return Reading(None, "its leader or directory is damaged")
    tags, lengths, starts = zip(*entries, strict=True)
    contents = body.split(b"\x1e")[:-1]
    problems = []
    if [len(content) + 1 for content in contents] != list(map(int, lengths)) or list(starts) != sorted(
        starts
    ):
        placed = [body[int(start) : int(start) + int(length)] for _, length, start in entries]
        if all(content and content.find(b"\x1e") == len(content) - 1 for content in placed):
            contents = [content[:-1] for content in placed]
        elif len(contents) == len(tags):
            problems.append("its directory is wrong, so its fields were found by their terminators")
        else:
            return Reading(None, "its fields do not agree with its directory")
    elif leader[:5] != f"{len(chunk) + 1:05}":
        problems.append("its leader misstates its length")
    texts, trouble = decode_fields(tags, contents, says_unicode=leader[9] == "a")
    if trouble:
        problems.append(trouble)
    return Reading(Record(leader, list(map(str.__add__, tags, texts))), "; ".join(problems))
