"""Runs a visitor's query in a process of its own, which is killed at the time or memory limit."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ocrdb.exceptions import ArchiveBusy, QueryError

_turns = threading.Semaphore(2)  # so that the memory limit bounds the server too
_spares: "list[subprocess.Popen[bytes]]" = []
_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Limits:
    seconds: float = 15
    megabytes: int = 1024
    rows: int = 1000
    cell_characters: int | None = 1000
    result_megabytes: int = 64
    query_characters: int = 100_000


DOWNLOAD_LIMITS = Limits(rows=100_000, cell_characters=None)


@dataclass
class Answer:
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool  # there were more rows than the limit
    seconds: float


def run_query(path: Path, query: str, limits: Limits) -> Answer:
    """Run one SELECT that can neither write nor read another file."""
    if len(query) > limits.query_characters:
        raise QueryError(f"The query is longer than the limit of {limits.query_characters:,} characters.")
    if not _turns.acquire(timeout=1):
        raise ArchiveBusy("Two other queries are still running. Try again in a moment.")
    try:
        job = {"path": str(path), "query": query, "limits": asdict(limits)}
        reply = json.loads(_supervise(json.dumps(job).encode(), limits))
    finally:
        _turns.release()
    if "error" in reply:
        raise (ArchiveBusy if reply["busy"] else QueryError)(reply["error"])
    return Answer(**reply)


def prepare_process() -> None:
    """Start the next query's process now, since that takes longer than most queries.

    It opens nothing until it has a job, and ends when this process does.
    """
    if not _spares:
        _spares.append(_start_process())


def _take_process() -> "subprocess.Popen[bytes]":
    with suppress(IndexError):
        if (spare := _spares.pop()).poll() is None:
            return spare
    return _start_process()


def _start_process() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-m", "ocrdb.review.console_process"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def _supervise(job: bytes, limits: Limits) -> bytes:
    # DuckDB's own memory limit and interrupt do not stop a single huge value.
    import psutil

    child = _take_process()
    deadline = time.monotonic() + limits.seconds
    stopped_at: list[str] = []

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            usage = psutil.Process(child.pid)
            while not stopped_at:
                if time.monotonic() > deadline:
                    stopped_at.append(f"time limit of {limits.seconds:g} seconds")
                elif usage.memory_info().rss > limits.megabytes * 2**20:
                    stopped_at.append(f"memory limit of {limits.megabytes:,} MB")
                elif finished.wait(_POLL_SECONDS):
                    return
            child.kill()

    finished = threading.Event()
    with child:
        threading.Thread(target=watch, daemon=True).start()
        try:
            output, _ = child.communicate(job)
        finally:
            finished.set()
    if stopped_at:
        raise QueryError(f"The query was stopped at the {stopped_at[0]}. `ocrdb sql` has no such limit.")
    if child.returncode:
        raise QueryError(f"The query's process ended with status {child.returncode}.")
    return output
