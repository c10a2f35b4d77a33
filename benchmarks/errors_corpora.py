"""Texts with known truth, on which error detection is trained and measured. A pair has id, text and truth."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import ocrdb
from benchmarks.common import DATA, read_jsonl
from benchmarks.errors_imitations import Pair
from benchmarks.papers_faxes import WORDS

DICTIONARIES = Path("/usr/share/dictd")  # Debian's dict-gcide and dict-devil
FORTUNES = Path("/usr/share/games/fortunes")  # Debian's fortunes-it


def icdar() -> tuple[list[Pair], list[Pair]]:
    """The third on which the analysis's design was tried, and the rest. No weight is fitted on either."""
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


def _dictionary(name: str) -> str:
    return gzip.decompress((DICTIONARIES / f"{name}.dict.dz").read_bytes()).decode(errors="ignore")


def _in_pages(passages: Iterable[str], size: int = 2500) -> list[str]:
    pages = [""]
    for passage in passages:
        if len(pages[-1]) > size:
            pages.append("")
        pages[-1] += " ".join(passage.split()) + "\n"
    return pages


def quotations() -> list[str]:
    """Pages of the quotations in Webster's dictionary of 1913, by author, from Chaucer to Tennyson."""
    found = re.findall(r"\n\n((?: {9}[^\n\[\\{]+\n)+) +\[1913", _dictionary("gcide"))
    quoted = sorted((text.rpartition("--")[::-1] for text in found), key=lambda parts: parts[0])
    return _in_pages(text for _, _, text in quoted if text)


def definitions() -> list[str]:
    """Pages of that dictionary's definitions, which are full of rare and Latin words."""
    found = re.findall(r"\n((?: {3,6}[^ \n][^\n\[\\]+\n)+) +\[1913", _dictionary("gcide"))
    return _in_pages(re.sub("[{}]", "", text) for text in found)


def satire() -> list[str]:
    """Pages of Ambrose Bierce's prose and verse."""
    return _in_pages(_dictionary("devil").split("\n\n"))


def sayings(language: str) -> list[str]:
    """Pages of Debian's fortune cookies: typed, informal, and not free of typing errors."""
    paths = [path for path in sorted((FORTUNES / language).iterdir()) if path.is_file()]
    texts = (path.read_text("utf-8", "ignore") for path in paths if path.suffix not in (".dat", ".u8"))
    return _in_pages(saying for text in texts for saying in text.split("\n%\n"))


def faxed(path: Path) -> list[Pair]:
    """The training stories in the archive of faxes that papers_ittner.py makes, as ocrdb read them."""
    truths = {
        row["id"]: row["text"]
        for row in read_jsonl(DATA / "text/reuters.jsonl.gz")
        if row["split"] == "train"
    }
    with ocrdb.connect(path) as archive:
        pages = archive.sql(
            "SELECT name, text FROM pages JOIN documents USING (doc_id) WHERE text <> '' ORDER BY name"
        )
    return [
        {"id": name, "text": text, "truth": " ".join(truths[story].split()[:WORDS])}
        for name, text in zip(pages.name, pages.text, strict=True)
        if (story := Path(name).stem) in truths
    ]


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
