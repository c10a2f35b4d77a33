"""Verbs that add and remove documents."""

from pathlib import Path

from ocrdb.api.base import StrPath, T, Verbs
from ocrdb.ingest.report import IngestReport


class IngestVerbs(Verbs[T]):
    def ingest(self, *paths: StrPath, split: str | None = None, scheme: str = "default") -> IngestReport:
        """Read tables of texts into the archive, which is created if need be."""
        from ocrdb.ingest.tables import ingest_table

        self.file.create_if_missing()
        report = IngestReport()
        for path in paths:
            ingest_table(self.file, Path(path), split, scheme, report)
        return report
