"""What an ingest did."""

import logging
from dataclasses import asdict, dataclass, field
from typing import Any

from ocrdb.exceptions import InputError

log = logging.getLogger("ocrdb")


@dataclass
class IngestReport:
    documents_added: int = 0
    documents_changed: int = 0
    documents_unchanged: int = 0  # copies and moved files too
    pages_read: int = 0
    pages_failed: int = 0
    pages_pending: int = 0
    files_skipped: int = 0
    labels_added: int = 0
    labels_removed: int = 0
    problems: list[str] = field(default_factory=list)
    failed_files: dict[str, str] = field(default_factory=dict, repr=False)

    def problem(self, message: str) -> None:
        log.warning("%s", message)
        self.problems.append(message)

    def failed_file(self, error: InputError) -> None:
        self.failed_files[str(error.path)] = error.cause
        self.problem(str(error))

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "failed_files"}

    def summary(self) -> str:
        lines = [
            f"Documents: {self.documents_added:,} added, {self.documents_changed:,} changed, "
            f"{self.documents_unchanged:,} unchanged.",
            f"Pages: {self.pages_read:,} read, {self.pages_failed:,} failed, {self.pages_pending:,} pending.",
        ]
        if self.labels_added or self.labels_removed:
            lines.append(f"Labels: {self.labels_added:,} added, {self.labels_removed:,} removed.")
        if self.problems:
            lines.append(f"Problems: {len(self.problems):,}, named above.")
        return "\n".join(lines)
