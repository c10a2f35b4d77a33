"""Texts with known truth, on which error detection is trained and measured. A pair has id, text and truth."""

import gzip
import json
import os
import random
import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

import ocrdb
from benchmarks.common import DATA, read_jsonl
from ocrdb.fixtures import fax, render
from ocrdb.misreadings.channel import LOOK_ALIKES

Pair = dict[str, str]
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def icdar() -> tuple[list[Pair], list[Pair]]:
    """The development part (every third document) and the rest."""
    pairs = sorted(read_jsonl(DATA / "text/icdar2017-pairs.jsonl.gz"), key=lambda pair: pair["id"])
    return pairs[::3], [pair for place, pair in enumerate(pairs) if place % 3]


def reuters(split: str) -> list[str]:
    return [row["text"] for row in read_jsonl(DATA / "text/reuters.jsonl.gz") if row["split"] == split]


def abstracts(split: str, german: bool) -> list[str]:
    """TIBKAT's abstracts in German, or else in English."""
    with gzip.open(DATA / f"library-subjects/tibkat-{split}.tsv.gz", "rt", encoding="utf-8") as lines:
        texts = [line.split("\t")[0] for line in lines]
    return [text for text in texts if (text.count(" der ") > text.count(" the ")) == german]


def clean(texts: Sequence[str]) -> list[Pair]:
    return [{"id": str(place), "text": text, "truth": text} for place, text in enumerate(texts)]


def corrupted(texts: Sequence[str], rate: float, seed: int) -> list[Pair]:
    """Texts as an imaginary engine with its own habits reads them, with a mean `rate` of damaged words."""
    rng = random.Random(seed)
    groups = [group.split() for group in LOOK_ALIKES.split("|")]
    rules = [tuple(rng.sample(group, 2)) for group in rng.sample(groups, 25)]
    rules += [("rn", "m"), ("c", "e"), ("l", "i")] + [tuple(rng.sample(LETTERS, 2)) for _ in range(6)]
    habits = [rng.expovariate(1) ** 2 for _ in rules]

    def damage(word: str) -> str:
        place, chance = rng.randrange(len(word)), rng.random()
        if chance < 0.09:
            return word.rstrip()
        if chance < 0.13:
            return f"{word[:place]} {word[place:]}"
        if chance < 0.15:
            return word + "".join(rng.choices(LETTERS + "iiIl1", k=rng.randint(3, 10))) + " "
        fitting = [habit * (meant in word) for (_, meant), habit in zip(rules, habits, strict=True)]
        if chance < 0.27 or not any(fitting):
            place = rng.randrange(len(word.rstrip()) or 1)
            return word[:place] + rng.choice(["", rng.choice(LETTERS)]) + word[place + 1 :]
        [(seen, meant)] = rng.choices(rules, fitting)
        place = rng.choice([found.start() for found in re.finditer(meant, word)])
        word = word[:place] + seen + word[place + len(meant) :]
        return damage(word) if rng.random() < 0.2 else word

    pairs = clean(texts)
    for pair in pairs:
        share = rate * rng.expovariate(1)
        words = re.findall(r"\S+\s*", pair["truth"])
        pair["text"] = "".join(damage(w) if rng.random() < share * len(w) / 6 else w for w in words)
    return pairs


def faxed(texts: Sequence[str], language: str, cache: Path) -> list[Pair]:
    """Each text printed, degraded to a poor fax and read by Tesseract. The result is kept in `cache`."""
    if not cache.exists():
        rng, pairs, image = np.random.default_rng(0), clean(texts), cache.with_suffix(".tif")
        for pair in pairs:
            layout = render.Layout(str(rng.choice(list(render.FONTS))), rng.uniform(8.5, 11))
            pages = render.render(render.Report(" ".join(pair["truth"].split())), layout)
            damage = fax.Damage.draw(rng.uniform(0.2, 1), rng)
            fax.save_fax([fax.degrade(page, damage, rng).resize((1728, 2156)) for page in pages], image)
            pair["text"] = subprocess.check_output(
                ["tesseract", image, "-", "-l", language, "--psm", "6", "--dpi", "200"],
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},
                text=True,
            )
        write_pairs(pairs, cache)
    return read_jsonl(cache)


def write_pairs(pairs: Sequence[Pair], path: Path) -> Path:
    path.write_text("".join(json.dumps(pair) + "\n" for pair in pairs), encoding="utf-8")
    return path


def archive_of(pairs: Sequence[Pair], path: Path) -> "ocrdb.Archive":
    """An archive of the texts alone: it never holds the truth."""
    archive = ocrdb.connect(path)
    archive.ingest(
        write_pairs([{"id": p["id"], "text": p["text"]} for p in pairs], path.with_suffix(".jsonl"))
    )
    return archive


def differences(seen: list[str], meant: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The stretches of words in which a text and its truth differ."""
    seen_at = meant_at = 0
    for block in Levenshtein.editops(seen, meant).as_matching_blocks():
        if block.a > seen_at:
            yield seen[seen_at : block.a], meant[meant_at : block.b]
        seen_at, meant_at = block.a + block.size, block.b + block.size
