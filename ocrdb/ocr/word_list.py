"""The words that a language has: the model's own list and, where we have them, their frequencies."""

import math
from bisect import bisect_left
from importlib import resources

import numpy as np

_LAST_EDGE, _WORD_END = 1, 4

# The nodes of the word graph that some letters lead to, in any case, and whether they make a word.
Place = tuple[tuple[int, ...], bool]
ROOT: Place = (0,), False


class WordList:
    def __init__(self, language: str, characters: list[str], edges: np.ndarray) -> None:
        self._letters, self._edges = (
            [character.lower() for character in characters],
            edges.astype(np.uint64).data,
        )
        self._flags_at = math.ceil(math.log2(len(characters) + 1))
        self._branches: dict[int, dict[str, list[int]]] = {}
        self._by_rarity = _by_rarity(language)

    def follow(self, place: Place, letter: str) -> Place | None:
        """Where a lower-case letter leads, or None if no word goes on so."""
        edges = [edge for node in place[0] for edge in self._branches_of(node).get(letter, ())]
        if not edges:
            return None
        return tuple(edge >> 3 for edge in edges if edge >> 3), any(edge & _WORD_END for edge in edges)

    def rarities(self, letters: str) -> tuple[float, float]:
        """Minus the log frequency of the commonest word that starts with `letters`, and of those alone."""
        if not self._by_rarity:
            return (by_length := 3.0 + 2 * len(letters)), by_length  # short words are the common ones
        of_commonest = math.inf
        for rarity, words in self._by_rarity:
            place = bisect_left(words, letters)
            if place < len(words) and words[place].startswith(letters):
                of_commonest = min(of_commonest, rarity)
                if words[place] == letters:
                    return of_commonest, rarity
        return of_commonest, math.inf

    def _branches_of(self, node: int) -> dict[str, list[int]]:
        """An edge packs a character's number, three flags, and the node that it leads to, if any."""
        if node not in self._branches:
            branches = self._branches[node] = {}
            for place in range(node, len(self._edges)):
                edge, character = divmod(self._edges[place], 1 << self._flags_at)
                branches.setdefault(self._letters[character], []).append(edge)
                if edge & _LAST_EDGE:
                    break
        return self._branches[node]


def _by_rarity(language: str) -> list[tuple[float, list[str]]]:
    file = resources.files("ocrdb.ocr") / f"frequencies-{language}.txt"
    lines = file.read_text(encoding="utf-8").splitlines() if file.is_file() else []
    return [(float(rarity), words) for rarity, *words in map(str.split, lines) if rarity != "#"]
