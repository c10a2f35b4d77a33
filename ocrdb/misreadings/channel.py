"""The confusion model: what it costs, in nats, to read one or two characters as one or two others."""

from collections import Counter
from collections.abc import Mapping
from itertools import permutations

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocrdb.misreadings.spelling import LETTERS, WIDTH, Alphabet, Spellings

Confusion = tuple[str, str]  # seen, meant

# Shapes that any engine mistakes for each other, in either case (terms are folded, so "u" also stands for
# the "U" that "ll" turns into). They only start the learning.
LOOK_ALIKES = (
    "c e o|a o e|a s|a u n|n u ii|b h|h k|h li|h n|h ii|i l 1 t|i j|"
    "l j|l f t|f s|r t|r i|r n|v y|v u|v r|g q|g y|"
    "m rn in ni|m nn|m n|m rr|w vv|w v|n ri|u ll|u li|u ti|d cl|d ol|d a|"
    "o 0|s 5|s 8|b 6|b 8|g 9|g 6|z 2|"
    "o d|o q|c g|e f|f p|b e|b r|b s|h fi|e é è ê ë|a à â ä á|o ô ö ó|u ù û ü|i î ï í|c ç|ß b"
)
# How writers, and not scanners, vary a word: old and regional spellings, and endings.
SPELLING_VARIANTS = (
    "u v|i j|i y|y ie|e a|e i|e ea ee ie ei|o ou oo oa|u o|u w|c k ck|c s|s z|c t|t d ed|a ai ay au|er re|"
    "s es|s th|e ae|f ph|l ll|t tt|s ss|n nn|r rr|p pp|d dd|m mm|f ff|g gg|_ e|_ s|_ n"
)
STEPS = [(1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (2, 2)]
MAX_RULES = 1500
IMPOSSIBLE = 99.0


def _rules(groups: str, rate: float) -> dict[Confusion, float]:
    shapes = [[shape.strip("_") for shape in group.split()] for group in groups.split("|")]
    return {(seen, meant): rate for group in shapes for seen, meant in permutations(group, 2)}


def confusions_between(seen: str, meant: str) -> list[Confusion]:
    """The differences of two strings, with adjacent edits taken as one: ("rn", "m"), not two edits."""
    found = []
    seen_at = meant_at = 0
    for block in Levenshtein.editops(seen, meant, score_hint=64).as_matching_blocks():
        if block.a > seen_at or block.b > meant_at:
            found.append((seen[seen_at : block.a], meant[meant_at : block.b]))
        seen_at, meant_at = block.a + block.size, block.b + block.size
    return found


class Channel:
    def __init__(self, alphabet: Alphabet, rates: Mapping[Confusion, float], floor: float) -> None:
        """`floor` is the rate of any edit of one character that `rates` lacks."""
        usable = Counter({rule: rate for rule, rate in rates.items() if max(map(len, rule)) <= 2})
        rules = [rule for rule, _ in usable.most_common(MAX_RULES)]
        # A piece's number: 0 for nothing, a letter's code, LETTERS for any pair without a rule, then pairs.
        pairs = sorted({piece for rule in rules for piece in rule if len(piece) == 2})
        self._pair_numbers = np.full((LETTERS, LETTERS), LETTERS, np.int32)
        codes = alphabet.spell(pairs).codes
        self._pair_numbers[codes[:, 0], codes[:, 1]] = LETTERS + 1 + np.arange(len(pairs))
        self._size = LETTERS + 1 + len(pairs)
        costs = np.full((self._size, self._size), IMPOSSIBLE, np.float32)
        costs[:LETTERS, :LETTERS] = -np.log(floor)
        seen, meant = (self._numbers(alphabet.spell([rule[side] for rule in rules])) for side in (0, 1))
        known = (seen != 1) & (meant != 1)
        costs[seen[known], meant[known]] = -np.log(np.array([usable[rule] for rule in rules])[known] + floor)
        costs[np.arange(2, LETTERS), np.arange(2, LETTERS)] = 0
        self._costs = costs.ravel()

    @classmethod
    def of_shapes(cls, alphabet: Alphabet) -> "Channel":
        return cls(alphabet, _rules(LOOK_ALIKES, 2e-3), floor=1e-4)

    @classmethod
    def of_writers(cls, alphabet: Alphabet) -> "Channel":
        return cls(alphabet, _rules(SPELLING_VARIANTS, 0.1), floor=1e-3)

    @classmethod
    def learnt(cls, alphabet: Alphabet, rates: Mapping[Confusion, float]) -> "Channel":
        mixed: Counter[Confusion] = Counter()
        mixed.update(_rules(LOOK_ALIKES, 1e-4))
        mixed.update(rates)
        return cls(alphabet, mixed, floor=1e-5)

    def _numbers(self, pieces: Spellings) -> np.ndarray:
        first, second = pieces.codes[:, 0], pieces.codes[:, 1]
        return np.where(pieces.lengths == 2, self._pair_numbers[first, second], first)

    def costs(self, differences: "Differences") -> np.ndarray:
        """The cost of the cheapest series of confusions that turns each word into its term."""
        costs = np.zeros(len(differences.prefix), np.float32)
        for rows, seen, meant in differences.groups:
            costs[rows] = self._align(seen, meant)
        return costs

    def _align(self, seen: np.ndarray, meant: np.ndarray) -> np.ndarray:
        """Weighted edit distance of many equally long pairs; the arrays have one row a position."""
        seen_pieces = [
            np.zeros(len(seen) + 1, seen.dtype),
            seen * self._size,
            self._pair_numbers[seen[:-1], seen[1:]] * self._size,
        ]
        meant_pieces = [
            np.zeros(len(meant) + 1, meant.dtype),
            meant,
            self._pair_numbers[meant[:-1], meant[1:]],
        ]
        surplus = len(seen) - len(meant)
        best = {(0, 0): np.zeros(seen.shape[1], np.float32)}
        for i in range(len(seen) + 1):
            # Paths that stray more than one step from the diagonals are not worth their time.
            for j in range(max(0, i - max(surplus, 0) - 1), min(len(meant), i - min(surplus, 0) + 1) + 1):
                for di, dj in STEPS:
                    if (before := best.get((i - di, j - dj))) is not None:
                        rule = seen_pieces[di][i - di] + meant_pieces[dj][j - dj]
                        cost = before + self._costs.take(rule)
                        best[i, j] = np.minimum(best[i, j], cost) if (i, j) in best else cost
        return best[len(seen), len(meant)]


class Differences:
    """Pairs of spellings less their common beginnings and ends, grouped by the lengths that remain."""

    def __init__(self, seen: Spellings, meant: Spellings) -> None:
        shorter = np.minimum(seen.lengths, meant.lengths)
        self.prefix = np.minimum(np.argmax(seen.codes != meant.codes, axis=1), shorter)
        self.suffix = np.zeros(len(shorter), np.int64)
        flat = [words.codes.ravel() for words in (seen, meant)]
        rows = np.flatnonzero(self.prefix < shorter)
        while len(rows):
            last = rows * WIDTH - self.suffix[rows] - 1
            rows = rows[flat[0][last + seen.lengths[rows]] == flat[1][last + meant.lengths[rows]]]
            self.suffix[rows] += 1
            rows = rows[self.prefix[rows] + self.suffix[rows] < shorter[rows]]
        # One common letter stays in front, for rules such as "ll" read as "l".
        start = np.maximum(self.prefix - 1, 0)
        lengths = [words.lengths - start - self.suffix for words in (seen, meant)]
        shapes = (lengths[0] * (WIDTH + 1) + lengths[1]).astype(np.int16)
        order = np.argsort(shapes, kind="stable")
        self.groups = []
        for rows in np.split(order, np.flatnonzero(np.diff(shapes[order])) + 1) if len(order) else []:
            first = rows * WIDTH + start[rows]
            seen_codes, meant_codes = (
                codes[first + np.arange(length[rows[0]])[:, None]].astype(np.int32)
                for codes, length in zip(flat, lengths, strict=True)
            )
            self.groups.append((rows, seen_codes, meant_codes))
