"""The documents that match a query and facets, a page of them at a time."""

from dataclasses import asdict, dataclass

from ocrdb.archive.database import Database
from ocrdb.review.people import known_people
from ocrdb.review.records import Pieces, Record, paging, records

PAGE_SIZE = 24
_FACET_VALUES = 40


@dataclass(frozen=True)
class Filters:
    """An empty filter passes every document."""

    query: str = ""
    subject: str = ""
    author: str = ""
    folder: str = ""
    quality: str = ""  # good, fair, poor or unknown


@dataclass
class Listing:
    total: int
    page_no: int
    pages: int
    documents: list[Record]
    facets: dict[str, list[Record]]


def select(db: Database, filters: Filters) -> int:
    """Fill the temporary table `listed`, and give its size."""
    wanted = asdict(filters)
    db.step("review/list_matches" if filters.query else "review/list_all", **wanted)
    with db.arrow(known_people=known_people(db)):
        db.step("review/narrow", **wanted)
        if filters.author:
            person = db.value("SELECT person FROM known_people WHERE name = ?", [filters.author])
            db.step("review/keep_author", author=person or filters.author)
    if filters.subject:
        db.step("review/keep_subject", **wanted)
    return int(db.value("SELECT count(*) FROM listed"))


def list_documents(db: Database, filters: Filters, page_no: int) -> Listing:
    total = select(db, filters)
    pages, page_no = paging(total, PAGE_SIZE, page_no)
    facets: dict[str, list[Record]] = {"subject": [], "author": [], "folder": [], "quality": []}
    prefix = f"{filters.folder}/" if filters.folder else ""
    for row in records(db.step("review/facets", **asdict(filters), prefix=prefix, most=_FACET_VALUES)):
        facets[row["facet"]].append(row)
    return Listing(total, page_no, pages, _cards(db, filters.query, page_no) if total else [], facets)


def _cards(db: Database, query: str, page_no: int) -> list[Record]:
    db.step("review/choose_cards", size=PAGE_SIZE, skip=(page_no - 1) * PAGE_SIZE)
    db.step("review/hit_snippets" if query else "review/opening_snippets", query=query)
    cards = records(db.step("review/cards", doc_ids=db.value("SELECT list(doc_id) FROM shown")))
    return [card | {"snippet": _marked(card["snippet"] or "", card["matched"] or [])} for card in cards]


def _marked(snippet: str, matched: list[str]) -> Pieces:
    hits = set(matched)
    return [piece for word in snippet.split() for piece in [(word, "hit" if word in hits else ""), (" ", "")]]
