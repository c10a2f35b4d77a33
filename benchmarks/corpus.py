"""Builds a large table of noisy texts: python -m benchmarks.corpus OUTPUT.jsonl DOCUMENTS

Each document is a Reuters story, with its topics, followed by a passage of real OCR text. About one
letter in seventy is then misread afresh, so the vocabulary keeps growing as OCR's does.
"""

import sys
from pathlib import Path

import numpy as np
import orjson

from benchmarks.common import DATA, read_jsonl

_ERROR_RATE = 0.015
_PASSAGE = 400
_BATCH = 10_000
_LOOKALIKES = dict(zip(b"abcdefghilmnorstuvy", b"oheoctyblinuctafnyv", strict=True))


def write_corpus(path: Path, documents: int, first: int = 0) -> int:
    """Write the documents numbered from `first`; a tenth are the test split. Gives the bytes of text."""
    stories = read_jsonl(DATA / "text" / "reuters.jsonl.gz")
    passages = " ".join(row["text"] for row in read_jsonl(DATA / "text" / "tobacco-ocr.jsonl.gz"))
    random = np.random.default_rng(first)
    size = 0
    with path.open("wb") as table:
        for start in range(first, first + documents, _BATCH):
            count = min(_BATCH, first + documents - start)
            chosen = [stories[place] for place in random.integers(len(stories), size=count)]
            places = random.integers(len(passages) - _PASSAGE, size=count)
            texts = [
                f"{story['text']}\n\n{passages[place : place + _PASSAGE]}".replace("\0", "")
                for story, place in zip(chosen, places, strict=True)
            ]
            noisy = _misread("\0".join(texts).encode(), random)
            size += len(noisy)
            for number, (story, text) in enumerate(
                zip(chosen, noisy.decode().split("\0"), strict=True), start
            ):
                row = {
                    "id": f"box-{number // 1000:04}/{number:07}",
                    "text": text,
                    "subjects": story["subjects"],
                    "split": "train" if number % 10 else "test",
                }
                table.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
    return size


def _misread(text: bytes, random: np.random.Generator) -> bytes:
    """Half of the errors are lookalike letters, and half any letter."""
    characters = np.frombuffer(text, np.uint8).copy()
    places = random.integers(len(characters), size=int(len(characters) * _ERROR_RATE))
    places = places[(characters[places] >= ord("a")) & (characters[places] <= ord("z"))]
    lookalike = np.array([_LOOKALIKES.get(code, ord("x")) for code in range(256)], np.uint8)
    characters[places] = np.where(
        random.random(len(places)) < 0.5,
        lookalike[characters[places]],
        random.integers(ord("a"), ord("z") + 1, size=len(places)),
    )
    return characters.tobytes()


if __name__ == "__main__":
    print(f"{write_corpus(Path(sys.argv[1]), int(sys.argv[2])):,} bytes of text")
