"""Verbs that query and look after the file."""

from typing import Any

import duckdb

from ocrdb.api.base import T, Verbs
from ocrdb.archive import health
from ocrdb.archive.compaction import Compaction, compact
from ocrdb.archive.database import Parameters
from ocrdb.exceptions import QueryError


class UpkeepVerbs(Verbs[T]):
    def sql(self, query: str, parameters: Parameters | None = None, *, write: bool = False) -> T:
        """Run SQL, with the UDFs fit_logistic and tag_authors. Changing the archive needs `write`."""
        with self.file.write() if write else self.file.read() as db:
            try:
                result = db.execute(query, parameters)
                if result is None:
                    raise QueryError("The query is empty.")
                return self._fetch(result)
            except duckdb.Error as error:
                advice = "\nTo change the archive, add --write (write=True in Python)."
                raise QueryError(f"{error}{advice if 'read-only mode' in str(error) else ''}") from None

    def status(self) -> dict[str, Any]:
        """How many documents, pages, labels, models and so on the archive holds."""
        with self.file.read() as db:
            return {**health.figures(db), "bytes": self.path.stat().st_size}

    def problems(self, limit: int | None = None) -> T:
        """The files and pages that could not be read."""
        return self.sql("SELECT path, page_no, reason FROM problems ORDER BY ALL LIMIT ?", [limit])

    def check(self) -> list[str]:
        """Verify the archive's invariants. Gives those that do not hold."""
        with self.file.read() as db:
            return health.faults(db)

    def compact(self) -> Compaction:
        """Rewrite the file without the space of deleted rows."""
        return compact(self.file)
