"""The tagger's model: two bundled CRFs, and the two that a user's pages may add on top."""

import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from ocrdb.authors.crf import Crf, Features

FIELDS = ("title", "author", "affiliation", "abstract")
TITLE, AUTHOR, AFFILIATION, ABSTRACT = range(4)
_SUREST = 6.0  # log odds, so that a user's pages can overrule even a firm opinion


@dataclass
class Model:
    """A user's CRFs see the bundled ones' opinions as features, so they learn only corrections."""

    lines: Crf
    characters: Crf
    own_lines: Crf | None = None
    own_characters: Crf | None = None

    @cached_property
    def fingerprint(self) -> str:
        tiers = (self.lines, self.characters, self.own_lines, self.own_characters)
        return hashlib.sha256(b"".join(tier.packed if tier else b"-" for tier in tiers)).hexdigest()[:16]

    def line_probabilities(self, features: list[list[str]]) -> np.ndarray:
        """A row for each line and a column for each of FIELDS."""
        probabilities = self.lines.marginals(features, FIELDS)
        if self.own_lines:
            own = self.own_lines.marginals(with_opinions(features, probabilities), FIELDS[:2])
            probabilities[:, :2] = own
            probabilities[:, 2:] = np.minimum(probabilities[:, 2:], 1 - own.sum(axis=1, keepdims=True))
        return probabilities

    def name_probabilities(self, features: list[list[str]]) -> np.ndarray:
        """For each character, the probability that it belongs to a name."""
        probabilities = self.characters.marginals(features, ["a"])
        if self.own_characters:
            probabilities = self.own_characters.marginals(with_opinions(features, probabilities), ["a"])
        return probabilities[:, 0]


def with_opinions(features: list[list[str]], probabilities: np.ndarray) -> Features:
    odds = (probabilities + 1e-9) / (1 - probabilities + 1e-9)
    return [
        dict.fromkeys(row, 1.0) | {"bias": 3.0} | {f"opinion{at}": value for at, value in enumerate(opinions)}
        for row, opinions in zip(features, np.log(odds).clip(-_SUREST, _SUREST).tolist(), strict=True)
    ]


@cache
def bundled_model() -> Model:
    folder = files("ocrdb.authors") / "bundled"
    return Model(Crf((folder / "lines.crf").read_bytes()), Crf((folder / "characters.crf").read_bytes()))
