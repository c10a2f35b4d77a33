"""The second tier: the names in an authors' block."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ocrdb.authors.char_features import char_features
from ocrdb.authors.lexicon import class_of, cues_of
from ocrdb.authors.model import Model
from ocrdb.authors.names import SUFFIX, split_name
from ocrdb.authors.spelling import CJK_RANGES, TOKEN, is_cjk
from ocrdb.page import Box

_LEAST_CONFIDENCE = 0.15
_LONGEST_NAME = 80
_NAME_GOES_ON = re.compile(rf",? ?{SUFFIX}|(?<=\b\w)\.")
_NOT_IN_A_NAME = re.compile(r"@|\d{3}")
_MAILBOX = re.compile(r"\S*[a-z]{2}\.\w\S*")  # Ada.Marlowe, where OCR lost the rest of the address
_REST_OF_WORD = re.compile(r"[a-zß-ž]+")
_RUN_TOGETHER = re.compile(r"([A-Z][a-zß-ž]{2,})([A-Z][a-zß-ž]+)")
_INVERTED_INITIAL = re.compile(r", [A-Z](?=\.)")
_KANJI = re.compile("[\u3005\u3400-\u9fff]")
_MOST_KANJI = 6  # in one name
_SEPARATOR = re.compile(r"\s?[,;&]\s?|['’*!?]\s|\s(?:and|et|und)\s|\s")
_LONE_WORD = re.compile(rf"(?<!\S)(?:[A-Z][a-zß-ž]+|[{CJK_RANGES}]{{1,2}})(?!\S)")


class Name(NamedTuple):
    """`start` and `end` delimit it in the tagged text, as a Python slice."""

    name: str
    family: str
    given: str | None
    confidence: float
    start: int
    end: int


def tag_names(
    model: Model, text: str, boxes: list[Box] | None = None, certainty: list[float] | None = None
) -> list[Name]:
    """The names in an authors' block, given for each character its upright box and its line's probability."""
    if not text.strip():
        return []
    probabilities = model.name_probabilities(char_features(text, boxes or []))
    names = []
    _join_fragments(text, probabilities)
    for run in likely_runs(probabilities):
        # A cut is as sure as the least sure decision inside the name or just around it.
        around = max(probabilities[at] if 0 <= at < len(text) else 0 for at in (run.start() - 1, run.end()))
        for part in _single_names(text, probabilities, *run.span()):
            if not (span := _trimmed(text, *part)):
                continue
            start, end = span
            inside = probabilities[start : min(end, part[1])].min()
            confidence = float(min(inside, 1 - around)) * (certainty[start] if certainty else 1)
            printed = " ".join(re.sub(r"(?<=\w[-‐])\s", "", text[start:end]).split())
            if glued := _RUN_TOGETHER.fullmatch(printed):
                printed = " ".join(glued.groups())
            if confidence >= _LEAST_CONFIDENCE:
                family, given, _ = split_name(printed)
                names.append(Name(printed, family, given, confidence, start, end))
    return names


def likely_runs(probabilities: np.ndarray) -> list[re.Match[str]]:
    return list(re.finditer("1+", "".join("01"[likely] for likely in (probabilities >= 0.5).tolist())))


def _join_fragments(text: str, probabilities: np.ndarray) -> None:
    """A lone word is no name, so one that only a doubtful space parts from a name belongs to it."""
    for word in _LONE_WORD.finditer(text):
        letters = probabilities[word.start() : word.end()]
        if letters.min() > 0.2 and letters[:-1].min(initial=letters[0]) < 0.5:  # a last letter may be a mark
            letters[:] = letters.clip(0.5)
    for run in likely_runs(probabilities):
        initial = _INVERTED_INITIAL.match(text, run.end())
        if initial and text[run.start() : run.end()].isalpha():
            letters = probabilities[run.end() : initial.end()]
            letters[letters > 0.2] = letters[letters > 0.2].clip(0.5)
    for left, right in pairwise(likely_runs(probabilities)):
        gap = left.end()
        parts = text[left.start() : gap], text[right.start() : right.end()]
        lone = any(
            len(part) == 1
            if is_cjk(part)
            else part.isalpha() and part[0].isupper() and not _RUN_TOGETHER.fullmatch(part)
            for part in parts
        )
        if lone and right.start() == gap + 1 and text[gap].isspace() and probabilities[gap] > 0.05:
            probabilities[gap] = 0.5


def _single_names(text: str, probabilities: np.ndarray, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut a run that must be several names: whole ones on two lines or around `and`, or too many kanji."""
    too_long = len(_KANJI.findall(text, start, end)) > _MOST_KANJI
    cuts = [
        cut
        for cut in _SEPARATOR.finditer(text, start, min(end, start + 100))
        if (too_long or cut[0] == "\n" or not cut[0].isspace())
        and _is_whole(text[start : cut.start()])
        and _is_whole(text[cut.end() : end][:100])
    ]
    if not cuts or end - start > 500:
        yield start, end
        return
    cut = min(cuts, key=lambda cut: probabilities[cut.start()])
    yield from _single_names(text, probabilities, start, cut.start())
    yield from _single_names(text, probabilities, cut.end(), end)


def _is_whole(text: str) -> bool:
    tokens = TOKEN.findall(text)
    if is_cjk(text):
        return len("".join(tokens)) >= 3
    return (
        (len(text.split()) >= 2 or "." in text)
        and len(tokens) >= 2
        and len(tokens[-1]) > 1
        and tokens[0][0].isupper()
        and tokens[-1][0].isupper()
    )


def _trimmed(text: str, start: int, end: int) -> tuple[int, int] | None:
    """From first letter to last, with any suffix. A lone word is a name only if it is the whole text."""
    tokens = list(TOKEN.finditer(text, start, end))
    letters = "".join(token[0] for token in tokens)
    if len(letters) < 2 or not (
        is_cjk(letters)
        or (len(tokens) > 1 and len(letters) > 2)
        or letters == text.strip()
        or _RUN_TOGETHER.fullmatch(letters)
    ):
        return None
    start, end = tokens[0].start(), tokens[-1].end()
    if end - start > _LONGEST_NAME or _NOT_IN_A_NAME.search(text, start, end + 1):
        return None
    if _MAILBOX.fullmatch(text, start, end) or any("institution" in cues_of(token[0]) for token in tokens):
        return None
    if (rest := _REST_OF_WORD.match(text, end)) and _completes(tokens[-1][0], rest[0]):
        end = rest.end()
    suffix = _NAME_GOES_ON.match(text, end)
    return start, suffix.end() if suffix else end


def _completes(word: str, letters: str) -> bool:
    """A letter or two are a footnote mark, unless they are late in the alphabet and make a known name."""
    return len(letters) > 2 or (
        letters > "f" and "F" in class_of(word + letters) and "F" not in class_of(word)
    )
