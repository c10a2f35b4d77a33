"""The kinds of evidence that the linear method weighs for a subject, each linear in a document's features."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ocrdb.classifiers.features import presence
from ocrdb.classifiers.logistic import Array
from ocrdb.classifiers.scoring import best_first, blocks, product, quickest_form
from ocrdb.classifiers.svm import fit_svms

CENTROID_FEATURES = 400
CENTROID_FEATURES_OF_MANY = 150  # where there are thousands of subjects
SVM_WEIGHTS = 400_000  # for all subjects together
_SOLVED_TOGETHER = 32
# Common subjects must often be candidates, or nothing teaches the model that they are mostly wrong.
_PROMISE_OF_SIZE = 1.8

# A kind of evidence counts for a sum over the subject's traits. Held-out scores move these starting values.
# fmt: off
PRIOR = np.array([
    # any   size  size²  unseen  solved
    [-7.5,  0.0,  0.0,   0.0,    1.3],   # a constant
    [ 7.0,  0.0,  0.0,   0.0,    0.0],   # the support vector machine's score
    [12.0,  0.0,  0.0,   0.0,  -12.0],   # similarity to the centroid
    [ 6.0, -1.0,  0.0,   2.0,   -2.0],   # similarity to the labels
    [ 0.5,  0.0,  0.0,   0.0,    2.0],   # the share of the label that is found
    [ 1.5,  0.0,  0.0,   0.0,   -1.5],   # whether all of it is
])
# fmt: on
# A held-out document's own subject is always one example short, so size has to be learnt from many.
STIFFNESS = np.outer([1, 1, 0.2, 0.2, 1, 1], [0.3, 3, 3, 1, 1])


@dataclass(frozen=True)
class Layout:
    """What is the same in every fold."""

    parts: sparse.csr_array  # features by features: a word is itself and its grams
    reach: Array  # how much a feature's weight matters
    label_vectors: sparse.csr_array  # features by subjects
    label_shares: sparse.csr_array
    solved: Array  # the subjects that get a support vector machine


def _centroids(rows: sparse.csr_array, members: sparse.csr_array) -> sparse.csr_array:
    """Each subject's mean document at unit length, cut to its heaviest features."""
    sums = (members.T.tocsr() @ rows).tocsr()
    lengths = np.sqrt(sums.power(2).sum(axis=1))
    sums.data /= np.repeat(np.maximum(lengths, 1e-9), np.diff(sums.indptr))
    sizes = np.diff(sums.indptr)
    kept = CENTROID_FEATURES if np.count_nonzero(sizes) < 2000 else CENTROID_FEATURES_OF_MANY
    for subject in np.flatnonzero(sizes > kept):
        weights = sums.data[sums.indptr[subject] : sums.indptr[subject + 1]]
        weights[weights < np.partition(weights, -kept)[-kept]] = 0
    sums.eliminate_zeros()
    return sums.T.tocsr()


class Evidence:
    """What some training documents teach. `share` is the part of all training documents that they are."""

    def __init__(
        self, layout: Layout, rows: sparse.csr_array, members: sparse.csr_array, share: float
    ) -> None:
        self.layout = layout
        self.centroids = _centroids(rows, members)
        self.biases = np.zeros(members.shape[1], np.float32)
        self.svms = sparse.csr_array(self.centroids.shape, dtype=np.float32)
        examples = members.sum(axis=0)
        solved = layout.solved[examples[layout.solved] > 0]
        for start in range(0, len(solved), _SOLVED_TOGETHER):
            self._solve(rows, members, solved[start : start + _SOLVED_TOGETHER])
        size = (np.log1p(examples) - np.log(share)) / 3
        is_solved = np.isin(np.arange(len(size)), solved)
        self.traits = np.stack([np.ones_like(size), size, size**2, examples == 0, is_solved], axis=1)

    def _solve(self, rows: sparse.csr_array, members: sparse.csr_array, subjects: Array) -> None:
        weights, biases = fit_svms(rows, self.layout.parts, members[:, subjects].toarray() > 0)
        kept = min(max(SVM_WEIGHTS // len(self.layout.solved), 3000), len(weights))
        importance = np.abs(weights.T) * self.layout.reach
        bound = np.partition(importance, -kept, axis=1)[:, -kept, None]
        column, feature = np.nonzero((importance >= bound) & (importance > 0))
        places = (feature.astype(np.int32), subjects[column].astype(np.int32))
        self.svms += sparse.csr_array((weights[feature, column], places), shape=self.svms.shape)
        self.biases[subjects] = biases

    def combined(self, coefficients: Array) -> tuple[sparse.csr_array, Array, Array, Array]:
        """One model: weights, intercepts, and what a label's share and a whole label count for."""
        constant, svm, centroid, label, share, whole = (coefficients @ self.traits.T).astype(np.float32)
        weights = self.svms * svm + self.centroids * centroid + self.layout.label_vectors * label
        return weights.tocsr(), constant + svm * self.biases, share, whole

    @cached_property
    def _forms(self) -> list[sparse.csr_array | Array]:
        return [quickest_form(matrix) for matrix in (self.svms, self.centroids, self.layout.label_vectors)]

    def candidates(self, rows: sparse.csr_array, depth: int) -> tuple[Array, Array]:
        """Each document's most promising subjects, and the evidence for each: documents by depth by kinds."""
        worth = (PRIOR @ self.traits.T).astype(np.float32)
        worth[0] += _PROMISE_OF_SIZE * self.traits[:, 1]
        chosen, evidence = [], []
        for block in blocks(rows.shape[0], len(self.traits)):
            some = rows[block]
            found = product(presence(some), self.layout.label_shares)
            kinds = [*(product(some, form) for form in self._forms), found, found > 0.999]
            kinds[0] += self.biases
            promise = np.tile(worth[0], (len(found), 1))
            for kind, weight in zip(kinds, worth[1:], strict=True):
                promise += kind * weight
            chosen.append(best := best_first(promise, depth))
            picked = [np.take_along_axis(kind, best, axis=1) for kind in kinds]
            evidence.append(np.stack([np.ones_like(picked[0]), *picked], axis=2))
        return np.concatenate(chosen), np.concatenate(evidence)
