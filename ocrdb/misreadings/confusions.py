"""Learns an archive's confusions from its own likeliest misreadings."""

import json
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from ocrdb.misreadings.channel import MAX_RULES, Channel, Confusion, confusions_between
from ocrdb.misreadings.context import Batch
from ocrdb.misreadings.spelling import Alphabet

MAX_EXAMPLES = 30_000
SAMPLE_WORDS = 40_000


@dataclass
class ConfusionModel:
    """Counts go by distinct term, so that one much repeated name cannot make a rule."""

    counts: dict[Confusion, float] = field(default_factory=dict)
    words: float = 0.0  # the amount of text that gave the counts

    def learn(self, terms: np.ndarray, words: np.ndarray, chances: np.ndarray, text_words: float) -> None:
        """Count the confusions of each term, by the chance that it is a misreading of its word."""
        likely = np.flatnonzero(chances >= 0.3)
        stride = len(likely) // MAX_EXAMPLES + 1
        likely = likely[::stride]
        counts: Counter[Confusion] = Counter(self.counts)
        for term, word, chance in zip(terms[likely], words[likely], chances[likely].tolist(), strict=True):
            for seen, meant in confusions_between(term, word):
                if len(seen) <= 2 and len(meant) <= 2:
                    counts[seen, meant] += chance * stride
        self.counts = dict(counts.most_common(2 * MAX_RULES))
        self.words += text_words

    def channel(self, alphabet: Alphabet, batch: Batch) -> Channel:
        sample = batch.terms[batch.tokens[:: len(batch.tokens) // SAMPLE_WORDS + 1]]
        text, scale = " ".join(sample), self.words / len(sample)
        # Less one, so that no term is explained by a rule that only it supports.
        repeated = {rule: count - 1 for rule, count in self.counts.items() if count > 1}
        chances = {meant: text.count(meant) * scale + 200 for meant in {meant for _, meant in repeated}}
        return Channel.learnt(
            alphabet, {rule: min(n / chances[rule[1]], 0.5) for rule, n in repeated.items()}
        )

    def to_json(self) -> str:
        return json.dumps({"words": self.words, "counts": [[*rule, n] for rule, n in self.counts.items()]})

    @classmethod
    def from_json(cls, text: str) -> "ConfusionModel":
        stored = json.loads(text)
        return cls({(seen, meant): count for seen, meant, count in stored["counts"]}, stored["words"])
