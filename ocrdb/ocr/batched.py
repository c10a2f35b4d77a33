"""The default engine: Tesseract's own networks, run on all of a page's lines at once."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ocrdb.ocr.cleaning import cleaned, stacked_blobs
from ocrdb.ocr.columns import reading_order, split_at_gutters
from ocrdb.ocr.decoding import Decoder
from ocrdb.ocr.lexicon import Lexicon
from ocrdb.ocr.line_picture import ALPHABET_MARGINS, HAN_MARGINS, LinePicture
from ocrdb.ocr.line_words import words_of
from ocrdb.ocr.lines import Line, find_lines
from ocrdb.ocr.network import Network
from ocrdb.ocr.prepare import Prepared
from ocrdb.ocr.traineddata import TrainedData
from ocrdb.ocr.word_list import WordList
from ocrdb.page import Word, confidence_of

_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_HOPE, _DOUBTFUL = 0.02, 0.85
_MOST_DOUBTFUL = 0.3
_JUNK = 0.15  # a line less sure than this is part of a picture, or handwriting
_JUNK_IF_SHORT = 0.5


class BatchedEngine:
    name = "batched"
    letter_height = 18

    def __init__(self, model_files: Sequence[Path]) -> None:
        self._languages = [_Language(file) for file in model_files]

    def read(self, page: Prepared, deadline: float) -> list[Word]:
        grey, blobs = cleaned(page.grey, page.letter_height)
        if any(language.is_han for language in self._languages):
            blobs = stacked_blobs(grey, page.letter_height)
        lines = split_at_gutters(find_lines(blobs, page.letter_height), page.letter_height)
        lines.sort(key=lambda line: line.y)
        readings = zip(*(language.read(grey, lines, deadline) for language in self._languages), strict=True)
        chosen = (_without_junk(_surest(each)) for each in readings)
        kept = [(line, words) for line, words in zip(lines, chosen, strict=True) if words]
        return [
            word._replace(block_no=block_no, line_no=line_no)
            for index, block_no, line_no in reading_order([line for line, _ in kept])
            for word in kept[index][1]
        ]


class _Language:
    def __init__(self, model_file: Path) -> None:
        self._network = Network(model_file)
        model = TrainedData(model_file)
        self.is_han = not {"一", "이"}.isdisjoint(model.characters())  # Hangul is built alike
        self._margins = HAN_MARGINS if self.is_han else ALPHABET_MARGINS
        words = WordList(model_file.stem, model.characters(), model.word_graph())
        self._lexicon = Lexicon(
            None if self.is_han else words
        )  # without spaces, there are no words to look up
        self._decoder = Decoder(model.characters(), model.codes(), model.network()[1], self._lexicon)

    def read(self, grey: np.ndarray, lines: list[Line], deadline: float) -> list[list[Word]]:
        readings = self._look(grey, lines, self._margins[0], deadline)
        doubtful = [number for number, words in enumerate(readings) if _is_worth_another_look(words)]
        widths = np.array([line.right - line.left for line in lines])
        # Where much is doubtful the print is to blame, and another look gains little for its time.
        if widths[doubtful].sum() > _MOST_DOUBTFUL * widths.sum() and not self.is_han:
            return readings
        again = self._look(grey, [lines[number] for number in doubtful], self._margins[1], deadline)
        for number, words in zip(doubtful, again, strict=True):
            readings[number] = _surest([readings[number], words])
        return readings

    def _look(
        self, grey: np.ndarray, lines: list[Line], margins: tuple[float, ...], deadline: float
    ) -> list[list[Word]]:
        pictures = [LinePicture(grey, line, self._network.height, margins) for line in lines]
        outputs = self._network.run([picture.pixels for picture in pictures], deadline)
        readings = []
        broken: list[tuple[Line, str]] = []
        for line, picture, output in zip(lines, pictures, outputs, strict=True):
            if time.monotonic() > deadline:
                raise TimeoutError
            broken = [(above, stem) for above, stem in broken if line.y - above.y < 3 * line.size]
            stem = next(
                (stem for above, stem in broken if above.left < line.right and line.left < above.right), ""
            )
            stretches, doubt = self._decoder.decode(output, picture.gaps(len(output)), stem)
            words = words_of(stretches, doubt, picture, self._lexicon)
            if words and (match := _BROKEN_WORD.search(words[-1].text)):
                broken.append((line, match[1]))
            readings.append(words)
        return readings


def _is_worth_another_look(words: list[Word]) -> bool:
    return any(len(word.text) > 2 and _HOPE < (word.confidence or 0) < _DOUBTFUL for word in words)


def _without_junk(words: list[Word]) -> list[Word]:
    """Of a line that is mostly a picture or handwriting, only the words that are sure."""
    characters = sum(letter.isalnum() for word in words for letter in word.text)
    if characters and (confidence_of(words) or 0) > (_JUNK if characters > 3 else _JUNK_IF_SHORT):
        return words
    return [word for word in words if len(word.text) > 3 and (word.confidence or 0) > _JUNK_IF_SHORT]


def _surest(readings: Sequence[list[Word]]) -> list[Word]:
    """One line from several languages' readings: between the spaces that all agree on, the surest wins."""
    if len(readings) == 1:
        return readings[0]
    spans = [
        (word.box[0], word.box[2], number, word)
        for number, words in enumerate(readings)
        for word in words
        if word.box
    ]
    groups: list[list[list[Word]]] = []
    reached = -np.inf
    for left, right, number, word in sorted(spans, key=lambda span: span[0]):
        if left >= reached - 1:
            groups.append([[] for _ in readings])
        groups[-1][number].append(word)
        reached = max(reached, right)
    return [word for group in groups for word in max(group, key=lambda words: confidence_of(words) or 0)]
