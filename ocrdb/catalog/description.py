"""The parts of a MARC record that MODS, Dublin Core and DSpace have a place for."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ocrdb.catalog.facts import summary_in, title_in
from ocrdb.catalog.headings import SUBJECT_TAGS, Heading, headings_in
from ocrdb.catalog.people import NAME_TAGS, author_fields
from ocrdb.catalog.provenance import Provenance, machine_made
from ocrdb.catalog.text import one_line, unpunctuated
from ocrdb.readers.marc_record import Record, value, values

WHOLE_NUMBER = 99
_BODY_TAGS = ("110", "111", "710", "711")
_IDENTIFIERS = {"010": "lccn", "020": "isbn", "022": "issn", "024": "other", "088": "report number"}
_RESOURCE_TYPES = {
    **dict.fromkeys("cd", "notated music"),
    **dict.fromkeys("ef", "cartographic"),
    **dict.fromkeys("ij", "sound recording"),
    **dict.fromkeys("op", "mixed material"),
    "g": "moving image",
    "k": "still image",
    "m": "software, multimedia",
    "r": "three dimensional object",
}


class Agent(NamedTuple):
    name: str
    is_person: bool
    role: str

    @property
    def is_author(self) -> bool:
        return self.role == "author"


@dataclass(slots=True)
class Description:
    control_number: str
    resource_type: str
    language: str
    date: str
    title: str = ""
    extent: str = ""
    place: str = ""
    publisher: str = ""
    agents: list[Agent] = field(default_factory=list)
    # Each with the tag of its field.
    headings: list[tuple[str, Heading]] = field(default_factory=list)
    abstracts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    series: list[str] = field(default_factory=list)
    identifiers: list[tuple[str, str]] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    # These formats cannot mark one value as a guess, so each guess gets a sentence.
    guesses: list[str] = field(default_factory=list)


def describe(record: Record) -> Description:
    fixed = record.control("008")
    language, year = fixed[35:38], fixed[7:11]
    described = Description(
        control_number=one_line(record.control("001")),
        resource_type=_RESOURCE_TYPES.get(record.leader[6], "text"),
        language=language if re.fullmatch("(?!und)[a-z]{3}", language) else "",
        date=year if year.isdigit() else "",
    )
    title = next(iter(record.tagged("245")), "")
    authors = author_fields(record, record.tagged(*NAME_TAGS), title)
    described.title = title_in(title)
    for content in record.fields:
        if content >= "010":
            _take(described, content, authors)
    described.guesses = [
        _sentence(content, origin) for content, origin in machine_made(record).items() if content[:3] != "883"
    ]
    return described


def _take(described: Description, content: str, authors: list[str]) -> None:
    tag = content[:3]
    if tag in SUBJECT_TAGS:
        described.headings += [(tag, heading) for heading in headings_in(content, True, WHOLE_NUMBER)]
    elif tag in NAME_TAGS or tag in _BODY_TAGS:
        is_author = content in authors or (tag in ("110", "111") and "\x1fe" not in content)
        role = "author" if is_author else unpunctuated(value(content, "e"))
        if "\x1ft" not in content and (name := _joined(content, "abcdqn")):
            described.agents.append(Agent(name, tag in NAME_TAGS, role))
    elif tag == "260" or (tag == "264" and content[4:5] == "1"):
        described.place = described.place or unpunctuated(value(content, "a"))
        described.publisher = described.publisher or unpunctuated(value(content, "b"))
        described.date = described.date or unpunctuated(value(content, "c"))
    elif tag == "300":
        described.extent = _joined(content, "abc")
    elif tag in ("440", "490"):
        described.series.append(_joined(content, "anpv"))
    elif tag == "520":
        described.abstracts.append(summary_in(content))
    elif "500" <= tag < "590" and tag not in ("541", "561", "583"):  # those three may be private
        described.notes.append(one_line(value(content, "a")))
    elif tag in _IDENTIFIERS:
        kind = value(content, "2") if tag == "024" else ""
        described.identifiers.append((kind or _IDENTIFIERS[tag], unpunctuated(value(content, "a"))))
    elif tag == "856":
        described.links += map(one_line, values(content, "u"))


def _joined(content: str, codes: str) -> str:
    return unpunctuated(" ".join(values(content, codes)), content.startswith(NAME_TAGS))


def _sentence(content: str, origin: Provenance) -> str:
    what = {"245": "the title", "520": "the abstract"}.get(content[:3]) or _joined(content, "abvxyz")
    confidence = "" if origin.confidence is None else f", confidence {origin.confidence:g}"
    return f"Machine-made: {what} ({one_line(origin.process) or 'unnamed process'}{confidence})"
