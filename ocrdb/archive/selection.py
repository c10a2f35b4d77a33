"""Chooses documents by a user's SQL condition, alike for every command that takes --where."""

import duckdb

from ocrdb.archive.database import Database
from ocrdb.exceptions import QueryError


def select_where(db: Database, where: str) -> None:
    """Make the temporary table meeting_where(doc_id). The condition may name the catalog view's columns."""
    query = f"SELECT doc_id FROM {_view_for(db, where)} WHERE (\n{where}\n)"
    try:
        if len(db.cursor.extract_statements(query)) > 1:
            raise QueryError("--where takes one condition, not several statements.")
        db.execute(f"CREATE OR REPLACE TEMP TABLE meeting_where AS {query}")
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        raise QueryError(f"--where {where}: {str(error).partition('LINE')[0].strip()}") from None


def _view_for(db: Database, where: str) -> str:
    """The catalog view has more columns than documents, but costs more."""
    try:
        with db.cursor.cursor() as trial:  # an error would end the caller's transaction
            trial.table("documents").filter(where)
    except duckdb.Error:
        return "catalog"
    return "documents"
