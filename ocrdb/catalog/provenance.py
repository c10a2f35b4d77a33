"""Field 883, which says that another field was made by a machine, and the $8 that links the two."""

import re
from dataclasses import dataclass
from datetime import date

from ocrdb.catalog.text import one_line
from ocrdb.readers.marc_record import SUBFIELD, Record, make_field, value

TAGGER = "ocrdb authors"
CLASSIFIER = "ocrdb classify"
_LINK = re.compile(r"\x1f8\s*(\d{1,9})(?:\.\d+)?(?:\\p)?\s*(?=\x1f|$)")
_ANY_LINK = re.compile(r"\x1f8\s*(\d{1,9})")


@dataclass(frozen=True, slots=True)
class Provenance:
    process: str
    confidence: float | None
    day: date | None = None

    @property
    def is_ours(self) -> bool:
        return self.process.startswith((TAGGER, CLASSIFIER))


def links_of(field: str) -> list[int]:
    return [int(number) for number in _LINK.findall(field)]


def machine_made(record: Record) -> dict[str, Provenance]:
    """The fields that an 883 marks as wholly or partly a machine's, and those 883s themselves."""
    notes: dict[int, Provenance] = {}
    for field in record.tagged("883"):
        if field[3:4] != "2":
            notes |= dict.fromkeys(links_of(field), Provenance(value(field, "a"), _confidence(field)))
    if not notes:
        return {}
    return {field: notes[link] for field in record.fields for link in links_of(field) if link in notes}


def add_with_provenance(record: Record, additions: list[tuple[str, Provenance | None]]) -> None:
    """Add fields, and for each that a machine made an 883, numbering links above those in use."""
    link = max(map(int, _ANY_LINK.findall("".join(record.fields))), default=0)
    for field, provenance in additions:
        if provenance is None:
            record.insert(field)
            continue
        link += 1
        linkage = f"{link}\\p"
        # $8 comes first by custom, but a 245 must begin with $a and end with a full stop.
        at = field.rindex(SUBFIELD) if field.startswith("245") else 5
        record.insert(f"{field[:at]}{SUBFIELD}8{linkage}{field[at:]}")
        confidence = None if provenance.confidence is None else f"{provenance.confidence:.3f}"
        day = provenance.day.isoformat().replace("-", "") if provenance.day else None
        parts = [("8", linkage), ("a", one_line(provenance.process)), ("c", confidence), ("d", day)]
        record.insert(make_field("883", "0 ", parts))


def _confidence(field: str) -> float | None:
    try:
        return float(value(field, "c").replace(",", "."))
    except ValueError:
        return None
