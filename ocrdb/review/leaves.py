"""A document's pages, with search hits, evidence, title and authors placed on the image and in the text."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ocrdb.archive.database import Database
from ocrdb.page import Box, box_around
from ocrdb.review.document import Document, describe
from ocrdb.review.exceptions import NotFound
from ocrdb.review.geometry import Geometry
from ocrdb.review.marks import Finding, Run, runs_of, unspaced_terms
from ocrdb.review.meanwhile import meanwhile
from ocrdb.review.pictures import copies_of, first_intact
from ocrdb.review.records import Record, paging, records

PAGES_AT_ONCE = 5
MOST_CHARACTERS = 100_000  # of one page's text
_WORD = re.compile(r"([^\t\n\f\r ]+)")  # DuckDB's \S+, by which words are numbered
Place = tuple[int, int]  # page_no, token_no
Findings = dict[Place, list[Finding]]


class Mark(NamedTuple):
    kind: str  # hit, evidence, title or author
    box: Box  # in shares of the upright picture
    text: str
    subject_ids: tuple[int, ...] = ()


@dataclass
class Leaf:
    page_no: int
    status: str
    reason: str | None
    picture: str | None  # None where there is no image to show
    geometry: Geometry
    is_cut: bool
    marks: list[Mark] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)

    def mark(self, kind: str, box: Box, text: str, subject_ids: tuple[int, ...] = ()) -> None:
        if placed := self.geometry.place(box):
            self.marks.append(Mark(kind, placed, text, subject_ids))


@dataclass
class Spread:
    """The few pages that are shown together."""

    leaves: list[Leaf]
    hit_pages: list[int]  # of the whole document
    originals: dict[int, str]  # the path of each file_no that can be served
    faults: list[str]  # why the others cannot


def open_document(
    db: Database, doc_id: int, scheme: str | None, query: str, page_no: int | None, turns: int
) -> tuple[Document, Spread]:
    """A document and its pages around `page_no`; with none given, around the first hit."""
    with meanwhile(db, _hits, doc_id, query) as hits:
        document = describe(db, doc_id, scheme)
    return document, _spread(db, document, hits.result(), page_no, turns)


def _spread(db: Database, document: Document, findings: Findings, page_no: int | None, turns: int) -> Spread:
    doc_id = document.facts["doc_id"]
    spread = Spread([], sorted({page for page, _ in findings}), {}, [])
    wanted = page_no or min(spread.hit_pages, default=1)
    last = (
        PAGES_AT_ONCE * paging(document.facts["pages"], PAGES_AT_ONCE, (wanted - 1) // PAGES_AT_ONCE + 1)[1]
    )
    window = {
        "doc_id": doc_id,
        "first": last - PAGES_AT_ONCE + 1,
        "last": last,
        "characters": MOST_CHARACTERS,
    }
    _add_evidence(db, document, window, findings)

    pages = records(db.step("review/leaves", **window))
    for file_no in sorted({page["file_no"] for page in pages} - {None}):
        try:
            spread.originals[file_no] = first_intact(copies_of(db, doc_id, file_no)).path
        except NotFound as fault:
            spread.faults.append(str(fault))
    boxes = {row[:2]: row[2:] for row in db.step("review/word_boxes", **window).fetchall()}
    tagged = db.step("review/tagged_boxes", doc_id=doc_id).fetchall()
    for page in pages:
        geometry = Geometry(*(page[name] for name in Geometry._fields)).turned(turns)
        picture = page["picture"] if page["file_no"] in spread.originals else None
        leaf = Leaf(page["page_no"], page["status"], page["reason"], picture, geometry, page["is_cut"])
        for kind, text, tagged_page, *box in tagged:
            if tagged_page == leaf.page_no:
                leaf.mark(kind, tuple(box), text)
        _mark_words(leaf, page["text"], findings, boxes)
        spread.leaves.append(leaf)
    return spread


def _hits(db: Database, doc_id: int, query: str) -> Findings:
    hit = Finding(None, unspaced_terms(db, query))
    places = db.rows("SELECT page_no, token_no FROM document_hits(?, ?)", [query, doc_id]) if query else []
    return defaultdict(list, {place: [hit] for place in places})


def _add_evidence(db: Database, document: Document, window: Record, findings: Findings) -> None:
    subjects_of: dict[str, list[int]] = defaultdict(list)
    for candidate in document.candidates:
        for term in candidate.evidence:
            subjects_of[term].append(candidate.subject_id)
    if subjects_of:
        unspaced = set(unspaced_terms(db, " ".join(subjects_of)))
        for page_no, token_no, term in db.step(
            "review/term_places", **window, terms=list(subjects_of)
        ).fetchall():
            findings[page_no, token_no] += [Finding(each, unspaced & {term}) for each in subjects_of[term]]


def _mark_words(
    leaf: Leaf,
    text: str,
    findings: Findings,
    boxes: dict[Place, tuple[Box, list[Box] | None]],
) -> None:
    pieces = _WORD.split(text)  # gaps and words by turns
    words = ["", *pieces[1::2], ""]
    done = 0
    for token_no in sorted(
        token for page, token in findings if page == leaf.page_no and token < len(words) - 1
    ):
        place, (before, word, after) = (leaf.page_no, token_no), words[token_no - 1 : token_no + 2]
        leaf.runs.append(Run("".join(pieces[done : 2 * token_no - 1])))
        done, start = 2 * token_no, 0
        for run in runs_of(word, findings[place], before[-1:], after[:1]):
            leaf.runs.append(run)
            if place in boxes:
                box, char_boxes = boxes[place]
                if char_boxes and len(char_boxes) == len(word):
                    box = box_around(char_boxes[start : start + len(run.text)])
                if run.subject_ids:
                    leaf.mark("evidence", box, run.text, run.subject_ids)
                if run.is_hit:
                    leaf.mark("hit", box, run.text)
            start += len(run.text)
    leaf.runs.append(Run("".join(pieces[done:])))
