"""An open archive, as the domain packages see it: queries, named steps and Arrow tables."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

if TYPE_CHECKING:
    import pyarrow as pa

Parameters = Sequence[Any] | Mapping[str, Any]
step_log = logging.getLogger("ocrdb.sql")


def quote_text(text: str) -> str:
    """A string literal, for the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def quote_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@cache
def step_text(name: str) -> str:
    return files("ocrdb.sql").joinpath("steps", *f"{name}.sql".split("/")).read_text("utf-8")


class _Stream:
    """Hides an Arrow table's type from DuckDB, which would import pandas to scan it."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.__arrow_c_stream__(requested_schema)


class Database:
    """One thread's cursor. Its temporary tables last until its `with` block ends."""

    def __init__(self, cursor: duckdb.DuckDBPyConnection, provide_udfs: Callable[[str], None]) -> None:
        self.cursor = cursor
        self._provide_udfs = provide_udfs

    def execute(self, sql: str, parameters: Parameters | None = None) -> duckdb.DuckDBPyConnection:
        self._provide_udfs(sql)
        return self.cursor.execute(sql, parameters)

    def rows(self, sql: str, parameters: Parameters | None = None) -> list[tuple[Any, ...]]:
        return self.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Parameters | None = None) -> Any:
        """The first column of the first row, or None where there are no rows."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def table(self, sql: str, parameters: Parameters | None = None) -> "pa.Table":
        """A query's rows as an Arrow table."""
        self._provide_udfs(sql)
        return self.cursor.sql(sql, params=parameters or None).to_arrow_table()

    def step(self, name: str, /, **parameters: Any) -> duckdb.DuckDBPyConnection:
        """Run sql/steps/NAME.sql. The rows of its last statement can then be fetched."""
        return self.cursor.execute(*self._run_to_last(name, parameters))

    def step_table(self, name: str, /, **parameters: Any) -> "pa.Table":
        """Run a step, and give the rows of its last statement as an Arrow table."""
        return self.table(*self._run_to_last(name, parameters))

    def _run_to_last(self, name: str, parameters: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        text = step_text(name)
        step_log.debug("-- step %s %s\n%s", name, parameters or "", text)
        self._provide_udfs(text)
        # DuckDB refuses a parameter that a statement does not name.
        *earlier, last = [
            (statement.query, {key: parameters[key] for key in statement.named_parameters})
            for statement in self.cursor.extract_statements(text)
        ]
        for sql, bound in earlier:
            self.cursor.execute(sql, bound)
        return last

    @contextmanager
    def arrow(self, **tables: Any) -> Iterator[None]:
        """Let SQL read these Arrow tables or batches by name."""
        for name, table in tables.items():
            self.cursor.register(name, _Stream(table))
        try:
            yield
        finally:
            # After a failed statement the transaction refuses this too, and would hide the cause.
            with suppress(duckdb.Error):
                for name in tables:
                    self.cursor.unregister(name)

    @contextmanager
    def attached(self, path: Path, name: str) -> Iterator[None]:
        """Let a write read another archive. What the block does is committed at its end."""
        self.cursor.execute(f"ATTACH {quote_text(str(path))} AS {name} (READ_ONLY, TYPE duckdb)")
        yield
        self.commit()
        self.cursor.execute(f"DETACH {name}")

    def commit(self) -> None:
        """Keep what a write has done so far, and go on in a new transaction."""
        self.cursor.commit()
        self.cursor.begin()

    def touch(self, doc_ids_query: str, parameters: Parameters | None = None) -> None:
        """Record that the exported content of these documents has changed."""
        self.execute(
            "UPDATE document_registry SET changed_at = make_timestamp(epoch_us(now())) "
            f"WHERE doc_id IN ({doc_ids_query})",
            parameters,
        )
