"""Verbs that query and look after the file."""

import duckdb

from ocrdb.api.base import T, Verbs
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
