"""Verbs for titles and authors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ocrdb.api.base import StrPath, T, Verbs
from ocrdb.exceptions import UsageError

TAG_SETS = ("2-tag", "2+pos")
_LONGEST_TITLE, _LONGEST_NAME, _MOST_NAMES = 5000, 500, 10_000


@dataclass
class AuthorsResult:
    """What one run of the tagger did."""

    documents: int  # tagged in this run
    changed: int  # of those, the ones whose title, abstract, affiliations or authors changed
    titles: int
    authors: int
    trained_on: int | None = None
    left_out: int | None = None  # documents beyond the most that training takes
    unaligned: list[tuple[str, str]] = field(default_factory=list)  # each row that taught nothing, and why


class AuthorVerbs(Verbs[T]):
    def authors(
        self,
        *,
        train: StrPath | None = None,
        train_confirmed: bool = False,
        tag_set: Literal["2-tag", "2+pos"] = "2-tag",
        reset: bool = False,
        retag: bool = False,
        jobs: int | None = None,
    ) -> AuthorsResult:
        """Find the title, authors, affiliations and abstract of each new or changed document.

        `train` is a table of file, title and authors to learn from first; `train_confirmed` learns from
        what reviews and catalogues have confirmed. `reset` goes back to the bundled model.
        """
        from ocrdb.authors.pipeline import tag_archive

        trains = train is not None or train_confirmed
        if tag_set not in TAG_SETS:
            raise UsageError(f"Unknown tag set {tag_set!r}: choose {' or '.join(TAG_SETS)}.")
        if tag_set != TAG_SETS[0] and not trains:
            raise UsageError("--tag-set applies to training: add --train FILE or --train-confirmed.")
        if reset and trains:
            raise UsageError("--reset discards the trained model, so it cannot be combined with training.")
        if jobs is not None and jobs < 1:
            raise UsageError("--jobs must be 1 or more.")
        figures = {}
        if reset:
            with self.file.write() as db:
                db.execute("DELETE FROM author_model")
        if trains:
            from ocrdb.authors.own_model import train_own_model

            table = None if train is None else Path(train)
            figures = vars(train_own_model(self.file, table, train_confirmed, tag_set))
        return AuthorsResult(**vars(tag_archive(self.file, retag, jobs)), **figures)

    def confirm_title(self, document: str | int, title: str | None) -> None:
        """Record a person's decision on a document's title. None withdraws it."""
        from ocrdb.authors.decisions import confirm
        from ocrdb.readers.cells import tidy
        from ocrdb.subjects.matching import find_document

        if title is not None and not 0 < len(title := tidy(title)) <= _LONGEST_TITLE:
            raise UsageError(f"A title has 1 to {_LONGEST_TITLE:,} characters.")
        with self.file.write() as db:
            confirm(db, "review", {find_document(db, document): title}, {})

    def confirm_authors(self, document: str | int, names: Sequence[str] | None) -> None:
        """Record a person's decision on a document's authors: [] for none. None withdraws it."""
        from ocrdb.authors.decisions import confirm
        from ocrdb.readers.cells import tidy
        from ocrdb.subjects.matching import find_document

        if names is not None:
            names = [name for name in map(tidy, [names] if isinstance(names, str) else names) if name]
            if len(names) > _MOST_NAMES or any(len(name) > _LONGEST_NAME for name in names):
                raise UsageError(
                    f"Give at most {_MOST_NAMES:,} names, of at most {_LONGEST_NAME} characters each."
                )
        with self.file.write() as db:
            confirm(db, "review", {}, {find_document(db, document): names})
