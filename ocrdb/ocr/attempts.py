"""Reading a page once where that is enough, and otherwise turned, smoothed or for its small print."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ocrdb.ocr.engines import Engine
from ocrdb.ocr.prepare import Prepared, prepare, smoothed
from ocrdb.ocr.survey import Survey, survey
from ocrdb.page import Word, confidence_of

_UPRIGHT_CONFIDENCE = 0.6
_CLEAN_CONFIDENCE = 0.85
_SURE_WORD = 0.7
_WORDLIKE = re.compile(r"\w{3}|\d\d|[\u3040-\u9fff]{2}")
_SAMPLE_LETTERS = 26  # the side of a sample, in letter heights
_RAGGED_HEIGHT = 12  # pixels; smaller letters have no detail to spare
_SPARSE_CHARACTERS = 400
_SMALL_PRINT_AREA = 20_000  # in squares of its own height; more is the grain of a picture
_DARK_PAGE = 215  # mean grey level


class Attempt(NamedTuple):
    prepared: Prepared
    words: list[Word]

    @property
    def confidence(self) -> float:
        return confidence_of(self.words) or 0.0

    @property
    def characters(self) -> int:
        return sum(len(word.text) for word in self.words)

    @property
    def evidence(self) -> int:
        """How many characters were read with confidence. Specks and pictures also give a letter or two."""
        sure = (word.text for word in self.words if (word.confidence or 0) > _SURE_WORD)
        return sum(len(text) for text in sure if _WORDLIKE.search(text))


class PageReader:
    def __init__(self, engine: Engine, deadline: float) -> None:
        self._engine, self._deadline = engine, deadline

    def read(self, grey: np.ndarray, found: Survey) -> list[Attempt]:
        """The main reading, then any of other parts of the page."""
        main = self._right_way_up(grey, found)
        if main.confidence < _CLEAN_CONFIDENCE and found.letter_height >= _RAGGED_HEIGHT:
            main = self._smoother(main, grey, found)
        if main.characters > _SPARSE_CHARACTERS:
            return [main]
        return [main, *self._small_print(main, grey, found)]

    def _once(self, grey: np.ndarray, found: Survey, quarter_turns: int) -> Attempt:
        prepared = prepare(grey, found, quarter_turns, self._engine.letter_height)
        return Attempt(prepared, self._engine.read(prepared, self._deadline))

    def _right_way_up(self, grey: np.ndarray, found: Survey) -> Attempt:
        upright = None if found.sideways else self._once(grey, found, 0)
        if upright and upright.confidence > _UPRIGHT_CONFIDENCE and upright.evidence:
            return upright
        evidence = [self._once(_sample(grey, found), found, turns).evidence for turns in range(4)]
        turns = evidence.index(max(evidence))
        if upright is None and evidence[turns] <= 2 * evidence[0] + 10:
            upright = self._once(grey, found, 0)
        if any(evidence):
            others = [turns] if turns else []
        else:  # the sample fell on a picture
            others = [1, 3] if upright and upright.characters < _SPARSE_CHARACTERS / 10 else []
        turned = [self._once(grey, found, turns) for turns in others]
        best = max(turned, key=lambda attempt: attempt.evidence, default=None)
        if upright and (best is None or best.evidence <= 1.5 * upright.evidence + 3):
            return upright
        assert best is not None
        return best

    def _smoother(self, main: Attempt, grey: np.ndarray, found: Survey) -> Attempt:
        """Grain and dither fray the letters, and a blur mends them. A sample tells whether it helps."""
        turns, radius, sample = main.prepared.quarter_turns, found.letter_height / 16, _sample(grey, found)
        before, after = (self._once(each, found, turns) for each in (sample, smoothed(sample, radius)))
        if after.evidence <= 1.1 * before.evidence + 3:
            return main
        grey = smoothed(grey, radius)
        again = self._once(grey, survey(grey) or found, turns)  # whole letters are taller than their pieces
        return max(main, again, key=lambda attempt: attempt.evidence)

    def _small_print(self, main: Attempt, grey: np.ndarray, found: Survey) -> Iterator[Attempt]:
        """On a cover or an advertisement, large type and pictures set the scale and hide the rest."""
        rest, last, turns = grey.copy(), main, main.prepared.quarter_turns
        for negative in (False, True) if cv2.mean(grey)[0] < _DARK_PAGE else (False,):
            read = [word.box for word in last.words if word.box and (word.confidence or 0) > 0.2]
            for x0, y0, x1, y1 in last.prepared.on_source(read).round().clip(1).astype(int).tolist():
                rest[y0 - 1 : y1 + 1, x0 - 1 : x1 + 1] = 255
            picture = cv2.bitwise_not(rest) if negative else rest
            small = survey(picture, largest=max(0.7 * found.letter_height, _RAGGED_HEIGHT))
            if small and any(small.rows):
                (x, y, width, height), margin = small.rows, int(5 * small.letter_height)
                left, top = max(x - margin, 0), max(y - margin, 0)
                part = picture[top : y + height + margin, left : x + width + margin]
                if part.size > _SMALL_PRINT_AREA * small.letter_height**2:
                    continue
                last = self._once(part, small._replace(skew=found.skew), turns)
                last.prepared.from_source @= np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
                last = last._replace(words=_sure_lines(last))
                if last.words:
                    yield last


def _sample(grey: np.ndarray, found: Survey) -> np.ndarray:
    """The part of the page with most letters."""
    reach = int(_SAMPLE_LETTERS * found.letter_height / 2)
    return grey[tuple(slice(max(middle - reach, 0), middle + reach) for middle in found.busiest)]


def _sure_lines(attempt: Attempt) -> list[Word]:
    lines: dict[int, Attempt] = {}
    for word in attempt.words:
        lines.setdefault(word.line_no, Attempt(attempt.prepared, [])).words.append(word)
    sure = (line for line in lines.values() if line.evidence > max(4, line.characters / 3))
    return [word for line in sure for word in line.words]
