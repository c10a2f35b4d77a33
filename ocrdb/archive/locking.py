"""Opens the file in spite of DuckDB's lock, which has no queue and does not wait."""

import logging
import re
import time
from contextlib import suppress
from pathlib import Path

import duckdb

from ocrdb.exceptions import ArchiveBusy, ArchiveError

log = logging.getLogger("ocrdb")

_RETRY_SECONDS = 0.05
_QUIET_SECONDS = 1.0  # ocrdb's own brief locks are not worth a message
_MARKER_LIFE_SECONDS = 1.0  # a killed writer's marker must not hold readers back
_LOCKED = re.compile(r"Could not set lock|already open in|used by another process")
_HOLDER = re.compile(r"(?:held|open) in\s+(.+?\(PID \d+\))")


def _marker(path: Path) -> Path:
    return path.with_name(f"{path.name}.waiting")


def writer_is_waiting(path: Path) -> bool:
    try:
        return abs(time.time() - _marker(path).stat().st_mtime) < _MARKER_LIFE_SECONDS
    except OSError:
        return False


def open_when_free(path: Path, writable: bool, patience: float | None) -> duckdb.DuckDBPyConnection:
    """Wait for the lock, for `patience` seconds or without end. Readers let a waiting writer go first."""
    started = time.monotonic()
    announced = False
    while not writable and writer_is_waiting(path) and time.monotonic() - started < 2 * _QUIET_SECONDS:
        time.sleep(_RETRY_SECONDS)
    try:
        while True:
            try:
                # The prefix stops DuckDB from taking a CSV or SQLite file for a database.
                return duckdb.connect(f"duckdb:{path}", read_only=not writable)
            except duckdb.ConnectionException:
                raise ArchiveError(
                    f"{path}: this program has it open through duckdb.connect(). Close that connection first."
                ) from None
            except duckdb.Error as error:
                if not _LOCKED.search(str(error)):
                    raise ArchiveError(f"{path}: cannot be opened as an ocrdb archive. {error}") from None
                holder = match[1] if (match := _HOLDER.search(str(error))) else "another process"
            waited = time.monotonic() - started
            if patience is not None and waited > patience:
                raise ArchiveBusy(f"{path}: in use by {holder}. Try again when that is done.")
            if waited > _QUIET_SECONDS and not announced:
                log.warning("Waiting for %s, which is in use by %s.", path, holder)
                announced = True
            if writable:
                with suppress(OSError):
                    _marker(path).touch()
            time.sleep(_RETRY_SECONDS)
    finally:
        if writable:
            with suppress(OSError):
                _marker(path).unlink()
