"""MARCXML records, with or without a namespace, in a collection or in a wrapper such as an OAI-PMH reply."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ocrdb.readers.marc_record import LEADER_LENGTH, SUBFIELD, Reading, Record
from ocrdb.readers.safe_xml import iter_elements

_WRAPPER_PARTS = ("header", "recordData", "recordSchema")


def read_marcxml(path: Path) -> Iterator[Reading]:
    for element in iter_elements(path, "record"):
        if not any(element.find("{*}" + part) is not None for part in _WRAPPER_PARTS):
            yield _read(element)
        while element.getprevious() is not None:  # a million emptied records would still fill memory
            del element.getparent()[0]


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
        return Reading(None, f"its leader has {len(leader)} characters, not {LEADER_LENGTH}")
    return Reading(Record(leader, fields))
