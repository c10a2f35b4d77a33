"""Linear support vector machines for many subjects at once.

Squared hinge loss, minimised by conjugate gradients. Every subject shares each pass over the documents, and a
word shares weight with its character grams without the documents ever being expanded into grams.
"""

import numpy as np
from scipy import sparse

from ocrdb.classifiers.logistic import Array

COST = 0.6
BALANCE = 0.35  # an example of a rare subject counts (others / members) ** BALANCE times
PASSES = 16
_BIAS_FREEDOM = 0.3


def _dots(left: Array, right: Array) -> Array:
    return np.einsum("ij,ij->j", left, right)


def fit_svms(rows: sparse.csr_array, parts: sparse.csr_array, members: Array) -> tuple[Array, Array]:
    """Weights (features by subjects) and biases that score members at 2 or more, and others at 0 or less.

    `parts` gives each feature as a unit vector of its parts, and `members` is documents by subjects.
    """
    count = len(members)
    signs = np.where(members, 1, -1).astype(np.float32)
    sizes = np.maximum(members.sum(axis=0), 1)
    costs = (
        2 * COST * np.where(members, (np.maximum(count - sizes, 1) / sizes) ** BALANCE, 1).astype(np.float32)
    )
    centre = np.asarray(rows.sum(axis=0) / count, np.float32)  # centring makes the problem well conditioned

    def hyperplanes(shares: Array) -> tuple[Array, Array]:
        totals = shares.sum(axis=0)
        weights = parts @ (parts.T @ (rows.T @ shares - np.outer(centre, totals)))
        return weights, _BIAS_FREEDOM * totals - np.einsum("i,ij->j", centre, weights)

    # The weights are a sum of documents. Each vector of shares is kept with its effect on the margins.
    shares, direction, movement, last_gradient = (np.zeros_like(signs) for _ in range(4))
    margins = shares - 1
    last_size = np.full(signs.shape[1], np.inf, np.float32)
    for _ in range(PASSES):
        gradient = shares + costs * (signs * margins < 1) * (margins - signs)
        weights, biases = hyperplanes(gradient)
        effect = rows @ weights + biases
        size = _dots(gradient, effect)
        carried = np.maximum((size - _dots(last_gradient, effect)) / last_size, 0)
        direction, movement = carried * direction - gradient, carried * movement - effect
        last_gradient, last_size = gradient, np.where(size > 1e-9, size, np.inf)

        step = np.zeros_like(size)
        slope, curvature = _dots(shares, movement), _dots(direction, movement)
        for _ in range(2):
            moved = margins + step * movement
            pull = costs * (signs * moved < 1) * movement
            bend = curvature + _dots(pull, movement)
            step -= (slope + step * curvature + _dots(pull, moved - signs)) / np.where(
                bend > 1e-9, bend, np.inf
            )
        shares += step * direction
        margins += step * movement
    return hyperplanes(shares)
