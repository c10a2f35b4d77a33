"""Logistic regression by Newton's method."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def log_total(log_odds: Array) -> Array:
    """ln(sum(exp(row))) for each row."""
    best = log_odds.max(axis=1)
    return best + np.log(np.exp(log_odds - best[:, None]).sum(axis=1))


def fit_coefficients(
    design: Array, targets: Array, prior: Array, stiffness: Array, softmax: bool = False
) -> Array:
    """The likeliest coefficients, each drawn toward its prior value with its own stiffness.

    `design` is documents by candidates by coefficients, and `targets` documents by candidates. With `softmax`
    a document's candidates share one probability; otherwise each has its own.
    """
    rows = design.reshape(-1, len(prior))

    def measure(coefficients: Array) -> tuple[float, Array]:
        odds = (rows @ coefficients).reshape(targets.shape)
        if softmax:
            normaliser = log_total(odds)[:, None]
        else:
            normaliser = np.maximum(odds, 0) + np.log1p(np.exp(-np.abs(odds)))
        penalty = stiffness @ (coefficients - prior) ** 2 / 2
        return normaliser.sum() - np.vdot(targets, odds) + penalty, np.exp(odds - normaliser)

    coefficients = prior.astype(float)
    loss, chances = measure(coefficients)
    for _ in range(50):
        gradient = (chances - targets).ravel() @ rows + stiffness * (coefficients - prior)
        spread = chances if softmax else chances * (1 - chances)
        hessian = (rows.T * spread.ravel()) @ rows + np.diag(stiffness)
        if softmax:
            means = np.einsum("dc,dck->dk", chances, design)
            hessian -= means.T @ means
        step = np.linalg.solve(hessian, gradient)
        if gradient @ step < 1e-6:
            return coefficients - step
        while (tried := measure(coefficients - step))[0] > loss + 1e-9:
            step /= 2
        coefficients = coefficients - step
        loss, chances = tried
    return coefficients


def fit_logistic(scores: Array, labels: Array) -> tuple[float, float]:
    """a and b such that the probability of a label is 1 / (1 + exp(-(a + b * score))).

    This is the maximum-likelihood fit wherever one exists. Where a score separates the labels it would be
    infinite, so the labels are softened as in Platt's method.
    """
    yes, no = np.sort(scores[labels]), np.sort(scores[~labels])
    scores = np.concatenate([yes, no])  # in an order that does not depend on the caller's
    overlap = len(yes) and len(no) and yes[0] < no[-1] and no[0] < yes[-1]
    levels = (1.0, 0.0) if overlap else ((len(yes) + 1) / (len(yes) + 2), 1 / (len(no) + 2))
    targets = np.repeat(levels, [len(yes), len(no)])
    centre, spread = scores.mean(), scores.std() if np.ptp(scores) else 1.0
    design = np.stack([np.ones_like(scores), (scores - centre) / spread]).T
    start = np.array([np.log(targets.mean() / (1 - targets.mean())), 0])
    a, b = fit_coefficients(design[None], targets[None], start, np.full(2, 1e-7))
    return float(a - b * centre / spread), float(b / spread)
