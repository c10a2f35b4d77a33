"""A MARC record as plain strings, which is how it is read, stored and written.

A field is its tag followed by what ISO 2709 holds for it: `"001ocm123"`, `"650 0\\x1faWater."`. A field that
nobody looks into is never taken apart, so it costs nothing and cannot be changed by accident.
"""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

SUBFIELD, FIELD_END, RECORD_END = "\x1f", "\x1e", "\x1d"
LEADER_LENGTH = 24
# Language material, a monograph, at minimal level.
NEW_LEADER = "00000nam a22000007i 4500"
MARCXML = "http://www.loc.gov/MARC21/slim"


@dataclass(slots=True)
class Record:
    leader: str
    fields: list[str]

    @classmethod
    def from_text(cls, text: str) -> "Record":
        leader, *fields = text.split(FIELD_END)
        return cls(leader, fields)

    def to_text(self) -> str:
        return FIELD_END.join([self.leader, *self.fields])

    def tagged(self, *tags: str) -> list[str]:
        return [field for field in self.fields if field.startswith(tags)]

    def control(self, tag: str) -> str:
        """A control field's value, or the empty string."""
        for field in self.fields:
            if field.startswith(tag):
                return field[3:]
        return ""

    def insert(self, field: str) -> None:
        """Add a field before the first one with a greater tag, leaving the others in their order."""
        beyond_its_tag = field[:3] + chr(sys.maxunicode)
        for at, other in enumerate(self.fields):
            if other > beyond_its_tag and other[0].isdigit():
                self.fields.insert(at, field)
                return
        self.fields.append(field)


@dataclass(slots=True)
class Reading:
    """What one place in a file gave: a record, a record with a warning, or only the reason why not."""

    record: Record | None
    problem: str = ""


def subfields(field: str) -> list[tuple[str, str]]:
    return [(part[:1], part[1:]) for part in field.split(SUBFIELD)[1:]]


def values(field: str, codes: str) -> list[str]:
    """The values of the subfields that have any of these codes, in the field's order."""
    return [part[1:] for part in field.split(SUBFIELD)[1:] if part and part[0] in codes]


def value(field: str, code: str) -> str:
    """The first subfield with this code, or the empty string."""
    return field.partition(SUBFIELD + code)[2].partition(SUBFIELD)[0]


def make_field(tag: str, indicators: str, parts: Iterable[tuple[str, str | None]]) -> str:
    return tag + indicators + "".join([SUBFIELD + code + text for code, text in parts if text])


def unicode_leader(leader: str) -> str:
    """The leader with the positions that describe the encoding and the layout set to what we write."""
    return f"{leader[:9]}a22{leader[12:20]}4500"
