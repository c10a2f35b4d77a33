"""What an ingest did."""

import logging
from dataclasses import dataclass, field

log = logging.getLogger("ocrdb")


@dataclass
class IngestReport:
    documents_added: int = 0
    documents_changed: int = 0
    documents_unchanged: int = 0
    pages_read: int = 0
    pages_failed: int = 0
    pages_pending: int = 0
    files_skipped: int = 0
    labels_added: int = 0
    labels_removed: int = 0
    problems: list[str] = field(default_factory=list)

    def problem(self, message: str) -> None:
        log.warning("%s", message)
        self.problems.append(message)
