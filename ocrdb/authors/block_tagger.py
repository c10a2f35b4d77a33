"""The first tier: a page's title, authors' block, affiliations and abstract."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ocrdb.authors.block import Block, block_of
from ocrdb.authors.layout import Frame, Line, lines_of
from ocrdb.authors.line_features import line_features
from ocrdb.authors.model import ABSTRACT, AFFILIATION, AUTHOR, TITLE, Model
from ocrdb.authors.paragraphs import (
    headed_abstract,
    is_abstract_heading,
    is_submission,
    opening_cues,
    whole_abstract,
    whole_title,
    with_run_on_lines,
)
from ocrdb.authors.spelling import CJK, fold
from ocrdb.page import Box, Page, box_around

MAX_BLOCK_LENGTH = 20_000  # characters: about a thousand names
_LEAST_PROBABILITY = 0.15  # of the likeliest line, below which a page has no such field
_POSSIBLE = 0.02  # enough for a line that is set as part of the title
_FARTHEST_AUTHOR = 13  # ems from one row of names to the next, which leaves room for an address
_TITLE_MARKS = re.compile(r"^(?:title|titre|titel)\s*[:._]+\s*|\s*[*∗†‡]+$", re.IGNORECASE)
_ABSTRACT_HEADING = re.compile(r"^\W*\w+\s*[-.:—–．：]*\s*")
_AFFILIATION_MARK = re.compile(r"^(?:\(?\d\)|\d(?!\d)|[*∗†‡§¹²³]+|[a-f](?= ?[A-Z]))\s*")


class Passage(NamedTuple):
    """A title, an abstract or one affiliation. The box is on the original page."""

    text: str
    confidence: float
    box: Box | None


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
    for at in np.flatnonzero(probabilities[:, TITLE] > _POSSIBLE / 10):
        probabilities[at, TITLE] *= not is_submission(lines[at])
    # A page with an author has a title too, however doubtful, but on another line.
    probabilities[probabilities[:, AUTHOR] > 0.7, TITLE] = 0
    title = _best_run(
        probabilities[:, TITLE],
        _POSSIBLE / 10 if probabilities[:, AUTHOR].max() > 0.5 else _LEAST_PROBABILITY,
    )
    if title:
        title = whole_title(
            lines,
            with_run_on_lines(
                lines, title, (probabilities[:, TITLE] > _POSSIBLE) & (probabilities[:, AUTHOR] < 0.3)
            ),
        )
        passage = _passage(lines, title, probabilities[:, TITLE])
        blocks.title = passage._replace(text=_TITLE_MARKS.sub("", passage.text) or passage.text)
    abstract = _best_run(probabilities[:, ABSTRACT], least=0.3)
    if title and not abstract and any(map(is_abstract_heading, lines)):
        abstract = headed_abstract(lines, title[-1] + 1)
    if abstract:
        abstract = whole_abstract(lines, abstract)
        passage = _passage(lines, abstract, probabilities[:, ABSTRACT])
        if "abstract" in opening_cues(lines[abstract[0]]):
            passage = passage._replace(text=_ABSTRACT_HEADING.sub("", passage.text))
        blocks.abstract = passage if passage.text else None
    blocks.affiliations = _affiliations(lines, probabilities[:, AFFILIATION])
    authors = probabilities[:, AUTHOR].copy()
    authors[title] = 0
    chosen = np.flatnonzero(authors >= max(min(0.4, 0.8 * authors.max()), _LEAST_PROBABILITY)).tolist()
    # A list of names goes on after a comma.
    after_comma = np.array([False, *(line.text.endswith((",", " and", "&")) for line in lines[:-1])])
    for added in sorted(set(with_run_on_lines(lines, chosen, after_comma & (authors > 0.1))) - set(chosen)):
        authors[added] = max(authors[added], min(authors[added - 1], 0.5))
        chosen.append(added)
    blocks.authors = block_of(lines, _one_group(lines, chosen, authors, title), Frame.of(page))
    if len(blocks.authors.text) > MAX_BLOCK_LENGTH:
        blocks.authors = Block()
    blocks.certainty = authors[blocks.authors.line_indexes].tolist()
    return blocks


def _one_group(
    lines: list[Line], chosen: list[int], probabilities: np.ndarray, title: list[int]
) -> list[int]:
    """Authors stand together. Names far down the page from the likeliest group are someone else's."""
    tops = {at: box[1] for at in chosen if (box := lines[at].box)}
    if not tops:
        return chosen
    groups: list[list[int]] = []
    for at in sorted(chosen, key=tops.__getitem__):
        if groups and tops[at] - tops[groups[-1][-1]] < _FARTHEST_AUTHOR * lines[at].size:
            groups[-1].append(at)
        else:
            groups.append([at])
    anchor = title[-1] if title else 0
    return sorted(max(groups, key=lambda group: probabilities[group].max() - abs(min(group) - anchor) / 100))


def _best_run(probabilities: np.ndarray, least: float) -> list[int]:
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
