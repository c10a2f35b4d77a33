"""What an import or an export did."""

from dataclasses import dataclass, field
from pathlib import Path

# A catalogue may cover far more than the archive, and a list of all the rest would be of no use.
MOST_NAMED = 1000


def place_of(path: Path, record_no: int, control_number: str | None = None) -> str:
    return f"{path}: record {record_no}" + (f" (001 {control_number})" if control_number else "")


@dataclass
class _Messages:
    failures: list[str] = field(default_factory=list, kw_only=True)
    problems: list[str] = field(default_factory=list, kw_only=True)

    def fail(self, message: str) -> None:
        _add(self.failures, message)

    def warn(self, message: str) -> None:
        _add(self.problems, message)


def _add(messages: list[str], message: str) -> None:
    if len(messages) <= MOST_NAMED:
        messages.append(message if len(messages) < MOST_NAMED else f"Only the first {MOST_NAMED} are named.")


@dataclass
class MarcReport(_Messages):
    """`failures` are records that could not be read; `problems` are those to look at."""

    records: int = 0
    matched: int = 0
    created: int = 0
    unchanged: int = 0
    unmatched: int = 0
    ambiguous: int = 0
    labels_added: int = 0
    labels_removed: int = 0
    titles: int = 0
    authors: int = 0
    schemes: dict[str, int] = field(default_factory=dict)

    def summary(self) -> str:
        counts = {
            "matched": self.matched,
            "new documents": self.created,
            "unmatched": self.unmatched,
            "ambiguous": self.ambiguous,
        }
        outcome = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        schemes = ", ".join(f"{scheme} {count:,}" for scheme, count in self.schemes.items())
        return f"{self.records:,} records: {outcome}." + (
            f" Documents by scheme: {schemes}." if schemes else ""
        )


@dataclass
class ExportReport(_Messages):
    """`failures` are records that the format could not hold; `problems` are those that it holds in part."""

    path: str
    format: str
    records: int = 0
    withheld_subjects: int = 0
    withheld_names: int = 0
    withheld_titles: int = 0
    withheld_abstracts: int = 0

    def summary(self) -> str:
        return (
            f"{self.records:,} records in {self.path}; withheld for low confidence: "
            f"{self.withheld_subjects:,} subjects, {self.withheld_names:,} names."
        )
