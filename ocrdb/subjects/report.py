"""What `label` has done."""

from dataclasses import dataclass, field
from typing import NamedTuple


class UnmatchedRow(NamedTuple):
    source: str
    place: str
    name: str
    reason: str


@dataclass
class LabelReport:
    rows: int = 0  # rows of tables, catalogue records, and documents in folders
    matched: int = 0
    unmatched: int = 0
    documents: int = 0
    labels_added: int = 0
    labels_removed: int = 0
    splits_changed: int = 0
    vocabulary_subjects: int = 0
    unmatched_rows: list[UnmatchedRow] = field(default_factory=list, repr=False)
    failures: list[str] = field(default_factory=list)  # catalogue records that could not be read
