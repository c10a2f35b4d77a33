"""Judges the suspect terms of a batch in two passes. The first teaches the second the archive's errors."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ocrdb.misreadings.candidates import Choice, Lessons
from ocrdb.misreadings.confusions import ConfusionModel
from ocrdb.misreadings.evidence import Evidence
from ocrdb.misreadings.networks import Network, columns

LEAST_CERTAINTY = 0.03  # a word that is less likely is not worth naming
# The networks learn mostly from imitated errors, and real ones look more like words. With these added
# log odds, the probabilities match the shares of errors in training texts of ICDAR 2017.
REAL_ERRORS_ODDS = 0.9
CONFIDENCE_EDGES = [0.2, 0.4, 0.6, 0.75, 0.85, 0.92]


class Outcome(IntEnum):
    """What the detectors tell apart."""

    WORD = 0
    FRAGMENT = 1  # read right, but part of a word that was hyphenated in print
    MISSPELLING = 2  # and the likeliest respelling is right
    RUN_TOGETHER = 3
    SPLIT = 4
    UNKNOWN_WORD = 5  # a misspelling of some other word
    GARBAGE = 6


class Verdicts(NamedTuple):
    """One row a suspect term."""

    probability: np.ndarray
    kind: np.ndarray
    likely_word: np.ndarray  # "" for none
    certainty: np.ndarray
    is_fragment: np.ndarray


def _softmax(odds: np.ndarray) -> np.ndarray:
    chances = np.exp(np.maximum(odds - odds.max(axis=1, keepdims=True), -30))
    return chances / chances.sum(axis=1, keepdims=True)


def _misread(chances: np.ndarray) -> np.ndarray:
    return np.minimum(chances[:, Outcome.MISSPELLING :].sum(axis=1), 1)


class Judgement:
    """Each stage is worked out when first asked for, so that training can supply the networks in turn."""

    def __init__(
        self, evidence: Evidence, networks: Mapping[str, Network], model: ConfusionModel, known: np.ndarray
    ) -> None:
        """`known` has the probabilities of the batch's terms that earlier batches judged. `model` learns."""
        self.evidence, self._networks, self._model, self._known = evidence, networks, model, known

    @cached_property
    def first_choice(self) -> Choice:
        return self.evidence.respelt(self._networks["first_ranker"], None)

    def first_facts(self) -> np.ndarray:
        return self.evidence.facts(self.first_choice)

    @cached_property
    def lessons(self) -> Lessons:
        evidence, batch = self.evidence, self.evidence.context.batch
        chances = _softmax(self._networks["first_detector"](self.first_facts()))
        self._model.learn(
            batch.terms[evidence.terms],
            self.first_choice.words,
            chances[:, Outcome.MISSPELLING],
            len(batch.tokens) * evidence.share_of_suspects,
        )
        probabilities = self._known.astype(np.float64)
        probabilities[evidence.terms] = _misread(chances)
        return Lessons(self._model.channel(evidence.alphabet, batch), probabilities)

    @cached_property
    def second_choice(self) -> Choice:
        return self.evidence.respelt(self._networks["second_ranker"], self.lessons)

    def second_facts(self) -> np.ndarray:
        return columns(
            self.evidence.facts(self.second_choice), self.evidence.company(self.lessons.probabilities)
        )

    def verdicts(self) -> Verdicts:
        odds = self._networks["second_detector"](self.second_facts())
        odds[:, Outcome.MISSPELLING :] += REAL_ERRORS_ODDS
        odds[:, Outcome.MISSPELLING :] += self._engine_odds(_misread(_softmax(odds)))[:, None]
        chances = _softmax(odds)
        words = np.stack(
            [self.second_choice.words, self.evidence.joined.words, self.evidence.split.words], axis=1
        )
        support = chances[:, Outcome.MISSPELLING : Outcome.UNKNOWN_WORD].copy()
        support[:, 2] += chances[:, Outcome.FRAGMENT]
        support *= words != ""
        rows, best = np.arange(len(odds)), support.argmax(axis=1)
        certainty = support[rows, best] / chances[:, Outcome.FRAGMENT :].sum(axis=1)
        named = certainty >= LEAST_CERTAINTY
        garbage = chances[:, Outcome.GARBAGE] > chances[:, Outcome.FRAGMENT : Outcome.GARBAGE].sum(axis=1)
        kinds = np.array(["misspelling", "run-together", "split", "garbage"], dtype=object)
        return Verdicts(
            probability=_misread(chances),
            kind=kinds[np.where(garbage, 3, best * named)],
            likely_word=np.where(named & ~garbage, words[rows, best], ""),
            certainty=certainty,
            is_fragment=(best == 2) & (support[:, 2] >= 0.5),
        )

    def _engine_odds(self, probabilities: np.ndarray) -> np.ndarray:
        """What the engine's confidences and second readings add to the log odds of a misreading.

        Engines scale their confidences differently, so each band's worth is learnt from the batch itself.
        """
        batch, terms = self.evidence.context.batch, self.evidence.terms
        odds = 1.5 * (
            (batch.second_reading[terms] == self.second_choice.words) & (self.second_choice.words != "")
        )
        rated = np.flatnonzero(~np.isnan(batch.confidence[terms]))
        bands = np.searchsorted(CONFIDENCE_EDGES, batch.confidence[terms[rated]])
        if len(rated):
            overall = (probabilities[rated].sum() + 1) / (len(rated) + 2)
            share = (np.bincount(bands, probabilities[rated]) + 5 * overall) / (np.bincount(bands) + 5)
            odds[rated] += 0.7 * (np.log(share / (1 - share)) - np.log(overall / (1 - overall)))[bands]
        return odds
