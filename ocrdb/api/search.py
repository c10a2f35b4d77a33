"""Verbs that find documents."""

import duckdb

from ocrdb.api.base import T, Verbs
from ocrdb.archive.selection import select_where
from ocrdb.exceptions import QueryError, UsageError


class SearchVerbs(Verbs[T]):
    def search(
        self,
        query: str,
        *,
        top: int = 20,
        skip: int = 0,
        where: str | None = None,
        exact: bool = False,
        any_word: bool = False,
    ) -> T:
        """The best documents for a query, each with a page, a snippet and boxes.

        `where` is a SQL condition on the catalog view, and `exact` leaves misreadings out.
        """
        if top < 1 or skip < 0:
            raise UsageError("top must be 1 or more, and skip 0 or more.")
        with self.file.read() as db:
            among = "NULL"
            if where:
                select_where(db, where)
                among = "(SELECT coalesce(list(doc_id), []) FROM meeting_where)"
            try:
                found = db.execute(
                    f"FROM search(?, top := ?, skip := ?, among := {among}, misreadings := ?, any_word := ?)",
                    [query, top, skip, not exact, any_word],
                )
                return self._fetch(found)
            except (duckdb.ProgrammingError, duckdb.DataError) as error:
                raise QueryError(str(error)) from None

    def similar(self, document: str | int, *, top: int = 10) -> T:
        """The documents most like one, given by name or doc_id. Second scans of it are marked."""
        from ocrdb.subjects.matching import find_document

        if top < 1:
            raise UsageError("top must be 1 or more.")
        with self.file.read() as db:
            doc_id = find_document(db, document)
            return self._fetch(db.execute("FROM similar_documents(?, top := ?)", [doc_id, top]))
