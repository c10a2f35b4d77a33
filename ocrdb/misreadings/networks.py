"""The small neural networks that weigh the evidence. `benchmarks/errors_weights.py` trains them."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

ROWS_AT_ONCE = 20_000


def columns(*parts: np.ndarray) -> np.ndarray:
    """Vectors and matrices side by side."""
    return np.concatenate(
        [part if part.ndim == 2 else part[:, None] for part in parts], axis=1, dtype=np.float32
    )


@dataclass
class Network:
    """One hidden layer of rectifiers, giving log odds."""

    # Inputs are held to the range seen in training, so that a huge archive is judged like a large one.
    lowest: np.ndarray
    highest: np.ndarray
    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    output_weights: np.ndarray
    output_biases: np.ndarray

    def __call__(self, facts: np.ndarray) -> np.ndarray:
        odds = np.empty((len(facts), len(self.output_biases)), np.float32)
        for start in range(0, len(facts), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            hidden = (
                np.clip(facts[rows], self.lowest, self.highest) @ self.hidden_weights + self.hidden_biases
            )
            odds[rows] = np.maximum(hidden, 0) @ self.output_weights + self.output_biases
        return odds


@cache
def trained_networks() -> dict[str, Network]:
    stored = json.loads(files(__package__).joinpath("networks.json").read_text(encoding="utf-8"))
    return {
        name: Network(**{part: np.array(values, np.float32) for part, values in arrays.items()})
        for name, arrays in stored.items()
    }
