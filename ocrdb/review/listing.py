"""The documents that match a query and facets, a page of them at a time."""

from dataclasses import asdict, dataclass

from ocrdb.archive.database import Database
from ocrdb.review.marks import marked_snippet, unspaced_terms
from ocrdb.review.meanwhile import meanwhile
from ocrdb.review.people import known_people
from ocrdb.review.records import Record, paging, records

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
    by_name: bool  # no text has the query, so names and titles were searched


def list_documents(db: Database, filters: Filters, page_no: int) -> Listing:
    total, by_name = select(db, filters)
    pages, page_no = paging(total, PAGE_SIZE, page_no)
    with meanwhile(db, _facets, filters, db.table("SELECT doc_id FROM listed")) as facets:
        cards = _cards(db, "" if by_name else filters.query, page_no) if total else []
    return Listing(total, page_no, pages, cards, facets.result(), by_name)


def select(db: Database, filters: Filters) -> tuple[int, bool]:
    """Fill the temporary table `listed`. Gives its size, and whether the query was taken for a name."""
    wanted = asdict(filters)
    [(matches,)] = db.step("review/list_matches" if filters.query else "review/list_all", **wanted).fetchall()
    if by_name := bool(filters.query and not matches):
        db.step("review/list_by_name", **wanted)
    db.execute("CREATE OR REPLACE TEMP TABLE listed AS SELECT doc_id, score, misread FROM matches")
    for facet in ("subject", "folder", "quality"):
        if wanted[facet]:
            db.step(f"review/keep_{facet}", **wanted)
    if filters.author:
        with db.arrow(people=known_people(db)):
            db.step("review/keep_author", **wanted)
    return db.value("SELECT count(*) FROM listed"), by_name


def neighbour(db: Database, filters: Filters, doc_id: int, step: int) -> tuple[int | None, int]:
    """The listed document one step on (1) or back (-1), if any, and the list's page where this one stands."""
    select(db, filters)
    [(before, is_listed)] = db.step("review/places", doc_id=doc_id).fetchall()
    place = before + is_listed if step > 0 else before - 1
    found = None
    if step and place >= 0:
        db.step("review/choose_cards", size=1, skip=place)
        found = db.value("SELECT doc_id FROM shown")
    return found, before // PAGE_SIZE + 1


def condition_for(db: Database, filters: Filters) -> str | None:
    """The filters as a `where` for export. It holds only numbers, so none of their text becomes SQL."""
    if filters == Filters():
        return None
    select(db, filters)
    doc_ids = db.value("SELECT string_agg(doc_id::VARCHAR, ',') FROM listed")
    return f"doc_id IN (SELECT unnest('[{doc_ids or ''}]'::INTEGER[]))"


def _facets(db: Database, filters: Filters, listed: object) -> dict[str, list[Record]]:
    facets: dict[str, list[Record]] = {"subject": [], "author": [], "folder": [], "quality": []}
    prefix = f"{filters.folder}/" if filters.folder else ""
    with db.arrow(listed=listed, people=known_people(db)):
        for row in records(db.step("review/facets", **asdict(filters), prefix=prefix, most=_FACET_VALUES)):
            facets[row["facet"]].append(row)
    return facets


def _cards(db: Database, query: str, page_no: int) -> list[Record]:
    db.step("review/choose_cards", size=PAGE_SIZE, skip=(page_no - 1) * PAGE_SIZE)
    db.step("review/hit_snippets" if query else "review/opening_snippets", query=query)
    cards = records(db.step("review/cards", doc_ids=db.value("SELECT list(doc_id) FROM shown")))
    parts = unspaced_terms(db, query)
    return [
        card | {"snippet": marked_snippet(card["snippet"] or "", card["matched"] or [], parts)}
        for card in cards
    ]
