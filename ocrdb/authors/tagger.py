"""The two tiers at work: a page's blocks, then the names in its authors' block."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ocrdb.authors.block import Block, block_of
from ocrdb.authors.char_features import char_features
from ocrdb.authors.layout import Frame, Line, lines_of
from ocrdb.authors.line_features import line_features
from ocrdb.authors.model import ABSTRACT, AFFILIATION, AUTHOR, TITLE, Model
from ocrdb.authors.names import SUFFIX, split_name
from ocrdb.authors.paragraphs import opening_cues, whole_abstract
from ocrdb.authors.spelling import CJK, TOKEN, fold, is_cjk
from ocrdb.page import Box, Page, box_around

MAX_BLOCK_LENGTH = 20_000  # characters: about a thousand names
_LEAST_PROBABILITY = 0.15  # of the likeliest line, below which a page has no such field
_LEAST_CONFIDENCE = 0.15  # of a name
_NAME_GOES_ON = re.compile(rf",? ?{SUFFIX}|(?<=\b\w)\.")
_NOT_IN_A_NAME = re.compile(r"@|\d{3}")
_REST_OF_WORD = re.compile(r"[a-zß-ž]{3,}")  # too long to be a footnote mark
_TITLE_MARKS = re.compile(r"^(?:title|titre|titel)\s*:\s*|\s*[*∗†‡]+$", re.IGNORECASE)
_ABSTRACT_HEADING = re.compile(r"^\W*\w+\s*[-.:—–．：]*\s*")
_AFFILIATION_MARK = re.compile(r"^(?:\(?\d\)|\d(?!\d)|[*∗†‡§¹²³]+|[a-f](?= ?[A-Z]))\s*")


class Passage(NamedTuple):
    """A title, an abstract or one affiliation. The box is on the original page."""

    text: str
    confidence: float
    box: Box | None


class Name(NamedTuple):
    """`start` and `end` delimit it in the tagged text, as a Python slice."""

    name: str
    family: str
    given: str | None
    confidence: float
    start: int
    end: int


@dataclass
class Blocks:
    """What the first tier finds. `certainty` is the probability of each `authors` character's line."""

    title: Passage | None = None
    abstract: Passage | None = None
    affiliations: list[Passage] = field(default_factory=list)
    authors: Block = field(default_factory=Block)
    certainty: list[float] = field(default_factory=list)


def find_blocks(model: Model, page: Page) -> Blocks:
    lines = lines_of(page)
    if not lines:
        return Blocks()
    probabilities = model.line_probabilities(line_features(lines))
    blocks = Blocks()
    title = _best_run(probabilities[:, TITLE])
    if title:
        passage = _passage(lines, title, probabilities[:, TITLE])
        blocks.title = passage._replace(text=_TITLE_MARKS.sub("", passage.text) or passage.text)
    if abstract := _best_run(probabilities[:, ABSTRACT], least=0.3):
        abstract = whole_abstract(lines, abstract)
        passage = _passage(lines, abstract, probabilities[:, ABSTRACT])
        if "abstract" in opening_cues(lines[abstract[0]]):
            passage = passage._replace(text=_ABSTRACT_HEADING.sub("", passage.text))
        blocks.abstract = passage if passage.text else None
    blocks.affiliations = _affiliations(lines, probabilities[:, AFFILIATION])
    authors = probabilities[:, AUTHOR].copy()
    authors[title] = 0
    chosen = np.flatnonzero(authors >= max(min(0.4, 0.8 * authors.max()), _LEAST_PROBABILITY)).tolist()
    blocks.authors = block_of(lines, chosen, Frame.of(page))
    if len(blocks.authors.text) > MAX_BLOCK_LENGTH:
        blocks.authors = Block()
    blocks.certainty = authors[blocks.authors.line_indexes].tolist()
    return blocks


def _best_run(probabilities: np.ndarray, least: float = _LEAST_PROBABILITY) -> list[int]:
    """The consecutive likely lines that hold the most probability."""
    likely = probabilities >= max(probabilities.max() / 2, least)
    runs = [list(run) for chosen, run in groupby(range(len(likely)), likely.__getitem__) if chosen]
    return max(runs, key=lambda run: probabilities[run].sum(), default=[])


def _passage(lines: list[Line], run: list[int], probabilities: np.ndarray) -> Passage:
    text = lines[run[0]].text
    for line in (lines[at] for at in run[1:]):
        if text[-1] in "-‐\u00ad" and text[-2:-1].isalpha():
            text = (text[:-1] if line.text[0].islower() else text) + line.text
        else:
            text += " " * (not CJK.match(line.text) and not CJK.match(text[-1])) + line.text
    boxes = [word.box for at in run for word in lines[at].words if word.box]
    return Passage(text, float(probabilities[run].mean()), box_around(boxes) if boxes else None)


def _affiliations(lines: list[Line], probabilities: np.ndarray) -> list[Passage]:
    runs: list[list[int]] = []
    for at in np.flatnonzero(probabilities >= 0.5).tolist():
        box, above = lines[at].box, lines[at - 1].box
        same_column = not box or not above or (box[1] > above[1] and box[0] < above[2] and above[0] < box[2])
        if runs and runs[-1][-1] == at - 1 and same_column and not _AFFILIATION_MARK.match(lines[at].text):
            runs[-1].append(at)
        else:
            runs.append([at])
    distinct: dict[str, Passage] = {}
    for passage in (_passage(lines, run, probabilities) for run in runs):
        text = _AFFILIATION_MARK.sub("", passage.text).strip(" ,;")
        distinct.setdefault(fold(text), passage._replace(text=text))
    return [passage for key, passage in distinct.items() if key]


def tag_names(
    model: Model, text: str, boxes: list[Box] | None = None, certainty: list[float] | None = None
) -> list[Name]:
    """The names in an authors' block, given for each character its upright box and its line's probability."""
    if not text.strip():
        return []
    probabilities = model.name_probabilities(char_features(text, boxes or []))
    names = []
    for start, end in name_spans(text, probabilities):
        # The cut is as sure as the least sure decision inside the name or just around it.
        inside = probabilities[start:end].min()
        around = 1 - max(probabilities[at] if 0 <= at < len(text) else 0 for at in (start - 1, end))
        if more := _NAME_GOES_ON.match(text, end):
            end = more.end()
        printed = " ".join(re.sub(r"(?<=[-‐])\n", "", text[start:end]).split())
        parts = split_name(printed)
        confidence = float(min(inside, around)) * (certainty[start] if certainty else 1)
        if confidence >= _LEAST_CONFIDENCE:
            names.append(Name(printed, parts.family, parts.given, confidence, start, end))
    return names


def name_spans(text: str, probabilities: np.ndarray) -> list[tuple[int, int]]:
    """Runs of likely characters, trimmed to their letters. A lone word must be the whole text."""
    spans = []
    for run in re.finditer("1+", "".join("01"[likely] for likely in (probabilities >= 0.5).tolist())):
        tokens = list(TOKEN.finditer(text, run.start(), run.end()))
        if not tokens or _NOT_IN_A_NAME.search(text, tokens[0].start(), tokens[-1].end() + 1):
            continue
        letters = "".join(token[0] for token in tokens)
        if len(letters) >= 2 and (
            is_cjk(letters) or (len(tokens) > 1 and len(letters) > 2) or letters == text.strip()
        ):
            rest = _REST_OF_WORD.match(text, tokens[-1].end())
            spans.append((tokens[0].start(), rest.end() if rest else tokens[-1].end()))
    return spans
