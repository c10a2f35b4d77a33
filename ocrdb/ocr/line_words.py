"""A decoded line as words, each with its boxes, a calibrated confidence and its other likely readings."""

import math
import re
from collections import Counter
from itertools import accumulate

import numpy as np

from ocrdb.ocr.decoding import Reading
from ocrdb.ocr.lexicon import Lexicon
from ocrdb.ocr.line_picture import LinePicture
from ocrdb.page import Alternative, Word, box_around

# A logistic model of whether a word is right, over `signs_of_error`. benchmarks/ocr_calibration.py fits it.
WEIGHTS = (-4.8, -0.34, -0.6, -1.11, 0.95, -1.82, 0.23)
_WORD = re.compile(r"\S+")
_EDGE_PUNCTUATION = re.compile(r"^\W+|\W+$")
_HAN = re.compile("[\u3400-\u9fff\uac00-\ud7af]")
_MAX_ALTERNATIVES, _MIN_ALTERNATIVE = 3, 0.02


def words_of(
    stretches: list[list[Reading]], doubt: np.ndarray, picture: LinePicture, lexicon: Lexicon
) -> list[Word]:
    """`doubt` is, for each step along the line, the probability that the network gave to other text."""
    steps = [
        step
        for best, *_ in stretches
        for letter, step in zip(best.text, best.steps, strict=True)
        if letter != " "
    ]
    if not steps:
        return []
    boxes = iter(picture.boxes(steps, len(doubt)))
    doubt_before = [0.0, *accumulate(doubt.tolist())]
    line_doubt = doubt_before[-1] / sum(_outputs(best.text) for best, *_ in stretches)
    words = []
    for best, *others in stretches:
        for match in _WORD.finditer(best.text):
            text, first, last = match[0], best.steps[match.start()], best.steps[match.end() - 1]
            rivals = _rivals(text, first, last, others)
            word_doubt = (
                doubt_before[min(last + 2, len(doubt))] - doubt_before[max(first - 1, 0)]
            ) / _outputs(text)
            signs = signs_of_error(text, sum(rivals.values()), word_doubt, line_doubt, lexicon)
            confidence = 1 / (1 + math.exp(-sum(map(float.__mul__, WEIGHTS, signs))))
            # What is not the word's goes to its rivals, but the truth is often none of them.
            scale = min(1, 0.6 * (1 - confidence) / sum(rivals.values())) if rivals else 0
            alternatives = tuple(
                Alternative(rival, round(min(share * scale, confidence), 3))
                for rival, share in rivals.most_common(_MAX_ALTERNATIVES)
                if share * scale >= _MIN_ALTERNATIVE and rival
            )
            char_boxes = tuple(next(boxes) for _ in text)
            words.append(
                Word(text, box_around(char_boxes), round(confidence, 3), 1, 1, char_boxes, alternatives)
            )
    return words


def signs_of_error(
    text: str, rivals: float, word_doubt: float, line_doubt: float, lexicon: Lexicon
) -> list[float]:
    listed = lexicon.knows(text)
    return [
        1.0,
        math.log(rivals * min(1, 8 / len(text)) + 0.003),  # a script without spaces has very long words
        math.log(word_doubt + 0.01),
        math.log(line_doubt + 0.01),
        float(listed is True),
        float(listed is False),
        float(len(text) <= 2),
    ]


def _rivals(text: str, first: int, last: int, others: list[Reading]) -> Counter[str]:
    """What the other readings have at the word's place, with probabilities. Case and punctuation aside."""
    rivals: Counter[str] = Counter()
    core = _core(text)
    spellings: dict[str, str] = {}
    for other in others:
        overlapping = [
            match[0]
            for match in _WORD.finditer(other.text)
            if other.steps[match.start()] <= last and other.steps[match.end() - 1] >= first
        ]
        cores = [_core(each) for each in overlapping]
        respaced = _HAN.search(core) and core in "".join(cores)  # the same text, in a script without spaces
        if core not in cores and not respaced:
            rival = spellings.setdefault(" ".join(cores), " ".join(overlapping))
            rivals[rival] += other.probability  # type: ignore[assignment]
    return rivals


def _outputs(text: str) -> int:
    """About how many of the network's outputs spell the text: a Han character takes three."""
    return len(text) + 2 * len(_HAN.findall(text))


def _core(text: str) -> str:
    return _EDGE_PUNCTUATION.sub("", text).lower()
