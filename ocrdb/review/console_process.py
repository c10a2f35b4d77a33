"""The console's child process: one job on standard input, one reply on standard output, both JSON."""

import json
import os
import sys
import threading
import time
from typing import Any

import duckdb

from ocrdb.api.base import UDFS
from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.cells import json_value
from ocrdb.exceptions import ArchiveBusy, OcrdbError, QueryError
from ocrdb.review.console import Limits

_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)


def _lock_down(db: Database, limits: Limits) -> None:
    db.execute(f"SET memory_limit = '{limits.megabytes * 3 // 4}MiB'")
    db.execute("""
        SET temp_directory = '';
        SET autoinstall_known_extensions = false;
        SET autoload_known_extensions = false;
        SET python_enable_replacements = false;
        SET enable_external_access = false;
        SET lock_configuration = true
    """)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))  # whatever DuckDB allows, no file can grow


def _shortened(value: Any, limit: int | None) -> Any:
    if limit is None or not isinstance(value, str | list | dict):
        return value
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= limit else f"{text[:limit]}…"


def _answer(db: Database, query: str, limits: Limits) -> dict[str, Any]:
    statements = db.cursor.extract_statements(query)
    if len(statements) != 1 or statements[0].type not in _READING:
        raise QueryError("The console only reads: give it one SELECT statement.")
    started = time.perf_counter()
    result = db.execute(query)
    rows: list[list[Any]] = []
    size = 0
    while (row := result.fetchone()) and len(rows) < limits.rows:
        rows.append([_shortened(json_value(value), limits.cell_characters) for value in row])
        size += len(str(rows[-1]))
        if size > limits.result_megabytes * 2**20:
            raise QueryError(f"The result is larger than the limit of {limits.result_megabytes} MB.")
    return {
        "columns": [column[0] for column in result.description],
        "rows": rows,
        "truncated": row is not None,
        "seconds": time.perf_counter() - started,
    }


def main() -> None:
    job = json.load(sys.stdin)
    limits = Limits(**job["limits"])
    # A server that was killed cannot stop this process, which would hold the archive.
    orphaned = threading.Timer(limits.seconds + 2, os._exit, [1])
    orphaned.daemon = True
    orphaned.start()
    try:
        with ArchiveFile(job["path"], UDFS, patience=limits.seconds / 3).read() as db:
            _lock_down(db, limits)
            try:
                reply = _answer(db, job["query"], limits)
            except (duckdb.OutOfMemoryException, MemoryError):
                raise QueryError(
                    f"The query needs more than the memory limit of {limits.megabytes:,} MB."
                ) from None
            except duckdb.Error as error:
                raise QueryError(str(error)[:2000]) from None
    except OcrdbError as error:
        reply = {"error": str(error), "busy": isinstance(error, ArchiveBusy)}
    print(json.dumps(reply), flush=True)
    os._exit(0)  # the reply should not wait for the interpreter to tidy up


if __name__ == "__main__":
    main()
