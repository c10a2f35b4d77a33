"""Removes documents, leaving a trace for the catalogues that have seen them."""

from collections.abc import Sequence

from ocrdb.archive.database import Database
from ocrdb.archive.schema import tables_with
from ocrdb.archive.selection import select_where
from ocrdb.exceptions import UsageError
from ocrdb.subjects.matching import find_document


def remove_documents(db: Database, documents: Sequence[str | int], where: str | None) -> int:
    if not documents and not where:
        raise UsageError("Name the documents to remove, or give --where.")
    named = [find_document(db, document) for document in documents]
    db.execute("CREATE OR REPLACE TEMP TABLE leaving AS SELECT unnest(?::INTEGER[]) AS doc_id", [named])
    if where:
        select_where(db, where)
        db.execute("INSERT INTO leaving FROM meeting_where")
    count: int = db.step("documents/leave_trace").fetchall()[0][0]
    for table in tables_with(db, "doc_id"):
        db.execute(f"DELETE FROM {table} WHERE doc_id IN (FROM leaving)")
    return count
