"""A document's pages, with search hits, evidence, title and authors placed on the image and in the text."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ocrdb.archive.database import Database
from ocrdb.page import Box
from ocrdb.review.document import Document
from ocrdb.review.exceptions import NotFound
from ocrdb.review.geometry import Geometry
from ocrdb.review.pictures import copies_of, first_intact
from ocrdb.review.records import Record, paging, records

PAGES_AT_ONCE = 5
MOST_CHARACTERS = 100_000  # of one page's text
_WORD = re.compile(r"([^\t\n\f\r ]+)")  # DuckDB's \S+, by which words are numbered


class Mark(NamedTuple):
    kind: str  # hit, evidence, title or author
    box: Box  # in shares of the upright picture
    text: str
    subject_ids: tuple[int, ...] = ()


class Run(NamedTuple):
    """A stretch of a page's text that is marked alike."""

    text: str
    is_hit: bool = False
    subject_ids: tuple[int, ...] = ()


@dataclass
class Leaf:
    page_no: int
    status: str
    reason: str | None
    picture: str | None  # None where there is no image to show
    tallness: float
    is_cut: bool
    marks: list[Mark] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)


@dataclass
class Spread:
    """The few pages that are shown together."""

    leaves: list[Leaf]
    hit_pages: list[int]  # of the whole document
    originals: dict[int, str]  # the path of each file_no that can be served
    faults: list[str]  # why the others cannot


def spread_of(db: Database, document: Document, query: str, page_no: int | None) -> Spread:
    """The pages around `page_no`; with none given, around the first hit."""
    doc_id = document.facts["doc_id"]
    hits = set(db.rows("SELECT page_no, token_no FROM document_hits(?, ?)", [query, doc_id]) if query else ())
    hit_pages = sorted({page for page, _ in hits})
    wanted = page_no or min(hit_pages, default=1)
    _, spread_no = paging(document.facts["pages"], PAGES_AT_ONCE, (wanted - 1) // PAGES_AT_ONCE + 1)
    last = spread_no * PAGES_AT_ONCE
    window = {
        "doc_id": doc_id,
        "first": last - PAGES_AT_ONCE + 1,
        "last": last,
        "characters": MOST_CHARACTERS,
    }

    pages = records(db.step("review/leaves", **window))
    spread = Spread([], hit_pages, {}, [])
    for file_no in sorted({page["file_no"] for page in pages} - {None}):
        try:
            spread.originals[file_no] = first_intact(copies_of(db, doc_id, file_no)).path
        except NotFound as fault:
            spread.faults.append(str(fault))
    evidence = _evidence_places(db, document, window)
    boxes = {(row[0], row[1]): row[2:] for row in db.step("review/word_boxes", **window).fetchall()}
    tagged = db.step("review/tagged_boxes", doc_id=doc_id).fetchall()
    for page in pages:
        geometry = Geometry(*(page[name] for name in Geometry._fields))
        picture = page["picture"] if page["file_no"] in spread.originals else None
        leaf = Leaf(
            page["page_no"], page["status"], page["reason"], picture, geometry.tallness, page["is_cut"]
        )
        for kind, text, tagged_page, *box in tagged:
            if tagged_page == leaf.page_no and (placed := geometry.place(tuple(box))):
                leaf.marks.append(Mark(kind, placed, text))
        _mark_words(leaf, page["text"], geometry, hits, evidence, boxes)
        spread.leaves.append(leaf)
    return spread


Place = tuple[int, int]  # page_no, token_no


def _evidence_places(db: Database, document: Document, window: Record) -> dict[Place, set[int]]:
    subjects_of: dict[str, set[int]] = defaultdict(set)
    for candidate in document.candidates:
        for term in candidate.evidence:
            subjects_of[term].add(candidate.subject_id)
    places: dict[Place, set[int]] = defaultdict(set)
    if subjects_of:
        for page_no, token_no, term in db.step(
            "review/term_places", **window, terms=list(subjects_of)
        ).fetchall():
            places[page_no, token_no] |= subjects_of[term]
    return places


def _mark_words(
    leaf: Leaf,
    text: str,
    geometry: Geometry,
    hits: set[Place],
    evidence: dict[Place, set[int]],
    boxes: dict[Place, Box],
) -> None:
    parts = _WORD.split(text)  # gaps and words by turns
    done = 0
    for place in sorted(place for place in {*hits, *evidence} if place[0] == leaf.page_no):
        index = 2 * place[1] - 1
        if index >= len(parts):
            break
        word = Run(parts[index], place in hits, tuple(sorted(evidence.get(place, ()))))
        leaf.runs += [Run("".join(parts[done:index])), word]
        done = index + 1
        if place in boxes and (placed := geometry.place(boxes[place])):
            if word.subject_ids:
                leaf.marks.append(Mark("evidence", placed, word.text, word.subject_ids))
            if word.is_hit:
                leaf.marks.append(Mark("hit", placed, word.text))
    leaf.runs.append(Run("".join(parts[done:])))
