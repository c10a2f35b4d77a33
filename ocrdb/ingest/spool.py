"""Finished pages wait in a folder beside the archive, so that reading never needs its lock."""

import glob
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from ocrdb.archive.file import ArchiveFile
from ocrdb.exceptions import ArchiveBusy

_FLUSH_SECONDS = 0.2  # the most finished work that a killed ingest loses
_COMMIT_SECONDS = 15.0
_BATCH_BYTES = 64 << 20


class Spool:
    """While it is entered, a thread commits what has gathered whenever the archive is free.

    Storing a page twice does no harm, so any ingest commits whatever it finds here: its own pages, a
    killed run's, or those of a run beside it.
    """

    def __init__(self, file: ArchiveFile) -> None:
        self._file = file
        self._folder = file.path.with_name(f"{file.path.name}.spool")
        self._lines: list[bytes] = []
        self._flushed = 0.0
        self._stop = threading.Event()
        self._committer: Future[None] | None = None

    def __enter__(self) -> "Spool":
        thread = ThreadPoolExecutor(1)
        self._committer = thread.submit(self._commit_now_and_then)
        thread.shutdown(wait=False)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._stop.set()
        self._flush()
        if kind is None and self._committer:
            self._committer.result()
            self.commit()

    def add(self, line: bytes) -> None:
        self._lines.append(line)
        if time.monotonic() - self._flushed > _FLUSH_SECONDS:
            self._flush()
        if self._committer and self._committer.done():
            self._committer.result()  # a full disk should stop the reading too

    def commit(self, file: ArchiveFile | None = None) -> None:
        """Move what is spooled now into the archive, in short transactions."""
        waiting = sorted(self._folder.glob("*.jsonl"))
        while waiting:
            from ocrdb.ingest.indexing import index_changed_documents

            with (file or self._file).write() as db:
                batch, size = [], 0
                while waiting and size < _BATCH_BYTES:
                    with suppress(FileNotFoundError):  # another ingest was first
                        size += (path := waiting.pop(0)).stat().st_size
                        batch.append(path)
                if batch:
                    db.step("ingest/store_pages", files=[_literal(path) for path in batch])
                    index_changed_documents(db)
                    db.commit()
                for path in batch:
                    path.unlink()

    def tidy(self) -> None:
        with suppress(OSError):
            self._folder.rmdir()

    def _flush(self) -> None:
        if self._lines:
            draft = self._folder.with_name(f".{self._folder.name}-{uuid4().hex}")
            try:
                draft.write_bytes(b"".join(self._lines))
                self._folder.mkdir(exist_ok=True)
                draft.replace(self._folder / f"{time.time_ns()}-{uuid4().hex}.jsonl")
            finally:
                draft.unlink(missing_ok=True)
            self._lines.clear()
        self._flushed = time.monotonic()

    def _commit_now_and_then(self) -> None:
        impatient = ArchiveFile(self._file.path, patience=0.9)
        while not self._stop.wait(_COMMIT_SECONDS):
            with suppress(ArchiveBusy):
                self.commit(impatient)


def _literal(path: Path) -> str:
    """DuckDB reads a file's name as a pattern."""
    return glob.escape(str(path))
