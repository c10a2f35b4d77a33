"""The texts on which the networks of `ocrdb errors` are trained.

None comes from ICDAR 2017, the transcribed books and forms, or any test split: those measure the result.
"""

import random
from pathlib import Path
from typing import NamedTuple

from benchmarks import errors_corpora as corpora
from benchmarks.errors_imitations import Pair, corrupted, hyphenated, in_old_spelling


class Corpus(NamedTuple):
    name: str
    pairs: list[Pair]
    weight: float = 1.0
    sizes: tuple[int, ...] = (5_000,)  # of its samples in words, besides the whole
    languages: dict[str, float] | None = None


def in_print(texts: list[str], old: float, seed: int) -> list[str]:
    """Texts in narrow columns, the share `old` of them in old spelling."""
    rng = random.Random(seed)
    return [
        hyphenated(
            in_old_spelling(text, rng.choice([0.01, 0.03, 0.1, 0.3]), rng.getrandbits(32))
            if rng.random() < old
            else text,
            rng.choice([0, 0.02, 0.06]),
            rng.getrandbits(32),
        )
        for text in texts
    ]


def training_corpora(faxes: Path) -> list[Corpus]:
    news, fax = corpora.reuters("train"), corpora.faxed(faxes)
    english, german = (corpora.abstracts("train", german) for german in (False, True))
    books, learned, satire = corpora.quotations(), corpora.definitions(), corpora.satire()
    italian = corpora.sayings("it")
    for texts in (news, english, german, books, learned, satire, italian):
        random.Random(0).shuffle(texts)
    notes = [" ".join(text.split()[:25]) for text in news[4000:4500] + english[2000:2500] + books[:200]]
    library = books[:900] + learned[:300] + satire[:100] + news[4500:6500] + italian[:8] + german[:10]
    papers = books[300:600] + learned[300:360] + news[6500:7300] + italian[8:14]
    return [
        Corpus("faxed", fax, 1.5, (20_000, 2_000, 500)),
        Corpus("library", corrupted(in_print(library, 0.15, 1), 0.04, 11, long_s=0.05)),
        Corpus("old papers", corrupted(in_print(papers, 0.1, 2), 0.1, 12), 1, (30_000, 2_000)),
        Corpus(
            "old books", corrupted(in_print(books[600:900], 0.7, 3), 0.04, 13, long_s=0.4), 1, (10_000, 1_500)
        ),
        Corpus("poor books", corrupted(in_print(books[:150] + satire[:60], 0.1, 4), 0.2, 14), 0.7),
        Corpus("fair books", corrupted(in_print(books[150:400] + learned[400:500], 0.1, 5), 0.02, 15)),
        # Even the best texts get a few errors, or the networks would learn to find none in a good archive.
        Corpus("good news", corrupted(news[:1500], 0.002, 4), 1, (20_000, 1_000)),
        Corpus("good science", corrupted(english[:700] + german[50:200], 0.003, 5), 1, (10_000, 1_000)),
        Corpus("good books", corrupted(in_print(books[400:650] + learned[500:560], 0.3, 6), 0.003, 6), 0.7),
        Corpus("good German", corrupted(german, 0.004, 7), 0.7),
        Corpus("good Italian", corrupted(italian[20:150], 0.004, 9), 0.5),
        Corpus("unlisted language", corpora.clean(german[:80] + english[700:780]), 0.3, (), {"en": 1.0}),
        Corpus("short notes", corrupted(notes, 0.05, 8), 2, (30, 60, 100, 200, 400, 800) * 2),
        Corpus("few errors", corrupted(news[2000:2700] + english[800:1000], 0.01, 1), 1, (1_000,)),
        Corpus("many errors", corrupted(news[3000:3500] + english[1000:1200], 0.12, 2), 0.7, (1_000,)),
        Corpus("German errors", corrupted(german[200:], 0.05, 3), 0.7),
    ]
