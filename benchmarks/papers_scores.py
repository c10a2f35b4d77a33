"""Held-out decisions as matrices, and paired bootstrap intervals for the differences between them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

RESAMPLES = 2000


class Change(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:+.1f} ({self.low:+.1f} to {self.high:+.1f})"


def assigned_matrix(archive, model: str, names: Sequence[str], subjects: Sequence[str]) -> np.ndarray:
    """Documents by subjects: what the model assigned in its latest evaluation."""
    assigned = archive.sql(
        "SELECT name, subject FROM held_out_scores JOIN document_registry USING (doc_id) "
        f"WHERE assigned AND model = '{model}'"
    )
    pairs = set(zip(assigned["name"], assigned["subject"], strict=True))
    return np.array([[(name, subject) in pairs for subject in subjects] for name in names])


def resamples(documents: int) -> np.ndarray:
    """How often each document is drawn in each resample. The first row is the sample itself."""
    drawn = np.random.default_rng(0).multinomial(documents, np.full(documents, 1 / documents), RESAMPLES)
    return np.vstack([np.ones(documents), drawn])


def measures(assigned: np.ndarray, truth: np.ndarray) -> dict[str, np.ndarray]:
    """Recall, precision and F1 in every resample. Macroaverages are over the subjects that it has."""
    drawn = resamples(len(truth))
    right, given, due = drawn @ (assigned & truth), drawn @ assigned, drawn @ truth
    figures = {}
    for name, part, whole in (
        ("recall", right, due),
        ("precision", right, given),
        ("F1", 2 * right, given + due),
    ):
        figures[f"micro {name}"] = part.sum(axis=1) / whole.sum(axis=1)
        figures[f"macro {name}"] = np.mean(part / np.maximum(whole, 1), axis=1, where=due > 0)
    return figures


def change(differences: np.ndarray) -> Change:
    """A difference in the sample, and its 95% interval, in hundredths."""
    return Change(100 * differences[0], *(100 * np.percentile(differences[1:], [2.5, 97.5])))
