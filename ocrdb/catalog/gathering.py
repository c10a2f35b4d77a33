"""Gathers documents' entries from the archive, and withholds the guesses that are not sure enough."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Any

import pyarrow as pa

from ocrdb.archive.database import Database
from ocrdb.catalog.entries import Entry, Statement
from ocrdb.catalog.people import Person
from ocrdb.catalog.provenance import CLASSIFIER, TAGGER, Provenance
from ocrdb.catalog.subject_fields import Subject
from ocrdb.readers.arrays import integers


class Gatherer:
    """`with_records` fetches imported records, and `all_facts` also the facts that were taken from them."""

    def __init__(self, min_confidence: float, *, with_records: bool, all_facts: bool) -> None:
        self.min_confidence = min_confidence
        self.with_records, self.all_facts = with_records, all_facts
        self.withheld: Counter[str] = Counter()
        self._subjects: dict[int, Subject] = {}

    def gather(self, db: Database, doc_ids: Sequence[int]) -> list[Entry]:
        """The entries of these documents, which are in ascending order."""
        if not doc_ids:
            return []
        bounds = {"first": doc_ids[0], "last": doc_ids[-1]}
        with db.arrow(chosen=_ids("doc_id", doc_ids)):
            rows = db.step("catalog/entry_documents", with_records=self.with_records, **bounds).fetchall()
            subjects = db.step("catalog/entry_subjects", all=self.all_facts, **bounds).fetchall()
            authors = db.step("catalog/entry_authors", all=self.all_facts, **bounds).fetchall()
        entries = {row[0]: self._entry(row) for row in rows}
        self._add_subjects(db, entries, subjects)
        for doc_id, name, family, given, confidence in authors:
            entry = entries[doc_id]
            if self._is_sure(confidence, "names"):
                entry.authors.append((Person(name, family, given), _by_tagger(entry, confidence)))
        return list(entries.values())

    def _entry(self, row: tuple[Any, ...]) -> Entry:
        entry = Entry(*row[:12])
        models, entry.tagger, entry.tagged_on, authors_reviewed = row[12:16]
        title, abstract = row[16:19], row[19:22]
        entry.redone = (
            *(f"{CLASSIFIER} {model} (" for model in models or ()),
            *[TAGGER] * bool(entry.tagger),
        )
        entry.title = self._statement(entry, "titles", *title)
        entry.abstract = self._statement(entry, "abstracts", *abstract)
        if authors_reviewed or "review" in (title[1], abstract[1]):
            reviewed = {
                "authors": authors_reviewed,
                "title": title[1] == "review",
                "abstract": abstract[1] == "review",
            }
            entry.reviewed = frozenset(part for part, is_reviewed in reviewed.items() if is_reviewed)
        return entry

    def _statement(
        self, entry: Entry, kind: str, text: str | None, source: str, confidence: float | None
    ) -> Statement | None:
        doubt = (confidence or 0) if source == "tagger" else None
        return Statement(text, _by_tagger(entry, doubt)) if text and self._is_sure(doubt, kind) else None

    def _add_subjects(self, db: Database, entries: dict[int, Entry], rows: list[tuple[Any, ...]]) -> None:
        if unknown := {row[1] for row in rows} - self._subjects.keys():
            with db.arrow(wanted=_ids("subject_id", list(unknown))):
                self._subjects |= {
                    row[0]: Subject(*row[1:]) for row in db.step("catalog/subject_details").fetchall()
                }
        processes: dict[str, tuple[str, date]] = {
            model: (f"{CLASSIFIER} {model} ({method})", trained_at.date())
            for model, method, trained_at in db.rows("SELECT model, method, trained_at FROM models")
        }
        for doc_id, subject_id, accepted, model, probability in rows:
            entry, subject = entries[doc_id], self._subjects[subject_id]
            if not accepted:
                entry.rejected.append(subject)
            elif model is None:
                entry.subjects.append((subject, None))
            elif self._is_sure(probability, "subjects"):
                process, day = processes[model]
                entry.subjects.append((subject, Provenance(process, probability, day)))

    def _is_sure(self, confidence: float | None, kind: str) -> bool:
        """A confidence of None is a person's word."""
        if confidence is None or confidence >= self.min_confidence:
            return True
        self.withheld[kind] += 1
        return False


def _by_tagger(entry: Entry, confidence: float | None) -> Provenance | None:
    if confidence is None:
        return None
    process = f"{TAGGER} {entry.tagger} (crf)" if entry.tagger else TAGGER
    return Provenance(process, confidence, entry.tagged_on or entry.changed_at.date())


def _ids(name: str, ids: Sequence[int]) -> pa.Table:
    return pa.Table.from_arrays([integers(ids)], [name])
