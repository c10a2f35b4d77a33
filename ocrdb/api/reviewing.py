"""A reviewer's actions: several decisions stored as one, and undone as one."""

import json
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, cast

from ocrdb.api.base import T, Verbs
from ocrdb.archive.database import Database
from ocrdb.exceptions import UsageError
from ocrdb.review.progress import usual_scheme
from ocrdb.review.records import first_record
from ocrdb.subjects.matching import find_document

if TYPE_CHECKING:
    from ocrdb.api import Archive


class ReviewVerbs(Verbs[T]):
    @property
    def _archive(self) -> "Archive[T]":
        return cast("Archive[T]", self)

    def next_to_review(self, *, scheme: str | None = None, passed: Collection[int] = ()) -> int | None:
        """The first doc_id in the queue that is not among those passed."""
        with self.file.read() as db:
            queue = db.rows(
                "SELECT doc_id FROM review_queue(scheme := ?, size := ?) ORDER BY place",
                [scheme or usual_scheme(db), len(passed) + 1],
            )
        return next((doc_id for (doc_id,) in queue if doc_id not in passed), None)

    def decide(
        self,
        document: str | int,
        *,
        accept: Sequence[str] = (),
        reject: Sequence[str] = (),
        no_subject: bool = False,
        title: str | None = None,
        authors: Sequence[str] | None = None,
        scheme: str | None = None,
        from_queue: bool = False,
        reviewer: str = "",
    ) -> str:
        """Store decisions on one document as one action that `undo` takes back. Gives it in words.

        With `from_queue`, a document of the random sample joins the test split; any other is never scored.
        """
        archive = self._archive
        accept, reject = ([names] if isinstance(names, str) else names for names in (accept, reject))
        with self.file.write() as db:
            doc_id, scheme = find_document(db, document), scheme or usual_scheme(db)
            is_first = db.step("review/is_undecided", doc_id=doc_id, scheme=scheme).fetchall()[0][0]
            if no_subject:
                archive.reject_all(doc_id, scheme=scheme)
            rejected = [archive.reject(doc_id, subject, scheme=scheme) for subject in reject]
            accepted = [archive.accept(doc_id, subject, scheme=scheme) for subject in accept]
            subjects = [None] * no_subject + [*rejected, *accepted]
            if from_queue := from_queue and is_first and bool(subjects):
                archive.mark_reviewed(doc_id)
            [(earlier_title, earlier_authors)] = db.step("review/earlier_values", doc_id=doc_id).fetchall()
            earlier = {}
            if title is not None:
                archive.confirm_title(doc_id, title)
                earlier["title"] = earlier_title
            if authors is not None:
                archive.confirm_authors(doc_id, authors)
                earlier["authors"] = earlier_authors
            summary = "; ".join(
                ["no subject"] * no_subject
                + [
                    f"{verb} {_captions(db, names)}"
                    for verb, names in [("accepted", accepted), ("rejected", rejected)]
                    if names
                ]
                + [f"set the {field}" for field in earlier]
            )
            if not summary:
                raise UsageError("There is nothing to decide: give a subject, a title or authors.")
            action = {
                "summary": summary,
                "subjects": subjects,
                "earlier": json.dumps(earlier),
                "from_queue": from_queue,
            }
            db.step("review/remember_action", doc_id=doc_id, reviewer=reviewer, scheme=scheme, **action)
        return summary

    def last_action(self, *, reviewer: str = "") -> dict[str, Any] | None:
        """What `undo` would take back: its doc_id, name, scheme and summary."""
        with self.file.read() as db:
            return first_record(db.step("review/last_action", reviewer=reviewer))

    def undo(self, *, reviewer: str = "") -> dict[str, Any] | None:
        """Take back the reviewer's latest `decide`, and give it; None where nothing is left to undo."""
        archive = self._archive
        with self.file.write() as db:
            if action := self.last_action(reviewer=reviewer):
                doc_id, earlier = action["doc_id"], json.loads(action["earlier"])
                for subject in reversed(action["subjects"]):
                    archive.withdraw(doc_id, subject, scheme=action["scheme"])
                if "title" in earlier:
                    archive.confirm_title(doc_id, earlier["title"])
                if "authors" in earlier:
                    archive.confirm_authors(doc_id, earlier["authors"])
                if action["from_queue"]:
                    archive.unmark_reviewed(doc_id)
                db.execute("DELETE FROM review_actions WHERE action_no = ?", [action["action_no"]])
            return action


def _captions(db: Database, subjects: list[str]) -> str:
    query = (
        "SELECT string_agg(subject_caption(s), ', ' ORDER BY subject) FROM subjects AS s WHERE subject IN ?"
    )
    return str(db.value(query, [subjects]))
