"""What the review page shows."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ocrdb.api.base import UDFS, T
from ocrdb.api.retraining import RetrainingVerbs

if TYPE_CHECKING:
    from ocrdb.review.console import Answer, Limits
    from ocrdb.review.document import Document
    from ocrdb.review.leaves import Spread
    from ocrdb.review.listing import Filters, Listing
    from ocrdb.review.pictures import Size
    from ocrdb.review.reports import ErrorOverview, QualityReport


class BrowsingVerbs(RetrainingVerbs[T]):
    def browse(self, filters: "Filters", page_no: int = 1) -> "Listing":
        """A page of the documents that pass the filters, with snippets and the counts of each facet."""
        from ocrdb.review.listing import list_documents

        with self.file.read() as db:
            return list_documents(db, filters, page_no)

    def count(self, filters: "Filters") -> int:
        """How many documents pass the filters."""
        from ocrdb.review.listing import select

        with self.file.read() as db:
            return select(db, filters)

    def condition_for(self, filters: "Filters") -> str | None:
        """The filters as a `where` for export. It holds only numbers, so none of their text becomes SQL."""
        from ocrdb.review.listing import Filters, select

        if filters == Filters():
            return None
        with self.file.read() as db:
            select(db, filters)
            doc_ids = db.value("SELECT string_agg(doc_id::VARCHAR, ',') FROM listed")
        return f"doc_id IN (SELECT unnest('[{doc_ids or ''}]'::INTEGER[]))"

    def view(
        self, doc_id: int, *, scheme: str | None = None, query: str = "", page_no: int | None = None
    ) -> "tuple[Document, Spread]":
        """A document with the subjects to decide on, and a few of its pages with their marks."""
        from ocrdb.review.document import describe
        from ocrdb.review.leaves import spread_of

        with self.file.read() as db:
            document = describe(db, doc_id, scheme)
            return document, spread_of(db, document, query, page_no)

    def page_picture(self, doc_id: int, page_no: int, size: "Size" = "full") -> bytes:
        """A page as a JPEG, upright and with square pixels."""
        from ocrdb.review.pictures import page_picture, source_of

        with self.file.read() as db:
            source = source_of(db, doc_id, page_no)
        return page_picture(source, size)

    def word_picture(self, doc_id: int, page_no: int, token_no: int) -> bytes:
        """One word cut from its page, as a JPEG."""
        from ocrdb.review.pictures import box_of, source_of, word_picture

        with self.file.read() as db:
            source, box = source_of(db, doc_id, page_no), box_of(db, doc_id, page_no, token_no)
        return word_picture(source, box)

    def original(self, doc_id: int, file_no: int) -> Path:
        """The path of one of a document's files, if it is still as it was ingested."""
        from ocrdb.review.pictures import copies_of, first_intact

        with self.file.read() as db:
            copies = copies_of(db, doc_id, file_no)
        return Path(first_intact(copies).path)

    def review_progress(self, *, scheme: str | None = None) -> dict[str, Any]:
        """The scheme, and its counts of documents: all, decided, and decided since training."""
        from ocrdb.review.document import schemes
        from ocrdb.review.records import records

        with self.file.read() as db:
            known = schemes(db)
            scheme = scheme or known[0]
            return records(db.step("review/progress", scheme=scheme))[0] | {
                "scheme": scheme,
                "schemes": known,
            }

    def next_to_review(self, *, scheme: str | None = None, passed: Collection[int] = ()) -> int | None:
        """The first doc_id in the queue that is not among those passed."""
        from ocrdb.review.document import schemes

        with self.file.read() as db:
            queue = db.rows(
                "SELECT doc_id FROM review_queue(scheme := ?, size := ?) ORDER BY place",
                [scheme or schemes(db)[0], len(passed) + 1],
            )
        return next((doc_id for (doc_id,) in queue if doc_id not in passed), None)

    def quality_report(
        self,
        *,
        model: str | None = None,
        subject: str | None = None,
        order: str = "examples",
        page_no: int = 1,
    ) -> "QualityReport":
        """A model's latest evaluation, with a page of its subjects and one of them in detail."""
        from ocrdb.review.reports import quality_report

        with self.file.read() as db:
            return quality_report(db, model, subject, order, page_no)

    def error_overview(self, page_no: int = 1) -> "ErrorOverview":
        """A page of the commonest error terms with examples, the confusions and the worst pages."""
        from ocrdb.review.reports import error_overview

        with self.file.read() as db:
            return error_overview(db, page_no)

    def schema(self) -> list[dict[str, Any]]:
        """Every table, view and macro, with its description and columns."""
        from ocrdb.review.reports import schema_entries

        with self.file.read() as db:
            return schema_entries(db)

    def guarded_sql(self, query: str, limits: "Limits") -> "Answer":
        """Run one SELECT that can neither write nor read another file, within limits."""
        from ocrdb.review.console import run_query

        return run_query(self.path, query, limits, UDFS)
