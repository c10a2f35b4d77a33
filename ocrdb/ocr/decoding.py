"""From the network's probabilities to text: the likeliest path where it is sure, or else a search."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ocrdb.ocr.lexicon import Lexicon

_SURE = 0.97
_SURE_SPACE = 0.97
_CANDIDATE = 0.005  # codes less likely than this are not tried
_MAX_CANDIDATES = 6
_BEAM, _BEAM_RANGE = 8, 5e-3
_HOPELESS = 0.7  # doubt for each character, at which a line is not worth a search
_SPACE = 0
_MISSED_SPACE = 0.5  # the least probability of a space in a gap


class Reading(NamedTuple):
    text: str
    steps: tuple[int, ...]  # where each character of the text was seen
    probability: float  # among the readings of its stretch


# The text so far, the codes of an unfinished character, the last code, and whether the text continues a stem.
_State = tuple[str, tuple[int, ...], int, bool]


class Decoder:
    def __init__(
        self, characters: list[str], codes: list[tuple[int, ...]], blank: int, lexicon: Lexicon
    ) -> None:
        self._blank, self._lexicon = blank, lexicon
        self._spelling = dict(
            zip(codes[::-1], characters[::-1], strict=True)
        )  # the first of equal codes wins
        # From the codes of an unfinished character, what the next code may finish or leave unfinished.
        # It may do both: one Han character's codes can be the start of another's.
        self._moves: dict[tuple[int, ...], dict[int, list[tuple[str, tuple[int, ...]]]]] = {(): {}}
        for code, character in self._spelling.items():
            self._moves.setdefault(code[:-1], {}).setdefault(code[-1], []).append((character, ()))
        for start in sorted({code[:length] for code in codes for length in range(1, len(code))}):
            self._moves.setdefault(start[:-1], {}).setdefault(start[-1], []).append(("", start))

    def decode(
        self, probabilities: np.ndarray, gaps: np.ndarray, stem: str
    ) -> tuple[list[list[Reading]], np.ndarray]:
        """The readings, best first, of each stretch between certain spaces; and the doubt at each step.

        `gaps` are the steps at which the picture shows room for a space, and `stem` is the start of a word
        that the line above broke off with a hyphen.
        """
        best = probabilities.argmax(axis=1)
        steps = np.arange(len(best))
        beside = np.concatenate([[self._blank], best, [self._blank]])
        # The network often cannot tell whether a character lasts another step, and that changes no text.
        others = probabilities.copy()
        for codes in (beside[:-2], best, beside[2:], self._blank):
            others[steps, codes] = 0
        doubt = others.sum(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(probabilities[steps, best], starts)
        doubt[starts] = np.maximum(doubt[starts], np.where(best[starts] == self._blank, 0, 1 - peaks))
        if doubt.sum() > _HOPELESS * np.count_nonzero(best[starts] != self._blank) + 0.5:
            return [], doubt
        unsure = doubt > 1 - _SURE
        for step in gaps.tolist():
            if _SPACE not in best[max(step - 3, 0) : step + 4] and (place := self._room(probabilities, step)):
                probabilities[place, _SPACE] = max(probabilities[place, _SPACE], _MISSED_SPACE)
                unsure[place] = True
        unsure_before = [0, *np.cumsum(unsure).tolist()]

        stretches = []
        runs = zip(
            best[starts].tolist(),
            starts.tolist(),
            [*starts[1:].tolist(), len(best)],
            peaks.tolist(),
            strict=True,
        )
        first = 0
        path: list[tuple[int, int]] = []
        for code, start, end, peak in [*runs, (_SPACE, len(best), len(best), 1.0)]:
            if code == _SPACE and peak > _SURE_SPACE:
                if path:
                    reading = self._spelt(path) if unsure_before[start] == unsure_before[first] else None
                    stretches.append(
                        [reading] if reading else self._search(probabilities[first:start], first, stem)
                    )
                    stem = ""
                first, path = end, []
            elif code != self._blank:
                path.append((code, start))
        return stretches, doubt

    def _room(self, probabilities: np.ndarray, step: int) -> int:
        """The emptiest step near `step`."""
        first = max(step - 1, 0)
        return first + int(probabilities[first : step + 2, self._blank].argmax())

    def _spelt(self, path: list[tuple[int, int]]) -> Reading | None:
        """The reading of a certain path, where every code is a character by itself."""
        if len(self._moves) > 1:
            return None
        characters = [(self._spelling.get((code,), ""), step) for code, step in path]
        steps = tuple(step for character, step in characters for _ in character)
        return Reading("".join(character for character, _ in characters), steps, 1.0)

    def _search(self, probabilities: np.ndarray, offset: int, stem: str) -> list[Reading]:
        """CTC prefix beam search, with the lexicon's factors in each reading's weight."""
        blank = self._blank
        # After a hyphen, the word may go on or a new one may start.
        beam: dict[_State, list] = {
            ("", (), blank, bool(start)): [1.0, self._lexicon.start(start), (), 1.0]
            for start in {"": 0, stem: 0}
        }
        for step, choices in _choices(probabilities, offset):
            grown: dict[_State, list] = {}
            floor = 0.0
            for (text, pending, last, joined), (weight, context, steps, _) in beam.items():
                moves = self._moves[pending]
                for chance, code in choices:
                    chance *= weight
                    if chance < floor:
                        break
                    for character, codes in (
                        moves.get(code, ()) if code != blank and code != last else [("", pending)]
                    ):
                        after, where, share = context, steps, chance
                        if character:
                            after, factor = context[character]
                            share *= factor
                            if share < floor:
                                continue
                            where += (step - len(pending),) * len(character)
                        state = text + character, codes, code, joined
                        if (known := grown.get(state)) is None:
                            grown[state] = [share, after, where, share]
                            if share * _BEAM_RANGE > floor:
                                floor = share * _BEAM_RANGE
                        else:
                            known[0] += share
                            if share > known[3]:  # the likeliest path says where the characters are
                                known[2:] = where, share
            if grown:
                beam = dict(sorted(grown.items(), key=_weight, reverse=True)[:_BEAM])
        totals: dict[str, float] = {}
        places: dict[str, tuple[int, ...]] = {}
        for (text, pending, _, _), (weight, context, steps, _) in beam.items():
            totals[text] = totals.get(text, 0) + weight * context.ending * (_BEAM_RANGE if pending else 1)
            places.setdefault(text, steps)
        whole = sum(totals.values()) or 1.0
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        return [Reading(text, places[text], totals[text] / whole) for text in ranked]


def _weight(entry: tuple[_State, list]) -> float:
    return entry[1][0]


def _choices(probabilities: np.ndarray, offset: int) -> Iterator[tuple[int, list[tuple[float, int]]]]:
    """Each step's likely codes, likeliest first, less the steps that only repeat a certain code."""
    by_step: dict[int, list[tuple[float, int]]] = {}
    steps, codes = np.nonzero(probabilities > _CANDIDATE)
    for step, chance, code in zip(
        steps.tolist(), probabilities[steps, codes].tolist(), codes.tolist(), strict=True
    ):
        by_step.setdefault(step, []).append((chance, code))
    certain = None
    for step, choices in by_step.items():
        if len(choices) > 1:
            certain = None
            yield offset + step, sorted(choices, reverse=True)[:_MAX_CANDIDATES]
        elif choices[0][1] != certain:
            certain = choices[0][1]
            yield offset + step, choices
