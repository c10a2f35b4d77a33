"""The words that a misread term may stand for: the archive's own, and the common words of its languages."""

from collections.abc import Mapping
from itertools import repeat
from typing import NamedTuple

import numpy as np

from ocrdb.misreadings.neighbours import NeighbourIndex, deletion_keys, outline_keys
from ocrdb.misreadings.spelling import LETTERS, POWERS, WIDTH, Alphabet, LetterModel, Lookup, Spellings
from ocrdb.misreadings.wordlists import WordList, is_word

MAX_WORDS = 200_000
# An archive of this many words says as much about a word's frequency as the published list does.
LIST_WEIGHT = 300_000
MAX_PART = 16
LOST_SPACE_COST = 3.0


def zipf(frequencies: np.ndarray) -> np.ndarray:
    """Frequency on a scale from 0 (not listed) through 3 (once in a million words) to about 8."""
    return np.log10(np.maximum(frequencies * 1e9, 1))


class Partition(NamedTuple):
    """Terms cut into words."""

    parts: np.ndarray  # lexicon rows from last to first, then -1
    log_chance: np.ndarray


class Lexicon:
    """Arrays with one row a word, commonest first."""

    def __init__(self, word_list: WordList, occurrences: Mapping[str, int], total: int) -> None:
        """`occurrences` counts the archive's commonest terms, out of `total` words."""
        self.word_list, self.total = word_list, total
        pool = [*filter(is_word, occurrences), *word_list.common, *sorted(word_list.own)]
        words = np.array([word for word in dict.fromkeys(pool) if len(word) < WIDTH], dtype=object)
        counts = np.array([occurrences.get(word, 0) for word in words])
        listed, vetted = word_list.frequency_of(words), word_list.vouches_for(words)
        # An unlisted term that is frequent may be a name, or may be a frequent misreading.
        trust = np.where(vetted | (zipf(listed) >= 3), 1.0, 0.2)
        chance = (counts * trust + listed * LIST_WEIGHT) / (total + LIST_WEIGHT)
        rows = np.lexsort((-chance, trust < 1))[:MAX_WORDS]
        rows = rows[np.argsort(-chance[rows], kind="stable")]

        self.words, self.occurrences, self.vetted = words[rows], counts[rows], vetted[rows]
        self.zipf, self.log_chance = zipf(listed[rows]), np.log(chance[rows], dtype=np.float32)
        self.alphabet = Alphabet([*self.words, *occurrences])
        self.spellings = self.alphabet.spell(self.words)
        self.letter_sets = self.spellings.letter_sets()
        self.by_deletion = NeighbourIndex(self.spellings, deletion_keys)
        self.by_outline = NeighbourIndex(self.spellings, outline_keys(self.alphabet))
        self.letters = LetterModel(self.spellings.take(np.flatnonzero(self.vetted)))
        in_words = np.bincount(self.spellings.codes[self.vetted].ravel(), minlength=LETTERS)
        self.is_letter = (in_words > 0) & (np.arange(LETTERS) > 1)
        self._rows = {word: row for row, word in enumerate(self.words)}
        # Nearly every short string is listed as something, so short parts must be common words.
        sound = np.flatnonzero((trust[rows] == 1) & (self.zipf >= 7.2 - 1.2 * self.spellings.lengths))
        self._parts = Lookup(self.spellings.take(sound).hashes(), sound, missing=-1)

    def rows_of(self, words: np.ndarray) -> np.ndarray:
        """Each word's row, or -1."""
        return np.fromiter(map(self._rows.get, words, repeat(-1)), np.int64)

    def partition(self, terms: Spellings, most: int = 4) -> Partition:
        """The likeliest way to read each term as two to `most` words run together (Viterbi)."""
        count = len(terms.lengths)
        best = np.full((WIDTH + 1, count), -np.inf)
        best[0] = LOST_SPACE_COST
        last_word = np.full((WIDTH + 1, count), -1)
        for start in range(WIDTH):
            rows = np.flatnonzero(np.isfinite(best[start]) & (terms.lengths > start))
            hashes = np.zeros(len(rows), np.uint64)
            for end in range(start + 1, min(start + MAX_PART, WIDTH) + 1):
                within = terms.lengths[rows] >= end + (start == 0)
                rows = rows[within]
                if not len(rows):
                    break
                hashes = hashes[within] + terms.codes[rows, end - 1] * POWERS[end - start - 1]
                words = self._parts[hashes]
                score = best[start, rows] + self.log_chance[words] - LOST_SPACE_COST
                better = (words >= 0) & (score > best[end, rows])
                best[end, rows[better]], last_word[end, rows[better]] = score[better], words[better]
        everyone, ends = np.arange(count), terms.lengths
        parts = np.full((count, most), -1)
        for place in range(most):
            parts[:, place] = last_word[ends, everyone]
            ends = ends - np.where(parts[:, place] >= 0, self.spellings.lengths[parts[:, place]], 0)
        whole = (ends == 0) & (terms.lengths < WIDTH)
        parts[~whole] = -1
        return Partition(parts, np.where(whole, best[terms.lengths, everyone], -np.inf))
