"""Query results in the form that templates read."""

from typing import Any

import duckdb

Record = dict[str, Any]


def records(result: duckdb.DuckDBPyConnection) -> list[Record]:
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def first_record(result: duckdb.DuckDBPyConnection) -> Record | None:
    return next(iter(records(result)), None)


def paging(total: int, size: int, wanted: int) -> tuple[int, int]:
    """The number of pages that `total` rows fill, and the page nearest to the one wanted."""
    pages = max(1, -(-total // size))
    return pages, min(max(wanted, 1), pages)
