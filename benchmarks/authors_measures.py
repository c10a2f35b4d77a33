"""Name F1 and titles right."""

import re
from collections import Counter
from dataclasses import dataclass

from rapidfuzz import fuzz

from ocrdb.authors.alignment import Record
from ocrdb.authors.block_tagger import Blocks, find_blocks
from ocrdb.authors.model import Model
from ocrdb.authors.name_tagger import Name, tag_names
from ocrdb.authors.spelling import fold, is_cjk
from ocrdb.page import Page


def tag(model: Model, page: Page) -> tuple[Blocks, list[Name]]:
    blocks = find_blocks(model, page)
    return blocks, tag_names(model, blocks.authors.text, blocks.authors.boxes, blocks.certainty)


def name_key(name: str) -> tuple[str, ...]:
    """A Latin name's first and last words; all the characters of a Japanese one."""
    if is_cjk(name):
        return (fold(name),)
    words = [
        word
        for word in map(fold, re.split(r"[\s.]+", name))
        if word not in ("", "jr", "sr", "ii", "iii", "iv")
    ]
    return (words[0], words[-1]) if words else ("",)


def similar(found: str, truth: str) -> bool:
    return fuzz.ratio("".join(found.lower().split()), "".join(truth.lower().split())) >= 90


@dataclass
class Score:
    pages: int = 0
    titles_right: int = 0
    abstracts: int = 0
    abstracts_right: int = 0
    true_names: int = 0
    found_names: int = 0
    right_names: int = 0
    unread_names: int = 0  # missed, and their first and last words are nowhere in the page's text
    sure_names: int = 0
    sure_right: int = 0

    def add(self, page: Page, truth: Record, blocks: Blocks, names: list[Name]) -> None:
        wanted, found = (
            Counter(map(name_key, truth.authors or [])),
            Counter(name_key(name.name) for name in names),
        )
        sure = Counter(name_key(name.name) for name in names if name.confidence >= 0.8)
        self.pages += 1
        self.titles_right += bool(blocks.title and similar(blocks.title.text, truth.title or ""))
        if truth.abstract and fuzz.partial_ratio(
            fold(truth.abstract)[:150], fold(page.text), score_cutoff=85
        ):
            self.abstracts += 1
            self.abstracts_right += bool(blocks.abstract and similar(blocks.abstract.text, truth.abstract))
        self.true_names += wanted.total()
        self.found_names += found.total()
        self.right_names += (wanted & found).total()
        self.sure_names += sure.total()
        self.sure_right += (wanted & sure).total()
        text = fold(page.text)
        self.unread_names += sum(
            not re.search(".{0,25}".join(key), text) for key in (wanted - found).elements()
        )

    @property
    def f1(self) -> float:
        return 2 * self.right_names / max(self.true_names + self.found_names, 1)
