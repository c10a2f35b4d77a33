"""Reads an archive for analysis: the counts of all its terms, and then its pages a batch at a time."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database
from ocrdb.misreadings.context import Batch

BATCH_WORDS = 1_200_000
COMMONEST_TERMS = 250_000
TRAITS = 7  # the bits that sql/steps/errors/strings.sql sets


@dataclass
class Vocabulary:
    """The terms of some documents, in the order of their hashes."""

    keys: np.ndarray
    term_ids: np.ndarray
    documents: np.ndarray
    occurrences: np.ndarray
    commonest: dict[str, int]

    def rows_of(self, keys: np.ndarray) -> np.ndarray:
        """-1 for a term that was ingested after the counting."""
        rows = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, rows, -1)


class Pages(NamedTuple):
    doc_id: np.ndarray
    page_no: np.ndarray
    characters: np.ndarray
    strays: np.ndarray


def count_terms(db: Database, doc_ids: np.ndarray) -> Vocabulary:
    with db.arrow(chosen_documents=to_arrow(doc_id=doc_ids)):
        counted = [to_numpy(column) for column in db.step_table("errors/vocabulary").columns]
    commonest = dict(db.step("errors/commonest", most=COMMONEST_TERMS).fetchall())
    db.execute("DROP TABLE counted_terms")
    keys, term_ids, documents, occurrences = counted
    return Vocabulary(keys, term_ids, documents, occurrences, commonest)


def in_batches(doc_ids: np.ndarray, lengths: np.ndarray) -> list[np.ndarray]:
    """Runs of documents of about equal size, so that the last has as much context as the first."""
    doc_ids, ends = doc_ids[lengths > 0], np.cumsum(lengths[lengths > 0], dtype=np.int64)
    if not len(doc_ids):
        return []
    cuts = np.linspace(0, ends[-1], -(-ends[-1] // BATCH_WORDS) + 1)[1:-1]
    return [batch for batch in np.split(doc_ids, np.searchsorted(ends, cuts)) if len(batch)]


def _numbered(values: pa.Array, number: str, name: str) -> pa.Table:
    return to_arrow(**{number: np.arange(len(values))}).append_column(name, values)


def _distinct_items(lists: pa.ChunkedArray) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """The distinct items of some lists, each item's row among those, and each list's length."""
    encoded = pc.list_flatten(lists).combine_chunks().dictionary_encode()
    return encoded.dictionary, to_numpy(encoded.indices), to_numpy(pc.list_value_length(lists))


def read_batch(db: Database, doc_ids: np.ndarray, vocabulary: Vocabulary) -> tuple[Batch, Pages, np.ndarray]:
    """The documents' running text, their pages, and the row in the vocabulary of each of their terms."""
    span = {"first": int(doc_ids[0]), "last": int(doc_ids[-1])}
    with db.arrow(batch_documents=to_arrow(doc_id=doc_ids)):
        pages = db.step_table("errors/pages", **span)
        # Each distinct string is tokenized once, as in indexing.
        strings, running, page_lengths = _distinct_items(pc.utf8_split_whitespace(pages["text"]))
        with db.arrow(strings=_numbered(strings, "string_no", "string")):
            described = db.step_table("errors/strings")
        terms, string_terms, sizes = _distinct_items(described["terms"])
        with db.arrow(batch_terms=_numbered(terms, "term_no", "term")):
            readings = db.step_table("errors/readings", **span)

    page_of_string = np.repeat(np.arange(len(pages)), page_lengths)
    counts = sizes[running]
    shifts = (np.cumsum(sizes) - sizes)[running] - (np.cumsum(counts) - counts)
    tokens = string_terms[np.repeat(shifts, counts) + np.arange(counts.sum())]
    in_batch = np.bincount(tokens, minlength=len(terms))

    uses = np.repeat(np.bincount(running, minlength=len(strings)), sizes)
    traits = np.repeat(to_numpy(described["traits"]), sizes)
    printed = [np.bincount(string_terms, uses * (traits >> bit & 1)) / in_batch for bit in range(TRAITS)]
    rows = vocabulary.rows_of(to_numpy(readings["key"]))
    batch = Batch(
        tokens=tokens,
        pages=np.repeat(page_of_string, counts),
        terms=np.array(terms.to_pylist(), dtype=object),
        documents=np.where(rows >= 0, vocabulary.documents[rows], 1),
        occurrences=np.where(rows >= 0, vocabulary.occurrences[rows], in_batch),
        printed=np.stack(printed, axis=1).astype(np.float32),
        confidence=to_numpy(readings["confidence"]),
        second_reading=np.array(readings["second_reading"].to_pylist(), dtype=object),
    )
    characters, strays = (
        np.bincount(page_of_string, to_numpy(described[name])[running], len(pages))
        for name in ("characters", "strays")
    )
    return batch, Pages(to_numpy(pages["doc_id"]), to_numpy(pages["page_no"]), characters, strays), rows
