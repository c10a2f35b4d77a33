"""Tags an archive's documents in batches, holding the write lock only to store each batch."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.authors.layout import MAX_WORDS
from ocrdb.authors.udf import load_model

BATCH_DOCUMENTS = 250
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


def tag_archive(file: ArchiveFile, everything: bool = False) -> Tagged:
    with file.read() as db:
        model = load_model(db.cursor).fingerprint
        pending = to_numpy(db.step_table("authors/pending", model=model, everything=everything)["doc_id"])
    totals = np.zeros(4, dtype=int)
    with tqdm(total=len(pending), desc="Tagging", unit=" documents", disable=None, leave=False) as progress:
        for start in range(0, len(pending), BATCH_DOCUMENTS):
            doc_ids = pending[start : start + BATCH_DOCUMENTS]
            with file.read() as db, openings(db, doc_ids) as bounds:
                db.step("authors/start_batch")
                for turn in range(1, (db.value("SELECT max(turn) FROM openings") or 0) + 1):
                    db.step("authors/tag_page", turn=turn, enough=_LIKELY_NAME)
                results = db.step_table("authors/choose_page", **bounds)
            with file.write() as db, db.arrow(results=results):
                totals += db.step("authors/store", model=model, **bounds).fetchall()[0]
                db.touch("SELECT doc_id FROM retagged")
            progress.update(len(doc_ids))
    return Tagged(*totals.tolist())
