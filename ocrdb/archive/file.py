"""The archive file, held open only while it is read or written."""

import atexit
import os
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import gettempdir
from uuid import uuid4

import duckdb

from ocrdb.archive import schema
from ocrdb.archive.database import Database
from ocrdb.archive.locking import open_when_free, writer_is_waiting
from ocrdb.exceptions import ArchiveError

# A reader keeps the file this long, because opening it again costs more than most queries.
LINGER_SECONDS = 1.0
MEMORY_LIMIT = os.environ.get("OCRDB_MEMORY", "2GB")


class _Owner:
    """The process's one connection to a file.

    DuckDB cannot open a file in two modes at once, and a UDF crashes if it outlives the connection that
    registered it. So threads share this one through cursors, and it closes last.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.write_turn = threading.Lock()
        self.current = threading.local()
        self._changed = threading.Condition()
        self._connection: duckdb.DuckDBPyConnection | None = None
        self._openings = 0
        self._writable = False
        self._users = 0
        self._draining = False
        self._last_used = 0.0
        self._udfs: set[str] = set()

    def acquire(self, writable: bool, patience: float | None) -> duckdb.DuckDBPyConnection:
        with self._changed:
            self._changed.wait_for(lambda: not self._draining)
            if self._connection and not self._writable and (writable or writer_is_waiting(self.path)):
                self._draining = True
                try:
                    # A reader only pauses for another process's sake; one slow query must not stop the rest.
                    self._changed.wait_for(lambda: not self._users, None if writable else LINGER_SECONDS)
                finally:
                    self._draining = False
                    self._changed.notify_all()
                self.close_if_idle()
            if self._connection is None:
                self._connection = self._open(writable, patience)
                self._openings += 1
                self._writable = writable
                if not writable:
                    threading.Thread(target=self._linger, args=(self._openings,), daemon=True).start()
            cursor = self._connection.cursor()
            self._users += 1
            return cursor

    def release(self, cursor: duckdb.DuckDBPyConnection) -> None:
        with self._changed:
            self._users -= 1
            self._last_used = time.monotonic()
            self._changed.notify_all()
            cursor.close()
            if self._writable:
                self.close_if_idle()

    def close_if_idle(self) -> None:
        with self._changed:
            if self._connection and not self._users:
                connection, self._connection = self._connection, None
                self._udfs.clear()
                connection.close()

    def provide_udfs(self, sql: str, modules: Mapping[str, str]) -> None:
        """Register a UDF only when a query names it, since its libraries are slow to import."""
        for name, module in modules.items():
            if name in sql.lower():
                with self._changed:
                    if name not in self._udfs:
                        import_module(module).register(self._connection)
                        self._udfs.add(name)

    def _open(self, writable: bool, patience: float | None) -> duckdb.DuckDBPyConnection:
        connection = open_when_free(self.path, writable, patience)
        try:
            connection.execute("SET memory_limit = ?", [MEMORY_LIMIT])
            # Readers may be many, and may have no right to write beside the archive.
            spill = f"{self.path}.tmp" if writable else Path(gettempdir()) / f"ocrdb-{uuid4().hex}"
            connection.execute("SET temp_directory = ?", [str(spill)])
            if schema.is_current(connection, self.path) or not os.access(self.path, os.W_OK):
                return connection
            if writable:
                connection.begin()
                schema.install(connection)
                connection.commit()
                return connection
        except BaseException:
            connection.close()
            raise
        connection.close()
        self._open(True, patience).close()
        return self._open(False, patience)

    def _linger(self, opening: int) -> None:
        """It must not hold the connection: a thread that frees one as Python exits aborts the process."""
        while True:
            time.sleep(0.05)
            with self._changed:
                if self._connection is None or self._openings != opening:
                    return
                if time.monotonic() - self._last_used > LINGER_SECONDS or writer_is_waiting(self.path):
                    self.close_if_idle()


_owners: dict[Path, _Owner] = {}


@atexit.register
def _close_all() -> None:
    for owner in _owners.values():
        owner.close_if_idle()


class ArchiveFile:
    """Gives `with file.read() as db` and `with file.write() as db`. Both may be used from any thread."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        udfs: Mapping[str, str] | None = None,
        patience: float | None = None,
    ) -> None:
        self.path = Path(path).expanduser().resolve()
        self._udfs = udfs or {}
        self._patience = patience
        self._owner = _owners.setdefault(self.path, _Owner(self.path))

    @contextmanager
    def read(self) -> Iterator[Database]:
        """Query the archive. Temporary tables may be made. Inside another block, this is that block."""
        if outer := getattr(self._owner.current, "db", None):
            yield outer
            return
        with self._database(writable=False) as db:
            yield db

    @contextmanager
    def write(self) -> Iterator[Database]:
        """Change the archive in one transaction. Other processes are shut out until the block ends."""
        if outer := getattr(self._owner.current, "db", None):
            if not self._owner.current.writable:
                raise RuntimeError("write() was called inside read()")
            yield outer
            return
        with self._owner.write_turn, self._database(writable=True) as db:
            db.cursor.begin()
            yield db
            db.cursor.commit()  # otherwise closing the cursor rolls back

    def create_if_missing(self) -> None:
        if self.path.exists():
            return
        from filelock import FileLock

        lock = self.path.with_name(f"{self.path.name}.lock")
        with self._clear_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(lock):
                if not self.path.exists():
                    # A log left by a deleted archive would be replayed into the new one.
                    self.path.with_name(f"{self.path.name}.wal").unlink(missing_ok=True)
                    schema.create(self.path)
        with suppress(OSError):
            lock.unlink()

    def close(self) -> None:
        """Let go of the file now, instead of a moment after the last read."""
        self._owner.close_if_idle()

    @contextmanager
    def _database(self, writable: bool) -> Iterator[Database]:
        if not self.path.is_file():
            cause = "is a folder, not an archive" if self.path.is_dir() else "no such archive"
            raise ArchiveError(f"{self.path}: {cause}. `ocrdb ingest ARCHIVE PATH` makes one.")
        owner = self._owner
        with self._clear_errors():
            cursor = owner.acquire(writable, self._patience)
            try:
                cursor.execute("SET enable_progress_bar = false")
                owner.current.db = Database(cursor, lambda sql: owner.provide_udfs(sql, self._udfs))
                owner.current.writable = writable
                yield owner.current.db
            finally:
                owner.current.db = None
                owner.release(cursor)

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except duckdb.OutOfMemoryException as error:
            raise ArchiveError(
                f"{self.path}: this needs more than {MEMORY_LIMIT} of memory, or more free disk. "
                f"Set OCRDB_MEMORY (such as 8GB) to allow more. {str(error).splitlines()[0]}"
            ) from None
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            raise ArchiveError(f"{self.path}: {error}") from None
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # how DuckDB reports Ctrl-C
                raise KeyboardInterrupt from None
            raise
