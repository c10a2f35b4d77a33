"""Stores the postings of changed documents."""

from bisect import bisect_right
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database
from ocrdb.ingest.occurrences import Occurrences, find_occurrences
from ocrdb.search.indexing import index_for_search

# A term look-up reads one row group of each sorted run, so small runs are merged when they add up to
# these sizes. The last tier stays as it is, which keeps each run to a narrow range of documents too.
TIER_ROWS = (250_000, 2_000_000)


def index_changed_documents(db: Database) -> None:
    """Index the stored pages of the documents in the temporary table changed_documents(doc_id)."""
    pages = db.step_table("index/texts")
    store_occurrences(db, find_occurrences(pages), to_numpy(pages["doc_id"]))


def store_occurrences(db: Database, found: Occurrences, doc_ids: NDArray[Any]) -> None:
    """Replace the postings of changed_documents. `doc_ids` gives the document of each tokenized text."""
    vocabulary = to_arrow(term_no=np.arange(len(found.vocabulary))).append_column("term", found.vocabulary)
    with db.arrow(vocabulary=vocabulary):
        term_ids = to_numpy(db.step_table("index/number_terms")["term_id"])
    postings = _count(term_ids.take(found.term_nos), doc_ids.take(found.text_nos))
    lengths = to_arrow(doc_id=doc_ids, length=np.bincount(found.text_nos, minlength=len(doc_ids)))
    with db.arrow(new_postings=postings, lengths=lengths):
        db.step("index/store", tier=bisect_right(TIER_ROWS, postings.num_rows))
    index_for_search(db)
    for tier, limit in enumerate(TIER_ROWS):
        if db.value("SELECT count(*) FROM postings WHERE tier = ?", [tier]) >= limit:
            db.step("index/merge_runs", tier=tier)


def _count(term_ids: NDArray[Any], doc_ids: NDArray[Any]) -> pa.Table:
    """Postings, sorted by term and then by document."""
    pairs = np.empty((len(term_ids), 2), "<i4")
    pairs[:, 0], pairs[:, 1] = doc_ids, term_ids
    keys = pairs.view("<i8").ravel()  # one number a pair sorts several times faster
    keys.sort()
    is_first = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:-1])
    bounds = np.flatnonzero(is_first)
    distinct = keys.take(bounds[:-1]).view("<i4")
    occurrences = np.subtract(bounds[1:], bounds[:-1], dtype=np.int32)
    return to_arrow(term_id=distinct[1::2], doc_id=distinct[::2], occurrences=occurrences)
