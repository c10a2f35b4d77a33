"""Verbs that analyse OCR errors."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ocrdb.api.base import StrPath, T, Verbs

log = logging.getLogger("ocrdb")


@dataclass
class ErrorReport:
    """The archive's errors in figures. The counts are of flagged terms; the rates need transcriptions."""

    documents_analysed: int
    languages: list[str]
    error_terms: int
    misspellings: int
    run_together: int
    split: int
    garbage: int
    estimated_accuracy: float | None
    transcribed: int | None
    character_error_rate: float | None
    word_error_rate: float | None
    unordered_word_error_rate: float | None
    problems: list[str]


class MisreadingVerbs(Verbs[T]):
    def errors(
        self,
        dictionary: StrPath | Sequence[StrPath] | None = None,
        truth: StrPath | None = None,
        rebuild: bool = False,
    ) -> ErrorReport:
        """Fill error_terms, confusions and page_quality. With `truth`, measure the true errors too."""
        from ocrdb.misreadings.dictionary import read_dictionaries
        from ocrdb.misreadings.update import update_errors

        paths = [dictionary] if isinstance(dictionary, str | PathLike) else dictionary or []
        with self.file.read() as db:
            own_words = read_dictionaries(db, [Path(path).expanduser() for path in paths])
        problems = [] if truth is None else self._measure(Path(truth).expanduser())
        analysed = update_errors(self.file, own_words, rebuild)
        with self.file.read() as db:
            [figures] = db.step_table("errors/summary").to_pylist()
        return ErrorReport(documents_analysed=analysed, problems=problems, **figures)

    def _measure(self, truth: Path) -> list[str]:
        from ocrdb.misreadings.transcriptions import match_transcriptions
        from ocrdb.misreadings.truth import measure

        with self.file.read() as db:
            matches = match_transcriptions(db, truth)
        if unmatched := matches.unmatched:
            log.warning(
                "%s: no document for %d transcriptions, such as %r", truth, len(unmatched), unmatched[0]
            )
        measure(self.file, truth, matches)
        return matches.problems

    def commonest_errors(self, top: int = 10) -> T:
        """The flagged terms that occur most often."""
        return self._top(
            "SELECT term, likely_word, kind, round(probability::DOUBLE, 3) AS probability, documents, "
            "occurrences FROM error_terms WHERE probability >= 0.5 ORDER BY occurrences DESC, term",
            top,
        )

    def commonest_confusions(self, top: int = 10) -> T:
        return self._top("FROM confusions ORDER BY occurrences DESC, seen, meant", top)

    def _top(self, query: str, top: int) -> T:
        with self.file.read() as db:
            return self._fetch(db.execute(f"{query} LIMIT ?", [top]))
