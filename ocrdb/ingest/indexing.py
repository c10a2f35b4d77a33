"""Turns the text of changed documents into postings."""

from bisect import bisect_right
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database

# A term look-up reads one row group of each sorted run, so small runs are merged when they add up to
# these sizes. The last tier stays as it is, which keeps each run to a narrow range of documents too.
TIER_ROWS = (250_000, 3_000_000)


def index_changed_documents(db: Database) -> None:
    """Index the documents in the temporary table changed_documents(doc_id)."""
    pages = db.step_table("index/texts")
    term_ids, doc_ids = _occurrences(db, pages)
    first_doc = doc_ids.min() if len(doc_ids) else np.int32(0)
    lengths = np.bincount(doc_ids - first_doc)
    measured = np.flatnonzero(lengths)
    postings = _count(term_ids, doc_ids)
    with db.arrow(
        new_postings=postings, lengths=to_arrow(doc_id=measured + first_doc, length=lengths[measured])
    ):
        db.step("index/store", tier=bisect_right(TIER_ROWS, postings.num_rows))
    for tier, limit in enumerate(TIER_ROWS):
        if db.value("SELECT count(*) FROM postings WHERE tier = ?", [tier]) >= limit:
            db.step("index/merge_runs", tier=tier)


def _occurrences(db: Database, pages: pa.Table) -> tuple[NDArray[Any], NDArray[Any]]:
    """The term and the document of every occurrence.

    Splitting at white space in Arrow is several times faster than tokenizing all the text, and leaves
    the SQL tokenizer only the distinct strings.
    """
    if not pages.num_rows:
        return np.empty(0, np.int32), np.empty(0, np.int32)
    split = pc.ascii_split_whitespace(pages["text"].combine_chunks())
    encoded = split.values.dictionary_encode()
    strings = to_arrow(string_no=np.arange(len(encoded.dictionary), dtype=np.int32))
    with db.arrow(strings=strings.append_column("string", encoded.dictionary)):
        string_terms = db.step_table("index/terms")

    terms_of_string = np.bincount(to_numpy(string_terms["string_no"]), minlength=strings.num_rows).astype(
        np.int32
    )
    first_of_string = np.cumsum(terms_of_string, dtype=np.int32) - terms_of_string
    string_nos = to_numpy(encoded.indices)
    repeats = terms_of_string[string_nos]
    ends = np.cumsum(repeats, dtype=np.int32)
    places = np.repeat(first_of_string[string_nos] - ends + repeats, repeats)
    places += np.arange(len(places), dtype=np.int32)
    terms_of_page = np.diff(ends[to_numpy(split.offsets)[1:] - 1], prepend=0)
    return to_numpy(string_terms["term_id"])[places], np.repeat(to_numpy(pages["doc_id"]), terms_of_page)


def _count(term_ids: NDArray[Any], doc_ids: NDArray[Any]) -> pa.Table:
    """Postings, sorted by term and then by document."""
    pairs = term_ids.astype(np.int64)
    pairs <<= 32
    pairs |= doc_ids
    pairs.sort()
    is_first = np.ones(len(pairs), bool)
    np.not_equal(pairs[1:], pairs[:-1], out=is_first[1:])
    starts = np.flatnonzero(is_first)
    distinct = pairs[starts]
    return to_arrow(
        term_id=(distinct >> 32).astype(np.int32),
        doc_id=distinct.astype(np.int32),
        occurrences=np.diff(starts, append=len(pairs)).astype(np.int32),
    )
