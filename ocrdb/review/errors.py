"""The figures behind the page on OCR errors."""

from dataclasses import dataclass

from ocrdb.archive.database import Database
from ocrdb.review.records import Record, paging, records

_TERMS_A_PAGE, _CROPS, _CONFUSIONS, _WORST_PAGES = 15, 3, 20, 16


@dataclass
class ErrorOverview:
    totals: Record
    terms: list[Record]
    page_no: int
    pages: int
    confusions: list[Record]
    worst_pages: list[Record]


def error_overview(db: Database, page_no: int) -> ErrorOverview:
    [totals] = records(db.step("review/error_totals"))
    pages, page_no = paging(totals["error_terms"], _TERMS_A_PAGE, page_no)
    terms = records(db.step("review/error_terms", size=_TERMS_A_PAGE, skip=(page_no - 1) * _TERMS_A_PAGE))
    examples = _examples(db, [row["term"] for row in terms]) if terms else {}
    return ErrorOverview(
        totals,
        [row | {"examples": examples.get(row["term"], [])} for row in terms],
        page_no,
        pages,
        records(db.execute("FROM confusions ORDER BY occurrences DESC, meant, seen LIMIT ?", [_CONFUSIONS])),
        records(db.step("review/worst_pages", most=_WORST_PAGES)),
    )


def _examples(db: Database, terms: list[str]) -> dict[str, list[Record]]:
    doc_ids = [doc_id for (doc_id,) in db.step("review/error_documents", terms=terms, most=_CROPS).fetchall()]
    if not doc_ids:
        return {}
    return dict(db.step("review/error_examples", terms=terms, doc_ids=doc_ids, most=_CROPS).fetchall())
