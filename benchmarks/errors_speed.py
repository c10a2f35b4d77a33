"""Time and memory of `ocrdb errors` beside SymSpell, on texts with a given number of distinct terms.

python -m benchmarks.errors_speed [--terms 500000] [--peer-share 0.2]

The texts are Reuters stories, repeated with imitated OCR errors until they have that many terms. SymSpell
gets one process a core. It is timed on a share of the words, and its time for look-ups is scaled up.
"""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import errors_corpora as corpora
from benchmarks.common import OCRDB, Run, print_table, timed
from benchmarks.errors_imitations import corrupted
from benchmarks.errors_symspell import words_of


def noisy_texts(terms: int) -> tuple[list[corpora.Pair], set[str]]:
    stories = corpora.reuters("train")
    pairs: list[corpora.Pair] = []
    words: set[str] = set()
    for seed in count():
        start = seed * 200 % len(stories)
        for pair in corrupted(stories[start : start + 200], 0.7, seed):
            pairs.append({"id": str(len(pairs)), "text": pair["text"]})
            words.update(words_of(pair["text"]))
            if len(words) >= terms:
                return pairs, words
    raise AssertionError


def symspell(words: list[str], folder: Path) -> Run:
    """Correct the words, in one process a core."""
    cores = os.cpu_count() or 1
    lists = [folder / f"words-{core}.txt" for core in range(cores)]
    for core, path in enumerate(lists):
        path.write_text(" ".join(words[core::cores]), encoding="utf-8")
    with ThreadPoolExecutor(cores) as pool:
        runs = list(
            pool.map(lambda path: timed(sys.executable, "-m", "benchmarks.errors_symspell", path), lists)
        )
    seconds, cpu_seconds, peaks, _ = zip(*runs, strict=True)
    return Run(max(seconds), sum(cpu_seconds), sum(peaks), "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--terms", type=int, default=500_000)
    parser.add_argument("--peer-share", type=float, default=0.2)
    options = parser.parse_args()
    pairs, words = noisy_texts(options.terms)
    with TemporaryDirectory() as name:
        folder = Path(name)
        archive = folder / "archive.duckdb"
        timed(*OCRDB, "ingest", archive, corpora.write_pairs(pairs, folder / "texts.jsonl"))
        ours = timed(*OCRDB, "errors", archive)
        stride = round(1 / options.peer_share)
        loading, sample = symspell([], folder), symspell(sorted(words)[::stride], folder)
    scaled = [start + (part - start) * stride for start, part in zip(loading[:2], sample[:2], strict=True)]
    print(f"{len(words):,} distinct words in {len(pairs):,} texts; SymSpell ran on one word in {stride}.\n")
    print_table(
        ["system", "seconds", "CPU seconds", "peak MB"],
        [
            [system, f"{seconds:.1f}", f"{cpu_seconds:.1f}", round(peak)]
            for system, seconds, cpu_seconds, peak in [
                ("ocrdb errors", *ours[:3]),
                ("SymSpell", *scaled, sample.peak_mb),
            ]
        ],
    )


if __name__ == "__main__":
    main()
