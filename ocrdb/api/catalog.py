"""Verbs that give catalogue records."""

from datetime import date
from pathlib import Path

from ocrdb.api.base import StrPath, T, Verbs
from ocrdb.catalog.report import ExportReport


class CatalogVerbs(Verbs[T]):
    def export(
        self,
        output: StrPath,
        format: str | None = None,
        *,
        where: str | None = None,
        min_confidence: float = 0.8,
        since: str | date | None = None,
        base_url: str | None = None,
        names_in_700: bool = False,
        collection: str | None = None,
    ) -> ExportReport:
        """Write a record for each document, in `format` or else the one that the extension names.

        `where` is a SQL condition on the catalog view. A time in `since` is UTC unless it has a zone.
        """
        from ocrdb.catalog.entries import RecordOptions
        from ocrdb.catalog.exporting import export

        options = RecordOptions(min_confidence, base_url, names_in_700, collection)
        return export(self.file, Path(output).expanduser(), format, options, where, since)
