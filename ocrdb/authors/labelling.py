"""Turns an alignment into the label sequences of the two tiers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from rapidfuzz import fuzz

from ocrdb.authors.alignment import Alignment, Record, Span, find_names, find_passage
from ocrdb.authors.block import block_of
from ocrdb.authors.layout import Frame, Line
from ocrdb.authors.lexicon import cues_of
from ocrdb.authors.paragraphs import headed_abstract, is_far_below
from ocrdb.authors.spelling import TOKEN, fold
from ocrdb.page import Box

TagSet = Literal["2-tag", "2+pos"]
# Later characters share the last position's tag, which keeps training quick.
_LAST_POSITION = {"a": 8, "d": 3}
_SENTENCE_WORD = re.compile(r"\b[a-zé]{4,}\b")


@dataclass
class Byline:
    """An authors' block and where its names are."""

    text: str
    boxes: list[Box]
    spans: list[Span]


def strays_of(lines: list[Line], found: Alignment) -> list[int]:
    """Short lines after the byline, which the first tier may let in and the second must then refuse."""
    last = max(found.authors, default=len(lines))
    near = range(last + 1, min(last + 4, len(lines)))
    return [at for at in near if at not in found.title and _is_address(lines[at])][:2]


def _is_address(line: Line) -> bool:
    return len(line.text) < 90 and (
        _names_institution(line) or bool(re.search(r"@|\d{3}|[A-Z]{3}\b.*[a-z]", line.text))
    )


def byline_of(
    lines: list[Line], found: Alignment, names: list[str], frame: Frame, strays: Sequence[int] = ()
) -> Byline | None:
    """None unless every name is found, since a missed one would be taught as a delimiter."""
    block = block_of(lines, sorted({*found.authors, *strays}), frame)
    own = "".join(
        "#" if at not in found.authors else sign
        for sign, at in zip(block.text, block.line_indexes, strict=True)
    )
    spans = [span for span in find_names(own, names) if span]
    return Byline(block.text, block.boxes, sorted(spans)) if names and len(spans) == len(names) else None


def char_labels(byline: Byline, tag_set: TagSet) -> list[str]:
    labels = ["d"] * len(byline.text)
    for start, end in byline.spans:
        labels[start:end] = "a" * (end - start)
    if tag_set == "2-tag":
        return labels
    return [
        f"{tag}{min(at, _LAST_POSITION[tag])}" for tag, run in groupby(labels) for at, _ in enumerate(run, 1)
    ]


def line_labels(lines: list[Line], found: Alignment, record: Record) -> list[str]:
    """Other lines are `front`, `middle` or `body` by their place, which gives the chain an order."""
    head = found.title + found.authors
    if not head:
        return ["none"] * len(lines)
    abstract = [at for at in _abstract(lines, record, max(head)) if at not in head]
    text_starts = next(
        (at for at in range(max(head), len(lines)) if at in abstract or _is_prose(lines[at])), len(lines)
    )
    labels = [
        "front" if at < min(head) else "middle" if at < text_starts else "body" for at in range(len(lines))
    ]
    for at in _affiliations(lines, record, max(found.title, default=0), text_starts):
        labels[at] = "affiliation" if at < text_starts else "affiliation-note"
    for name, run in (("abstract", abstract), ("title", found.title)):
        for at in run:
            labels[at] = name if at == run[0] else f"{name}-more"
    for at in found.authors:
        labels[at] = "author"
    return labels


def _is_prose(line: Line) -> bool:
    return len(_SENTENCE_WORD.findall(line.text)) > 4 and not _names_institution(line)


def _names_institution(line: Line) -> bool:
    return any("institution" in cues_of(token) for token in TOKEN.findall(line.text) if not token.islower())


def _abstract(lines: list[Line], record: Record, head_ends: int) -> list[int]:
    """The catalogue's abstract where the page has it; otherwise the paragraph that a heading announces."""
    if record.abstract == "":
        return []
    if record.abstract:
        wanted = fold(record.abstract)
        run = [
            at
            for at, line in enumerate(lines)
            if len(text := fold(line.text)) > 20 and fuzz.partial_ratio(text, wanted, score_cutoff=85)
        ]
        run = [at for at in run if at > head_ends and (at + 1 in run or at - 1 in run)]
        run = run[
            : next((index for index in range(1, len(run)) if run[index] - run[index - 1] > 3), len(run))
        ]
        if run:
            last = fold(lines[run[-1] + 1].text) if run[-1] + 1 < len(lines) else ""
            ends_short = bool(last) and fuzz.ratio(last, wanted[-len(last) :]) > 75
            return list(range(run[0], run[-1] + 1 + ends_short))
    return headed_abstract(lines, head_ends)


def _affiliations(lines: list[Line], record: Record, title_ends: int, text_starts: int) -> list[int]:
    """Catalogues seldom give affiliations, so on real pages they are labelled by their words."""
    if record.affiliations is not None:
        return [at for affiliation in record.affiliations for at in find_passage(lines, affiliation, 4)]
    run: list[int] = []
    for at, line in enumerate(lines):
        cues = {cue for token in TOKEN.findall(line.text) for cue in cues_of(token)}
        if cues & {"imprint", "thesis", "adviser", "editor", "abstract", "degree", "keywords", "section"}:
            continue
        if len(_SENTENCE_WORD.findall(line.text.partition("@")[0])) > 3 or "．" in line.text:
            continue
        in_head = title_ends < at < text_starts
        follows = at - 1 in run and not is_far_below(lines[at - 1], line) and "@" not in line.text
        marked = not line.text[0].isalpha() and at > title_ends
        if (_names_institution(line) and (in_head or marked or follows)) or (
            in_head and follows and "month" not in cues
        ):
            run.append(at)
    return run
