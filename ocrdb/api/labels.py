"""Verbs for subjects that people assign."""

import logging
import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from ocrdb.api.base import StrPath, T, Verbs
from ocrdb.exceptions import InputError, UsageError
from ocrdb.subjects.matching import Document, find_document
from ocrdb.subjects.report import LabelReport

KINDS = ("topic", "genre", "class number")


class LabelVerbs(Verbs[T]):
    def label(
        self,
        *files: StrPath | Iterable[StrPath],
        from_folders: bool = False,
        folder_level: int | None = None,
        vocabulary: StrPath | None = None,
        language: str | None = None,
        scheme: str | None = None,
        kind: str | None = None,
        split: str | None = None,
        separator: str | None = None,
        match_field: str | None = None,
        depth: int | None = None,
        subdivisions: bool = False,
    ) -> LabelReport:
        """Take labels from tables, MARC records or folders' names, and subjects from a vocabulary."""
        from ocrdb.readers.cells import split_name
        from ocrdb.readers.marc import is_marc
        from ocrdb.subjects.folders import label_from_folders
        from ocrdb.subjects.importing import LabelOptions, label_from_table, labels_table
        from ocrdb.subjects.vocabulary import store_vocabulary, vocabulary_table

        paths = [
            Path(path) for item in files for path in ([item] if isinstance(item, str | PathLike) else item)
        ]
        from_folders = from_folders or folder_level is not None
        kind = kind and re.sub("[-_]", " ", kind.lower())
        if not (paths or from_folders or vocabulary):
            raise UsageError("Give a labels file, --from-folders or --vocabulary.")
        if kind not in (None, *KINDS):
            raise UsageError(f"A kind is one of {', '.join(KINDS)}, not {kind!r}.")
        if folder_level is not None and folder_level < 1:
            raise UsageError("--folder-level counts from 1.")
        for path in (*paths, *([Path(vocabulary)] if vocabulary else [])):
            if not path.exists():
                raise InputError(path, "no such file")
            if self.path.exists() and path.samefile(self.path):  # reading it would drop the lock on it
                raise InputError(path, "is the archive itself")
        options = LabelOptions(scheme or "default", kind, split_name(split or ""), separator)

        # Everything is read first: the archive is not locked meanwhile, and a bad file changes nothing.
        catalogues = [path for path in paths if path.is_file() and is_marc(path)]
        tables = [(path, labels_table(path)) for path in paths if path not in catalogues]
        concepts = vocabulary_table(Path(vocabulary), language) if vocabulary else None
        if not (paths or from_folders):
            self.file.create_if_missing()
        report = LabelReport()
        with self.file.write() as db:
            if concepts is not None:
                report.vocabulary_subjects = store_vocabulary(db, concepts, options.scheme, kind)
            if from_folders:
                label_from_folders(db, folder_level, options, report)
            for path, table in tables:
                label_from_table(db, path, table, options, report)
        marc_options = {"match_field": match_field, "depth": depth, "subdivisions": subdivisions}
        for path in catalogues:
            self._label_from_marc(path, report, scheme=scheme, split=options.split, **marc_options)
        return report

    def _label_from_marc(self, path: Path, report: LabelReport, **options: Any) -> None:
        from ocrdb.catalog.importing import load_marc

        result = load_marc(self.file, path, **options)
        log = logging.getLogger("ocrdb")
        for problem in result.problems:
            log.warning("%s", problem)
        log.info("%s", result.summary())
        report.rows += result.records
        report.matched += result.matched
        report.unmatched += result.unmatched
        report.documents += max(result.schemes.values(), default=0)
        report.labels_added += result.labels_added
        report.labels_removed += result.labels_removed
        report.failures += result.failures

    def accept(self, document: Document, subject: str, *, scheme: str | None = None) -> str:
        """Decide that a document has a subject, which is made if it is new. Gives the subject's name."""
        from ocrdb.subjects.review import decide

        with self.file.write() as db:
            return decide(db, find_document(db, document), subject, scheme, accepted=True)

    def reject(self, document: Document, subject: str, *, scheme: str | None = None) -> str:
        """Decide that a document lacks a subject, whatever imports and models say. Gives its name."""
        from ocrdb.subjects.review import decide

        with self.file.write() as db:
            return decide(db, find_document(db, document), subject, scheme, accepted=False)

    def reject_all(self, document: Document, *, scheme: str | None = None) -> None:
        """Decide that a document has no subject of a scheme. Models then learn from it as such."""
        from ocrdb.subjects.review import decide_no_subject

        with self.file.write() as db:
            decide_no_subject(db, find_document(db, document), scheme)

    def withdraw(self, document: Document, subject: str | None, *, scheme: str | None = None) -> bool:
        """Undo the latest `accept` or `reject` of this subject, or with None the latest `reject_all`.

        Gives whether there was anything to undo.
        """
        from ocrdb.subjects.review import withdraw

        with self.file.write() as db:
            return withdraw(db, find_document(db, document), subject, scheme)

    def complete_subject(
        self, text: str, *, scheme: str | None = None, limit: int = 10
    ) -> list[dict[str, Any]]:
        """The subjects with a label or notation whose words begin as typed, those in use first."""
        from ocrdb.subjects.completion import complete

        with self.file.read() as db:
            return complete(db, text, scheme, limit)
