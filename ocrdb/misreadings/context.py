"""A batch of pages as arrays, and what it says about where words occur."""

from dataclasses import dataclass

import numpy as np

from ocrdb.misreadings.lexicon import Lexicon, zipf
from ocrdb.misreadings.spelling import Lookup
from ocrdb.misreadings.wordlists import is_word

NEARBY_WORDS = 12


@dataclass
class Batch:
    tokens: np.ndarray  # the running text, as rows of `terms`
    pages: np.ndarray  # each token's page, numbered from 0 through the batch
    terms: np.ndarray
    # The rest have one row a term.
    documents: np.ndarray  # counted over the whole archive
    occurrences: np.ndarray
    printed: np.ndarray  # shares of its occurrences by capitals and punctuation, one column each
    confidence: np.ndarray  # the engine's mean confidence, or NaN
    second_reading: np.ndarray  # the engine's best other reading, or ""


class Context:
    def __init__(self, batch: Batch, lexicon: Lexicon) -> None:
        self.batch, self._size = batch, len(batch.terms) + 1
        tokens, pages = batch.tokens, batch.pages
        # Row -1 stands for no term: beyond a page's edge, or a word that the batch lacks.
        self.counts = np.bincount(tokens, minlength=self._size)
        self.spellings = lexicon.alphabet.spell(batch.terms)
        self.zipf = zipf(lexicon.word_list.frequency_of(batch.terms))
        self.vetted = lexicon.word_list.vouches_for(batch.terms)
        self.alphabetic = np.fromiter(map(is_word, batch.terms), bool)
        self.own = lexicon.word_list.is_own(batch.terms)
        # Numbers, and words in a script that the lists lack, are not judged.
        self.judgeable = 2 * lexicon.is_letter[self.spellings.codes].sum(axis=1) >= self.spellings.lengths
        self.lexicon_rows = lexicon.rows_of(batch.terms)
        self.term_of_word = np.full(len(lexicon.words) + 1, -1)
        self.term_of_word[self.lexicon_rows] = np.arange(len(batch.terms))
        self.term_of_word[-1] = -1

        # A term's first occurrence stands for all: most misreadings occur once.
        first = np.zeros(len(batch.terms), np.int64)
        first[tokens[::-1]] = np.arange(len(tokens))[::-1]
        joined = pages[1:] == pages[:-1]
        self.before = np.r_[-1, np.where(joined, tokens[:-1], -1)][first]
        self.after = np.r_[np.where(joined, tokens[1:], -1), -1][first]
        self.page = pages[first]
        self._bigrams = Lookup.counting(self._key(tokens[:-1], tokens[1:])[joined])
        self._on_page = Lookup.counting(self._key(pages, tokens))

    def _key(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return first.astype(np.int64) * self._size + second + 1

    def affinity(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """How much more often than by chance one term follows another, as a smoothed log ratio."""
        expected = self.counts[first] * self.counts[second] / len(self.batch.tokens)
        return np.log((self._bigrams[self._key(first, second)] + 0.2) / (expected + 0.2))

    def beside(self, terms: np.ndarray, others: np.ndarray) -> np.ndarray:
        """How often each of `others` occurs on the page where the term first does."""
        return self._on_page[self._key(self.page[terms], others)]

    def term_mean(self, of_tokens: np.ndarray) -> np.ndarray:
        return np.bincount(self.batch.tokens, of_tokens) / self.counts[:-1]

    def surroundings(self, values: np.ndarray, counted: np.ndarray) -> list[np.ndarray]:
        """For each term, the mean value of other `counted` terms: in the batch, on its pages, and nearby."""
        tokens, pages = self.batch.tokens, self.batch.pages
        weights = counted[tokens].astype(np.float64)
        amounts = values[tokens] * weights
        overall = (amounts.sum() + 0.1) / (weights.sum() + 1)
        on_page = (np.bincount(pages, amounts)[pages] - amounts + 2 * overall) / (
            np.bincount(pages, weights)[pages] - weights + 2
        )
        nearby = (_sum_nearby(amounts) + on_page) / (_sum_nearby(weights) + 1)
        return [np.full(len(values), overall), self.term_mean(on_page), self.term_mean(nearby)]


def _sum_nearby(values: np.ndarray) -> np.ndarray:
    running = np.cumsum(np.pad(values, (NEARBY_WORDS + 1, NEARBY_WORDS)))
    return np.maximum(running[2 * NEARBY_WORDS + 1 :] - running[: len(values)] - values, 0)
