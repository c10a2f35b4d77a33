"""Runs part of a page's queries on another core. DuckDB plans on one, and scans a small table on one."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from ocrdb.archive.database import Database

Result = TypeVar("Result")


@contextmanager
def meanwhile(db: Database, work: Callable[..., Result], *arguments: Any) -> Iterator[Future[Result]]:
    """Run `work(db, *arguments)` during the block. Its `db` has no UDFs, and its own temporary tables."""
    with db.cursor.cursor() as cursor, ThreadPoolExecutor(1) as pool:
        cursor.execute("SET enable_progress_bar = false")
        yield pool.submit(work, Database(cursor, lambda _: None), *arguments)
