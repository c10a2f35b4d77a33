"""The transcribed pages that OCR is measured on, and the measure."""

import re
from collections import Counter
from pathlib import Path

from benchmarks.common import DATA

# Each set's folder of transcriptions, and every how many pages one is used for tuning.
SETS = {"books-300dpi": ("books-truth", 6), "books-fax": ("books-truth", 6), "forms": ("forms-truth", 2)}


def pages(name: str) -> list[Path]:
    return sorted((DATA / "transcribed" / name).iterdir())


def tuning_pages(name: str) -> list[Path]:
    return pages(name)[:: SETS[name][1]]


def truth(page: Path) -> str:
    return (DATA / "transcribed" / SETS[page.parent.name][0] / f"{page.stem}.txt").read_text(encoding="utf-8")


def word_f1(text: str, transcription: str) -> float:
    """Over the bags of lower-cased words of three or more letters, after joining line-end hyphens."""
    found, wanted = (
        Counter(re.findall(r"[^\W\d_]{3,}", re.sub(r"-\s*\n\s*", "", each).lower()))
        for each in (text, transcription)
    )
    total = found.total() + wanted.total()
    return 2 * (found & wanted).total() / total if total else 1.0


def core(word: str) -> str:
    return re.sub(r"[\W_]", "", word).lower()


def rightness(words: list[str], transcription: str) -> list[float | None]:
    """For each word, the share of its occurrences that the transcription has, or None for a broken word."""
    wanted = Counter(map(core, transcription.split()))
    wanted |= Counter(map(core, re.split(r"\W+", transcription)))
    found = Counter(map(core, words))
    return [
        None
        if word.endswith("-") or before.endswith("-") or not core(word)
        else min(1.0, wanted[core(word)] / found[core(word)])
        for before, word in zip(["", *words], words, strict=False)
    ]
