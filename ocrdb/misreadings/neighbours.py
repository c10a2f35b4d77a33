"""Finding the words that are spelt nearly like a term, without comparing all pairs.

Two words within two edits become equal when at most two letters are deleted from each. So one index
holds the hash of every such deletion (as SymSpell does), and a term looks up its own. A second index holds
outlines, in which letters of one shape are equal: it finds "like" from "hke", however many edits that takes.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from ocrdb.misreadings.spelling import BASE, LETTERS, POWERS, WIDTH, Alphabet, Spellings

WINDOW = 8  # letters indexed at each end of a word, so a long word may have any errors at its other end
BUCKET = 6  # words kept for one key: those nearest to it, then the commonest
ROW_BITS = 28
# Letters as upright strokes (i), bowls (o) and forks (v). Any other letter is its own outline.
OUTLINES = {
    "i": "iltfjr1îïí",
    "ii": "nuhbküùû",
    "iii": "m",
    "o": "ceoas05éèêëàâäáôöóç",
    "oi": "d",
    "v": "vy",
    "vv": "w",
}
SHORTEST_FOR_DELETION = 6

Keys = Callable[[Spellings], np.ndarray]


def _packed(hashes: np.ndarray, deleted: np.ndarray | int, rows: np.ndarray) -> np.ndarray:
    """Numbers that each hold a 34-bit hash, the number of deleted letters (2 bits) and the word's row."""
    return ((hashes * POWERS[-1] >> 30) << 2 | deleted) << ROW_BITS | rows.astype(np.uint64)


def _unpacked(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    keys = np.sort(keys)
    return keys >> ROW_BITS + 2, (keys & 2**ROW_BITS - 1).astype(np.int32)


def _deletions(most: int) -> tuple[np.ndarray, np.ndarray]:
    """A matrix that hashes a window once for each way of deleting letters, and how many each way deletes."""
    ways = [way for count in range(most + 1) for way in combinations(range(WINDOW), count)]
    matrix = np.zeros((WINDOW, len(ways)), np.uint64)
    for column, deleted in enumerate(ways):
        kept = [place for place in range(WINDOW) if place not in deleted]
        matrix[kept, column] = POWERS[: len(kept)]
    return matrix, np.array([len(way) for way in ways], np.uint64)


def deletion_keys(words: Spellings) -> np.ndarray:
    long = np.flatnonzero(words.lengths >= WINDOW)
    backwards = words.lengths[long, None] - 1 - np.arange(WINDOW)
    parts = []
    for rows, window, most, salt in [
        (np.arange(len(words.lengths)), words.codes[:, :WINDOW], 2, 0),
        (long, words.codes[long[:, None], backwards], 1, 1),
    ]:
        matrix, deleted = _deletions(most)
        keys = _packed(window.astype(np.uint64) @ matrix + salt, deleted, rows[:, None])
        # Deleting padding only repeats a key.
        parts.append(keys[(window == 0).astype(np.float32) @ (matrix == 0).astype(np.float32) == 0])
    return np.concatenate(parts)


def outline_keys(alphabet: Alphabet) -> Keys:
    # Appending a letter's outline to a hash is one multiplication and one addition.
    factors, addends = np.full(LETTERS, BASE, np.uint64), np.arange(LETTERS, dtype=np.uint64)
    for outline, letters in OUTLINES.items():
        codes = alphabet.spell(list(letters)).codes[:, 0]
        factors[codes] = pow(BASE, len(outline), 2**64)
        addends[codes] = sum(ord(part) * BASE**place for place, part in enumerate(outline[::-1])) % 2**64
    factors[0] = 1

    def keys(words: Spellings) -> np.ndarray:
        times, plus = factors[words.codes.T], addends[words.codes.T]
        before = np.zeros((WIDTH + 1, len(words.lengths)), np.uint64)
        for place in range(WIDTH):
            before[place + 1] = before[place] * times[place] + plus[place]
        parts = [_packed(before[-1], 0, np.arange(len(words.lengths)))]
        scale = np.ones_like(before[0])
        for place in reversed(range(WIDTH)):
            rows = np.flatnonzero(words.lengths >= max(place + 1, SHORTEST_FOR_DELETION))
            without = before[-1, rows] + (before[place, rows] - before[place + 1, rows]) * scale[rows]
            parts.append(_packed(without, 1, rows))
            scale *= times[place]
        return np.concatenate(parts)

    return keys


def _begins_run(values: np.ndarray) -> np.ndarray:
    return np.r_[True, values[1:] != values[:-1]][: len(values)]


def ranks_within(groups: np.ndarray) -> np.ndarray:
    """Each element's place in its run of equal values."""
    places = np.arange(len(groups))
    return places - np.maximum.accumulate(np.where(_begins_run(groups), places, 0))


class NeighbourIndex:
    def __init__(self, words: Spellings, keys: Keys) -> None:
        """`words` come commonest first."""
        self._keys = keys
        hashes, rows = _unpacked(keys(words))
        kept = ranks_within(hashes) < BUCKET
        hashes, self._rows = hashes[kept], rows[kept]
        starts = np.flatnonzero(_begins_run(hashes))
        self._hashes, self._starts = hashes[starts], np.r_[starts, len(hashes)]

    def pairs(self, terms: Spellings) -> np.ndarray:
        """For each key that a term shares with a word, the term's row times 2**32 plus the word's row."""
        hashes, term_rows = _unpacked(self._keys(terms))
        places = np.minimum(np.searchsorted(self._hashes, hashes), len(self._hashes) - 1)
        found = self._hashes[places] == hashes
        places, term_rows = places[found], term_rows[found]
        sizes = self._starts[places + 1] - self._starts[places]
        entries = np.repeat(self._starts[places] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        return np.repeat(term_rows.astype(np.int64) << 32, sizes) | self._rows[entries]


def merge_pairs(*sources: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct pairs of up to four sources: term rows, word rows, and the first source that has each."""
    tagged = np.sort(np.concatenate([pairs << 2 | number for number, pairs in enumerate(sources)]))
    tagged = tagged[_begins_run(tagged >> 2)]
    return tagged >> 34, tagged >> 2 & 0xFFFFFFFF, tagged & 3
