"""What an ingest was asked to do."""

from dataclasses import dataclass
from typing import Any

from ocrdb.exceptions import UsageError
from ocrdb.readers.scans import ReadOptions


@dataclass(frozen=True)
class IngestOptions:
    # With no language or engine given, a page keeps the one that it had, and is not read again.
    lang: str | None = None
    engine: str | None = None
    force_ocr: bool = False
    max_pages: int | None = None
    time_limit: float = ReadOptions.time_limit
    jobs: int | None = None
    scheduler: str | None = None
    split: str | None = None
    folder_documents: bool = False
    # For the labels that come with a table of texts or a catalogue.
    scheme: str | None = None
    match_field: str | None = None
    depth: int | None = None
    subdivisions: bool = False

    def __post_init__(self) -> None:
        for name in ("max_pages", "time_limit", "jobs"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise UsageError(f"--{name.replace('_', '-')} must be more than 0, not {value}.")
        if self.split is not None:
            object.__setattr__(self, "split", self.split.strip().lower() or None)

    def for_rows(self) -> dict[str, Any]:
        """The options that bear on a table or a catalogue."""
        return {
            name: getattr(self, name) for name in ("split", "scheme", "match_field", "depth", "subdivisions")
        }
