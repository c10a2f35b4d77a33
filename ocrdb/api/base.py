"""What all the verbs share: the file, and the form in which rows come back."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Generic, NamedTuple, Self, TypeVar, cast

import duckdb

from ocrdb.archive.file import ArchiveFile

# The type of a verb's rows: a pandas DataFrame for connect(), Rows for the command line and the server.
T = TypeVar("T")
StrPath = str | PathLike[str]

# Each module has register(connection).
UDFS = {"fit_logistic": "ocrdb.classifiers.udf", "tag_authors": "ocrdb.authors.udf"}


class Rows(NamedTuple):
    """A query's result without pandas, which takes longer to import than most queries take to run."""

    columns: list[str]
    rows: list[tuple[Any, ...]]

    def dicts(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


class Verbs(Generic[T]):
    """The base of each group of verbs."""

    def __init__(self, path: StrPath, *, dataframes: bool = False, wait: float | None = None) -> None:
        self.file = ArchiveFile(path, UDFS, wait)
        self.path = self.file.path
        self._dataframes = dataframes

    def close(self) -> None:
        """Let go of the file at once. The archive can still be used afterwards."""
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"ocrdb.connect({str(self.path)!r})"

    def _fetch(self, result: duckdb.DuckDBPyConnection) -> T:
        """The rows of a query that has just run."""
        if self._dataframes:
            return cast(T, result.df())
        return cast(T, Rows([column[0] for column in result.description or []], result.fetchall()))

    def _table(self, columns: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> T:
        """Rows that Python has made."""
        if self._dataframes:
            import pandas as pd

            return cast(T, pd.DataFrame(list(rows), columns=list(columns)))
        return cast(T, Rows(list(columns), list(rows)))
