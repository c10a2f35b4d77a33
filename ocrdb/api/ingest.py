"""Verbs that add and remove documents."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

from ocrdb.api.base import StrPath, T, Verbs
from ocrdb.archive.file import ArchiveFile

if TYPE_CHECKING:
    from ocrdb.ingest.merging import MergeReport
    from ocrdb.ingest.relocation import Relocation
    from ocrdb.ingest.report import IngestReport


def each_path(given: Iterable[StrPath | Iterable[StrPath]]) -> list[StrPath]:
    """Paths may come one by one, or as lists."""
    return [path for item in given for path in ([item] if isinstance(item, str | PathLike) else item)]


class IngestVerbs(Verbs[T]):
    def ingest(self, *paths: StrPath | Iterable[StrPath], **options: Any) -> "IngestReport":
        """Read folders and files into the archive, which is created if need be.

        The options are the command's: lang, engine, force_ocr, max_pages, time_limit, jobs, scheduler,
        split, folder_documents, scheme, match_field, depth and subdivisions. A file or page that fails
        raises nothing: it is named in the report's `problems`.
        """
        from ocrdb.ingest.discovery import absolute
        from ocrdb.ingest.options import IngestOptions
        from ocrdb.ingest.run import ingest

        return ingest(self.file, [absolute(path) for path in each_path(paths)], IngestOptions(**options))

    def remove(self, *documents: str | int, where: str | None = None) -> int:
        """Remove the named documents, and those that meet a SQL condition on `documents`. Gives their number.

        Their text, labels and predictions go too. The original files are not touched.
        """
        from ocrdb.ingest.removal import remove_documents

        with self.file.write() as db:
            return remove_documents(db, documents, where)

    def relocate(self, folder: StrPath) -> "Relocation":
        """Find originals that have moved to somewhere below this folder."""
        from ocrdb.ingest.discovery import absolute
        from ocrdb.ingest.relocation import relocate

        return relocate(self.file, absolute(folder))

    def merge(self, *others: StrPath | Iterable[StrPath]) -> "MergeReport":
        """Add other archives' documents, labels and records. Those archives are only read."""
        from ocrdb.ingest.merging import merge

        return merge(self.file, [ArchiveFile(other) for other in each_path(others)])
