"""One document as a reviewer sees it: its facts, the subjects to decide on, and why the model offers them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from ocrdb.archive.database import Database
from ocrdb.review.exceptions import NotFound
from ocrdb.review.progress import schemes
from ocrdb.review.records import Record, first_record, records

_BEST_SUBJECTS = 5
_EVIDENCE_TERMS = 10
State = Literal["accepted", "rejected", "suggested", "open"]


@dataclass
class Candidate:
    subject_id: int
    subject: str
    caption: str
    probability: float | None
    state: State
    source: str | None  # of the decision
    evidence: list[str]  # the document's terms that speak most for it


@dataclass
class Document:
    facts: Record
    scheme: str
    schemes: list[str]
    candidates: list[Candidate]
    other_labels: list[Record]  # accepted in the other schemes
    trained_on: bool
    has_no_subject: bool  # by a reviewer's decision

    @property
    def focus(self) -> int | None:
        """The subject whose evidence is shown first."""
        return self.candidates[0].subject_id if self.candidates else None


def describe(db: Database, doc_id: int, scheme: str | None) -> Document:
    facts = first_record(db.step("review/document", doc_id=doc_id))
    if not facts:
        raise NotFound(f"No document has the number {doc_id}.")
    known = schemes(db)
    scheme = scheme or known[0]
    rows = records(db.step("review/candidates", doc_id=doc_id, scheme=scheme, best=_BEST_SUBJECTS))
    own = [row for row in rows if row["scheme"] == scheme]
    evidence = _evidence(db, doc_id, [row["subject"] for row in own if row["probability"] is not None])
    has_none = db.value(
        "SELECT count(*) > 0 FROM no_subject_decisions WHERE doc_id = ? AND scheme = ?", [doc_id, scheme]
    )
    has_one = any(row["accepted"] for row in own)
    # Where each document has one subject, accepting any settles the matter.
    settled = has_none or (has_one and any(row["single_label"] for row in own))
    candidates = [
        Candidate(
            **{key: row[key] for key in ("subject_id", "subject", "caption", "probability", "source")},
            state=_state(row["accepted"], row["assigned"] and not settled),
            evidence=evidence[row["subject"]],
        )
        for row in own
    ]
    others = [row for row in rows if row["scheme"] != scheme and row["accepted"]]
    trained_on = any(row["trained_on"] for row in own)
    return Document(facts, scheme, known, candidates, others, trained_on, has_none and not has_one)


def _state(accepted: bool | None, suggested: bool) -> State:
    if accepted is None:
        return "suggested" if suggested else "open"
    return "accepted" if accepted else "rejected"


def _evidence(db: Database, doc_id: int, subjects: list[str]) -> dict[str, list[str]]:
    terms: dict[str, list[str]] = defaultdict(list)
    if subjects:
        found = db.step("review/evidence", doc_id=doc_id, subjects=subjects, most=_EVIDENCE_TERMS)
        for subject, term in found.fetchall():
            terms[subject].append(term)
    return terms
