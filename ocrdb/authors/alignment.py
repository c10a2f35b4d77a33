"""Finds a catalogue's title and names on a noisy page, which gives the labels to train on."""

import re
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from ocrdb.authors.layout import Line
from ocrdb.authors.names import split_name
from ocrdb.authors.spelling import TOKEN, fold, is_cjk

Span = tuple[int, int]
_MAX_TITLE_LINES = 8
_ADDRESS = re.compile(r"\{[^}]{1,200}\} ?@\S*|\S{0,60}@\S*|https?:\S+")
_DIGIT_IN_A_WORD = re.compile(r"(?<=[A-Za-z])\d(?=[a-z]{2})")
_INSIDE_A_NAME = re.compile(r"[\s.\-‐‑–'’´`¨ˆ˜ˇ¸˘˝˚¯˙\"“”()]*")


@dataclass
class Record:
    """What is known of a document. None means unknown; an empty title and no authors, that it has none."""

    title: str | None = None
    authors: list[str] | None = None
    abstract: str | None = None
    affiliations: list[str] | None = None


@dataclass
class Alignment:
    """The lines that hold the title and the authors, and what could not be found."""

    title: list[int] = field(default_factory=list)
    authors: list[int] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


def align(lines: list[Line], record: Record) -> Alignment:
    found = Alignment(title=find_passage(lines, record.title) if record.title else [])
    if record.title and not found.title:
        found.missing.append("the title")
    text, line_of = "", []
    for index, line in enumerate(lines):
        text += (" " * len(line.text) if index in found.title else line.text) + "\n"
        line_of += [index] * (len(line.text) + 1)
    anchor = line_of.index(found.title[-1]) if found.title else 0
    spans = find_names(text, record.authors or [], anchor)
    found.missing += [name for name, span in zip(record.authors or [], spans, strict=True) if span is None]
    found.authors = sorted({line_of[at] for span in spans if span for at in (span[0], span[1] - 1)})
    return found


def find_passage(lines: list[Line], passage: str, most_lines: int = _MAX_TITLE_LINES) -> list[int]:
    """The run of lines that reads most like the passage; of equals, the earliest in the largest type."""
    wanted, texts = fold(passage), [fold(line.text) for line in lines]
    best, best_score = [], 0.0
    for start, first in enumerate(texts):
        if not first or fuzz.partial_ratio(first, wanted[: 2 * len(first) + 10], score_cutoff=60) == 0:
            continue
        joined = ""
        for end in range(start, min(start + most_lines, len(lines))):
            joined += texts[end]
            if len(joined) > 1.5 * len(wanted) + 5:
                break
            if similarity := fuzz.ratio(joined, wanted, score_cutoff=78):
                score = similarity + 10 * lines[start].size / max(line.size for line in lines) - start / 20
                if score > best_score:
                    best, best_score = list(range(start, end + 1)), score
    return best


def find_names(text: str, names: list[str], anchor: int = 0) -> list[Span | None]:
    """Where each name is printed. Of several places, the nearest after `anchor` is the byline."""
    text = _ADDRESS.sub(lambda address: "#" * len(address[0]), text)
    text = _DIGIT_IN_A_WORD.sub("l", text)
    tokens = list(TOKEN.finditer(text))
    folded = [fold(token[0]) for token in tokens]
    spans: list[Span | None] = []
    for name in names:
        places = [] if is_cjk(name) else _places_by_words(text, tokens, folded, name)
        ranked = [
            (score - 12 * min(abs(start - anchor) / 1000, 1.5) - 5 * (start < anchor), start, end)
            for score, start, end in places or _places_by_letters(text, name)
            if not any(span and start < span[1] and span[0] < end for span in spans)
        ]
        spans.append(max(ranked)[1:] if ranked else None)
    return spans


def _likeness(printed: str, wanted: str) -> tuple[float, int]:
    """The similarity of two folded words, and how many of the printed letters are a stuck footnote mark."""
    extra = len(printed) - len(wanted)
    if 0 < extra <= 2 and printed.startswith(wanted):
        return 90, extra
    return fuzz.ratio(printed, wanted, score_cutoff=70), 0


def _places_by_words(
    text: str, tokens: list[re.Match[str]], folded: list[str], name: str
) -> list[tuple[float, int, int]]:
    parts = split_name(name)
    given, family = (
        [fold(word) for word in TOKEN.findall(part or "")] for part in (parts.given, parts.family)
    )
    places = []
    for words, penalty in ((given + family, 0), (family + given, 8)) if family else ():
        for last, printed in enumerate(folded):
            score, stuck = _likeness(printed, words[-1])
            if penalty and printed in (words[-1][0], "".join(word[0] for word in given)):
                score, stuck = 80, 0
            if not score:
                continue
            end = tokens[last].end() - stuck
            if len(words) == 1:
                places.append((score, tokens[last].start(), end))
            for first in range(last - 1, max(last - len(words) - 3, -1), -1):
                between = text[tokens[first].end() : tokens[first + 1].start()]
                if not _INSIDE_A_NAME.fullmatch(between.replace(",", "", 1) if penalty else between):
                    break
                opening = fuzz.ratio(folded[first], words[0], score_cutoff=70)
                abbreviated = min(len(folded[first]), len(words[0])) == 1 or (
                    tokens[first][0].isupper() and len(folded[first]) <= 3
                )
                if not opening and not penalty and abbreviated and folded[first][:1] == words[0][:1]:
                    opening = 80
                if opening:
                    length = abs(last - first + 1 - len(words))
                    places.append(((score + opening) / 2 - penalty - length, tokens[first].start(), end))
                if folded[first] == "and":
                    break
    return places


def _places_by_letters(text: str, name: str) -> list[tuple[float, int, int]]:
    """For names whose words are split or run together, and for Japanese."""
    parts = split_name(name)
    cjk = is_cjk(name)
    wanted = fold(parts.family + (parts.given or "") if cjk else (parts.given or "") + parts.family)
    offsets = [at for at, sign in enumerate(text) if sign.isalpha() for _ in fold(sign)]
    letters = "".join(fold(sign) for sign in text if sign.isalpha())
    places = []
    for _ in range(3):
        found = fuzz.partial_ratio_alignment(wanted, letters, score_cutoff=60 if cjk else 82)
        if not wanted or not found or found.dest_end <= found.dest_start or len(letters) < len(wanted):
            break
        start, end = offsets[found.dest_start], offsets[found.dest_end - 1] + 1
        if not cjk or "\n" not in text[start:end] or found.score == 100:
            places.append((found.score, start, end))
        letters = (
            letters[: found.dest_start]
            + "#" * (found.dest_end - found.dest_start)
            + letters[found.dest_end :]
        )
    return places
