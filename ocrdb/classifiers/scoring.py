"""The sparse product of documents and prototypes: the bulk twin of the join in classify_text."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from scipy import sparse

from ocrdb.archive.arrow import to_arrow
from ocrdb.archive.database import Database
from ocrdb.classifiers.features import FeatureReader, columns, presence
from ocrdb.classifiers.linking import KEPT, link_candidates
from ocrdb.classifiers.logistic import Array, log_total
from ocrdb.classifiers.models import Model

_BLOCK_CELLS = 1_000_000  # documents times subjects that a thread holds at once
_DENSE_CELLS = 25_000_000
_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def in_threads(function: Callable[[_Job], _Result], jobs: Iterable[_Job]) -> list[_Result]:
    """SciPy's products release the interpreter. More than four at once would cost too much memory."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        return list(pool.map(function, jobs))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def blocks(documents: int, subjects: int) -> list[slice]:
    size = max(1, min(_BLOCK_CELLS // subjects, 5000))
    return [slice(start, start + size) for start in range(0, documents, size)]


def product(rows: sparse.csr_array, weights: sparse.csr_array | Array) -> Array:
    result = rows @ weights
    return result.toarray() if sparse.issparse(result) else result


def quickest_form(weights: sparse.csr_array) -> sparse.csr_array | Array:
    few_subjects = weights.shape[1] <= 256 and np.prod(weights.shape) <= _DENSE_CELLS
    return weights.toarray() if few_subjects else weights


def best_first(values: Array, depth: int) -> Array:
    """The columns of each row's highest values, in order. Of equals, the first column comes first."""
    if depth < values.shape[1] // 8:
        # The maxima of strided groups bound the answer from below, and leave few values to sort.
        groups = max(4 * depth, values.shape[1] // 64)
        whole = values.shape[1] // groups * groups
        maxima = values[:, :whole].reshape(len(values), -1, groups).max(axis=1)
        bound = np.partition(maxima, -depth, axis=1)[:, -depth, None]
        rows, places = np.divmod(np.flatnonzero(values >= bound), values.shape[1])
        order = np.lexsort((-values[rows, places], rows))
        starts = np.searchsorted(rows, np.arange(len(values)))
        return places[order][starts[:, None] + np.arange(depth)]
    return np.argsort(-values, axis=1, kind="stable")[:, :depth]


class Scorer:
    def __init__(self, db: Database, model: Model) -> None:
        self._db = db
        self._model = model
        self._reader = FeatureReader(db, model)
        (
            self._subject_ids, intercept, per_term, label_weight, whole_label_weight,
            self._a, self._b, self._threshold, tempered,
        ) = columns(
            db,
            """SELECT subject_id, intercept, per_term, label_weight, whole_label_weight, a, b, threshold,
                (familiar_similarity IS NOT NULL)::TINYINT
            FROM model_subjects WHERE model_id = ? ORDER BY subject_id""",
            model.model_id,
        )  # fmt: skip
        # With the link's a and b folded in, the product gives log-odds and no further pass is needed.
        self._weights = quickest_form((self._matrix("weight") * self._b).tocsr())
        self._offsets = self._a + self._b * intercept
        self._per_term, self._label_weight = self._b * per_term, self._b * label_weight
        self._whole_label_weight = self._b * whole_label_weight
        self._centroids = quickest_form(self._matrix("centroid")) if tempered.any() else None
        self._label_shares = self._matrix("label_share").astype(float)

    def _matrix(self, column: str) -> sparse.csr_array:
        features, subject_ids, values = columns(
            self._db,
            f"""SELECT feature_id, subject_id, {column}
            FROM model_weights WHERE model_id = ? AND {column} <> 0""",
            self._model.model_id,
        )
        places = np.searchsorted(self._subject_ids, subject_ids).astype(np.int32)
        shape = (len(self._reader.is_word), len(self._subject_ids))
        return sparse.csr_array((values, (features, places)), shape=shape)

    def score(self, relation: str, floor: float | None = None) -> None:
        """Add a relation's documents to `scored`: their best subjects, and any that may be assigned.

        With `floor`, those are all the subjects that reach this probability.
        """
        if floor is None:
            floor = float(self._threshold.min()) if self._model.cutoff is None else self._model.cutoff
        for doc_ids, rows in self._reader.batches(relation):
            self._score_batch(doc_ids, rows, floor)

    def _score_batch(self, doc_ids: Array, rows: sparse.csr_array, floor: float) -> None:
        parts = in_threads(
            lambda block: self._candidates(doc_ids[block], rows[block], floor),
            blocks(len(doc_ids), len(self._subject_ids)),
        )
        table = to_arrow(**{name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
        with self._db.arrow(candidates=table):
            link_candidates(self._db, self._model)

    def _log_odds(self, rows: sparse.csr_array) -> Array:
        odds = product(rows, self._weights)
        odds += self._offsets
        if self._per_term.any():
            odds += np.outer(rows.sum(axis=1), self._per_term)
        if self._label_shares.nnz:
            found = presence(rows) @ self._label_shares
            subjects, shares = found.indices, found.data
            found.data = shares * self._label_weight[subjects]
            found.data[shares > 0.999] += self._whole_label_weight[subjects[shares > 0.999]]
            starts = np.repeat(np.arange(len(odds)) * odds.shape[1], np.diff(found.indptr))
            odds.ravel()[starts + subjects] += found.data
        return odds

    def _candidates(self, doc_ids: Array, rows: sparse.csr_array, floor: float) -> dict[str, Array]:
        log_odds = self._log_odds(rows)
        floor = min(max(floor * 0.999, 1e-300), 0.999)
        if self._model.link == "softmax":
            totals = log_total(log_odds)
            bars = totals + np.log(floor)
        else:
            totals = np.zeros(len(doc_ids))
            bars = totals + np.log(floor / (1 - floor))
        depths = np.maximum(np.count_nonzero(log_odds >= bars[:, None], axis=1), KEPT)
        order = best_first(log_odds, int(depths.max()))
        row, rank = np.nonzero(np.arange(order.shape[1]) < depths[:, None])
        subject = order[row, rank]
        similarity = np.zeros(len(row))
        if self._centroids is not None:
            similarity = product(rows.astype(np.float32), self._centroids)[row, subject]
        return {
            "doc_id": doc_ids[row],
            "subject_id": self._subject_ids[subject],
            "score": (log_odds[row, subject] - self._a[subject]) / self._b[subject],
            "log_total": totals[row],
            "similarity": similarity,
            "rank": rank.astype(np.int32) + 1,
            "has_words": (presence(rows) @ self._reader.is_word > 0).view(np.int8)[row],
        }
