"""A record as ISO 2709 or MARCXML, always in UTF-8."""

import re
from itertools import accumulate

from ocrdb.catalog.text import escaped
from ocrdb.readers.marc_record import FIELD_END, LEADER_LENGTH, SUBFIELD, Record, unicode_leader

LONGEST_FIELD, LONGEST_RECORD = 9_999, 99_999
_NOT_IN_LEADER = re.compile(r"[^0-9A-Za-z ]")
# What the MARCXML schema allows. Library systems use more than that in their local fields.
_CONTROL_TAG = re.compile(r"00[1-9A-Za-z]")
_DATA_TAG = re.compile(r"(?!00)(?:[0-9A-Z]{3}|[0-9a-z]{3})")
_INDICATORS = frozenset("0123456789abcdefghijklmnopqrstuvwxyz ")
_CODES = {
    code: f'<subfield code="{escaped(code)}">' for code in map(chr, range(0x21, 0x7F)) if code not in "@|"
}
_NEEDS_ESCAPING = re.compile('[&<>"\x00-\x08\x0b-\x1d\ufffe\uffff]')


class TooLong(Exception):
    """The record does not fit ISO 2709."""


def iso2709(record: Record) -> bytes:
    contents = [field[3:].encode() for field in record.fields]
    lengths = [len(content) + 1 for content in contents]
    base = LEADER_LENGTH + 12 * len(contents) + 1
    total = base + sum(lengths) + 1
    if (longest := max(lengths)) > LONGEST_FIELD:
        tag = record.fields[lengths.index(longest)][:3]
        raise TooLong(f"its field {tag} has {longest:,} bytes, and binary MARC allows {LONGEST_FIELD:,}")
    if total > LONGEST_RECORD:
        raise TooLong(f"it has {total:,} bytes, and binary MARC allows {LONGEST_RECORD:,}")
    places = zip(record.fields, lengths, accumulate(lengths, initial=0), strict=False)
    directory = "".join([f"{field[:3]}{length * 100_000 + start:09}" for field, length, start in places])
    leader = unicode_leader(record.leader)
    head = f"{total:05}{leader[5:12]}{base:05}{leader[17:]}{directory}{FIELD_END}"
    return head.encode("ascii", "replace") + b"\x1e".join(contents) + b"\x1e\x1d"


def marcxml(record: Record, attributes: str = "") -> str:
    """One `record` element. What the schema has no place for is left out: see `lost_in_xml`."""
    leader = _NOT_IN_LEADER.sub(" ", unicode_leader(record.leader))
    leader = f"00000{leader[5]}{leader[6].strip() or 'a'}{leader[7:12]}00000{leader[17:]}"
    controls, data = [], []
    for field in record.fields:
        tag = field[:3]
        if tag < "010" and _CONTROL_TAG.match(tag):
            controls.append(
                f'<controlfield tag="{tag}">{escaped(field[3:].replace(SUBFIELD, " "))}</controlfield>'
            )
            continue
        head, *parts = field.split(SUBFIELD)
        if _NEEDS_ESCAPING.search(field):
            parts = [part[:1] + escaped(part[1:]) for part in parts]
        content = "</subfield>".join([_CODES[part[0]] + part[1:] for part in parts if part[:1] in _CODES])
        if content and _DATA_TAG.match(tag):
            first, second = (mark if mark in _INDICATORS else " " for mark in head[3:5].ljust(2))
            data.append(
                f'<datafield tag="{tag}" ind1="{first}" ind2="{second}">{content}</subfield></datafield>'
            )
    return f"<record{attributes}><leader>{leader}</leader>{''.join(controls)}{''.join(data)}</record>"


_SOUND_FIELDS = re.compile(
    r"(?:\x1e(?:00[1-9][^\x00-\x08\x0b\x0c\x0e-\x1f]*+"
    r"|(?!00)(?:[0-9A-Z]{3}|[0-9a-z]{3})[0-9a-z ]{2}(?:\x1f[!-?A-{}~][^\x00-\x08\x0b\x0c\x0e-\x1f]*+)++))*+"
)


def lost_in_xml(record: Record) -> list[str]:
    """The tags of the fields that hold a control character, indicator or code that MARCXML forbids."""
    if _SOUND_FIELDS.fullmatch(record.to_text(), LEADER_LENGTH):
        return []
    return sorted({field[:3] for field in record.fields if not _SOUND_FIELDS.fullmatch(FIELD_END + field)})
