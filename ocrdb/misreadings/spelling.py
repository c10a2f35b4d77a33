"""Words as rows of small integers, so that NumPy can work on many at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

WIDTH = 24  # longer terms are judged by their beginning
LETTERS = 96  # code 0 is padding, and code 1 stands for every rare character
BASE = 0x9E3779B97F4A7C15
POWERS = np.array([pow(BASE, place + 1, 2**64) for place in range(WIDTH)], dtype=np.uint64)


class Spellings(NamedTuple):
    codes: np.ndarray  # one padded row a word
    lengths: np.ndarray

    def take(self, rows: np.ndarray) -> "Spellings":
        return Spellings(self.codes.take(rows, axis=0), self.lengths[rows])

    def hashes(self) -> np.ndarray:
        return self.codes.astype(np.uint64) @ POWERS

    def letter_sets(self) -> np.ndarray:
        """A bit for each letter that a word has, and another if it has it twice. Rare letters share bits."""
        once, twice = np.zeros((2, len(self.lengths)), np.uint64)
        for codes in self.codes.T:
            bits = (codes > 0).astype(np.uint64) << codes % 32
            twice |= once & bits
            once |= bits
        return twice << 32 | once


class Alphabet:
    """Codes for the commonest characters of some words."""

    def __init__(self, words: Sequence[str]) -> None:
        counts = np.bincount(np.frombuffer("".join(words).encode("utf-32-le"), np.uint32), minlength=128)
        counts[[ord(character) for character in "0123456789abcdefghijklmnopqrstuvwxyz"]] += 1
        commonest = np.argsort(-counts, kind="stable")[: min(LETTERS - 2, np.count_nonzero(counts))]
        self._codes = np.ones(0x110000, np.uint8)
        self._codes[commonest] = np.arange(2, len(commonest) + 2)
        self._codes[0] = 0

    def spell(self, words: Sequence[str] | np.ndarray) -> Spellings:
        points = np.array(words, dtype=f"U{WIDTH}").view(np.uint32).reshape(len(words), WIDTH)
        codes = self._codes[points]
        return Spellings(codes, np.count_nonzero(codes, axis=1))


class Lookup:
    """A read-only map from integers to numbers, asked for many keys at once."""

    def __init__(self, keys: np.ndarray, values: np.ndarray, missing: int = 0) -> None:
        order = np.argsort(keys, kind="stable")
        self._keys, self._values, self._missing = keys[order], values[order], missing

    @classmethod
    def counting(cls, keys: np.ndarray) -> "Lookup":
        return cls(*np.unique(keys, return_counts=True))

    def __getitem__(self, keys: np.ndarray) -> np.ndarray:
        if not len(self._keys):
            return np.full(keys.shape, self._missing)
        places = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return np.where(self._keys[places] == keys, self._values[places], self._missing)


def letter_runs(words: Spellings, order: int) -> tuple[np.ndarray, np.ndarray]:
    """Every run of `order` characters that ends at a letter or at a word's end: its word, and its number."""
    padded = np.pad(words.codes, ((0, 0), (order - 1, 1)))
    rows, ends = np.nonzero(np.arange(WIDTH + 1) <= words.lengths[:, None])
    starts, flat = rows * padded.shape[1] + ends, padded.ravel()
    runs = np.zeros(len(rows), np.int64)
    for offset in range(order):
        runs = runs * LETTERS + flat[starts + offset]
    return rows, runs


class LetterModel:
    """How much a string looks like a word of the language: an interpolated model of four-letter runs."""

    ORDER = 4
    SLOTS = 2_097_143  # a prime; longer runs share slots, which blurs their counts a little

    def __init__(self, words: Spellings) -> None:
        _, runs = letter_runs(words, self.ORDER)
        self._counts = [
            [np.bincount(slots, minlength=size).astype(np.float32) for slots in (whole, history)]
            for size, whole, history in self._slots(runs)
        ]

    def _slots(self, runs: np.ndarray) -> list[tuple[int, np.ndarray, np.ndarray]]:
        tails = [(min(LETTERS**n, self.SLOTS), runs % LETTERS**n) for n in range(1, self.ORDER + 1)]
        return [(size, tail % size, tail // LETTERS) for size, tail in tails]

    def surprise(self, words: Spellings) -> tuple[np.ndarray, np.ndarray]:
        """Each word's total surprise in nats, and that of its least expected letter."""
        rows, runs = letter_runs(words, self.ORDER)
        chance = np.full(len(runs), 1 / LETTERS, np.float32)
        for (wholes, histories), (_, whole, history) in zip(self._counts, self._slots(runs), strict=True):
            seen = histories[history]
            chance = (np.minimum(wholes[whole], seen) + 8 * chance) / (seen + 8)
        nats = np.minimum(-np.log(chance), 14)
        starts = np.searchsorted(rows, np.arange(len(words.lengths)))
        return np.add.reduceat(nats, starts), np.maximum.reduceat(nats, starts)
