"""Cuts text into runs that are marked alike."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ocrdb.archive.database import Database


class Finding(NamedTuple):
    """A reason to mark a word."""

    subject_id: int | None  # that the word speaks for; None for a search hit
    # In a script without spaces a word can fill a line, so only these terms in it are marked.
    parts: Collection[str] = ()


class Run(NamedTuple):
    text: str
    is_hit: bool = False
    subject_ids: tuple[int, ...] = ()


def unspaced_terms(db: Database, text: str) -> list[str]:
    return [] if text.isascii() else db.step("review/unspaced_terms", text=text).fetchall()[0][0]


def runs_of(word: str, findings: Sequence[Finding], before: str = "", after: str = "") -> Iterator[Run]:
    """`before` and `after` are the characters next to the word, since a term may go on over a line end."""
    covered = [
        (each.subject_id, _places(each.parts, word, before, after) or range(len(word))) for each in findings
    ]
    for reasons, characters in groupby(
        enumerate(word), lambda numbered: {reason for reason, places in covered if numbered[0] in places}
    ):
        subject_ids = tuple(sorted(reason for reason in reasons if reason is not None))
        yield Run("".join(character for _, character in characters), None in reasons, subject_ids)


def marked_snippet(snippet: str, matched: Collection[str], parts: Collection[str]) -> list[Run]:
    runs: list[Run] = []
    for word in snippet.split():
        is_hit = word in matched or any(part in word for part in parts)
        runs += [*runs_of(word, [Finding(None, parts)]), Run(" ")] if is_hit else [Run(f"{word} ")]
    return runs


def _places(parts: Collection[str], word: str, before: str, after: str) -> set[int]:
    places = {
        place - len(before)
        for part in parts
        for match in re.finditer(re.escape(part), before + word + after)
        for place in range(*match.span())
    }
    return places - {-1, len(word)}
