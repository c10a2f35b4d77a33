"""Tags an archive's documents in batches, holding the write lock only to store the results."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from loky import cpu_count
from tqdm import tqdm

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.authors.layout import MAX_WORDS
from ocrdb.authors.udf import load_model
from ocrdb.exceptions import OcrdbError
from ocrdb.ingest.workers import LocalPool, Lost

BATCH_DOCUMENTS = 125  # whose words are in memory at once
STORED_TOGETHER = 5000  # each write makes the readers open the file anew
WORTH_WORKERS = 400  # fewer documents are tagged sooner than workers start
_USUAL_JOBS = 8  # at most, since each takes about 200 MB
OPENING_PAGES = 4  # with text, among which the title page is looked for
_LIKELY_NAME = 0.5  # ends the search


@dataclass
class Tagged:
    documents: int = 0
    changed: int = 0
    titles: int = 0
    authors: int = 0


@contextmanager
def openings(db: Database, doc_ids: np.ndarray) -> Iterator[dict[str, int]]:
    """Make `batch` and `openings` for these sorted documents, and give the bounds that prune scans."""
    bounds = {"first": int(doc_ids[0]), "last": int(doc_ids[-1])}
    with db.arrow(batch=to_arrow(doc_id=doc_ids)):
        db.step("authors/opening_pages", most_pages=OPENING_PAGES, most_words=MAX_WORDS, **bounds)
        yield bounds


def tag_archive(file: ArchiveFile, everything: bool = False, jobs: int | None = None) -> Tagged:
    with file.read() as db:
        model = load_model(db.cursor).fingerprint
        pending = to_numpy(db.step_table("authors/pending", model=model, everything=everything)["doc_id"])
    totals = np.zeros(4, dtype=int)
    with (
        closing(LocalPool(jobs or min(cpu_count(), _USUAL_JOBS))) as pool,
        tqdm(total=len(pending), desc="Tagging", unit=" documents", disable=None, leave=False) as progress,
    ):
        on_workers = len(pending) >= WORTH_WORKERS and jobs != 1
        for doc_ids in _parts(pending, STORED_TOGETHER):
            batches = _parts(doc_ids, BATCH_DOCUMENTS)
            results = []
            for result in (
                _on_workers(pool, file, batches) if on_workers else map(partial(_tag, file), batches)
            ):
                results.append(result)
                progress.update(len(result))
            with file.write() as db, db.arrow(results=pa.concat_tables(results)):
                stored = db.step("authors/store", model=model, first=int(doc_ids[0]), last=int(doc_ids[-1]))
                totals += stored.fetchall()[0]
                db.touch("SELECT doc_id FROM retagged")
    return Tagged(*totals.tolist())


def _parts(doc_ids: np.ndarray, size: int) -> list[np.ndarray]:
    return [doc_ids[start : start + size] for start in range(0, len(doc_ids), size)]


def _tag(file: ArchiveFile, doc_ids: np.ndarray) -> pa.Table:
    with file.read() as db, openings(db, doc_ids) as bounds:
        db.step("authors/start_batch")
        for turn in range(1, (db.value("SELECT max(turn) FROM openings") or 0) + 1):
            db.step("authors/tag_page", turn=turn, enough=_LIKELY_NAME)
        return db.step_table("authors/choose_page", **bounds)


def _tag_in_worker(path: Path, doc_ids: np.ndarray) -> pa.Table:
    return _tag(ArchiveFile(path, {"tag_authors": load_model.__module__}), doc_ids)


def _on_workers(pool: LocalPool, file: ArchiveFile, batches: list[np.ndarray]) -> Iterator[pa.Table]:
    for _, result in pool.run(partial(_tag_in_worker, file.path), ([batch] for batch in batches), math.inf):
        if isinstance(result, Lost):
            raise OcrdbError(f"{file.path}: a tagging process died. Run again to go on, with fewer --jobs.")
        yield result
