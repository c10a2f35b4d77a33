"""A linear-chain CRF as checked bytes."""

import hashlib
import tempfile
import threading
import zlib
from collections.abc import Iterable, Sequence
from itertools import tee
from pathlib import Path

import numpy as np
import pycrfsuite

from ocrdb.exceptions import ArchiveError

Features = Sequence[Sequence[str]] | Sequence[dict[str, float]]
_DIGEST_BYTES = 32


class Crf:
    """`packed` is a SHA-256 digest followed by CRFsuite's own format, deflated."""

    def __init__(self, packed: bytes) -> None:
        # CRFsuite crashes on a damaged model, and reads from these bytes for as long as it lives.
        if hashlib.sha256(packed[_DIGEST_BYTES:]).digest() != packed[:_DIGEST_BYTES]:
            raise ArchiveError("the authors model is damaged; train it again, or use `ocrdb authors --reset`")
        self.packed = packed
        self._model = zlib.decompress(packed[_DIGEST_BYTES:])
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)
        self._turn = threading.Lock()  # DuckDB calls a UDF from several threads
        self.labels: list[str] = self._tagger.labels()

    @classmethod
    def fit(
        cls, sequences: Iterable[tuple[Features, Sequence[str]]], c1: float, c2: float, iterations: int
    ) -> "Crf":
        from sklearn_crfsuite import CRF

        first, second = tee(sequences)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "model"
            crf = CRF(
                c1=c1,
                c2=c2,
                max_iterations=iterations,
                all_possible_transitions=True,
                model_filename=str(path),
            )
            crf.fit((features for features, _ in first), (labels for _, labels in second))
            deflated = zlib.compress(path.read_bytes(), 9)
        return cls(hashlib.sha256(deflated).digest() + deflated)

    def marginals(self, features: Features, groups: Sequence[str]) -> np.ndarray:
        """One row an item, one column a group: the probability of the labels that start with its name."""
        result = np.zeros((len(features), len(groups)))
        with self._turn:
            self._tagger.set(features)
            for column, group in enumerate(groups):
                for label in (label for label in self.labels if label.startswith(group)):
                    result[:, column] += [self._tagger.marginal(label, at) for at in range(len(features))]
        return result.clip(0, 1)
