"""Measures documents against their transcriptions."""

import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocrdb.archive.arrow import to_arrow
from ocrdb.archive.file import ArchiveFile
from ocrdb.exceptions import InputError
from ocrdb.misreadings.channel import confusions_between
from ocrdb.misreadings.transcriptions import Matches, transcriptions_at
from ocrdb.readers.arrays import strings

CHARACTERS_AT_ONCE = 20_000_000
LONGEST_CONFUSION = 3  # a longer difference is lost or moved text, not a confusion of shapes


class TrueErrors(NamedTuple):
    characters: int
    character_errors: int
    words: int
    word_errors: int
    unordered_word_errors: int


def plain(text: str) -> str:
    """Layout and the encoding of accents are not errors of reading."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def compare(text: str, truth: str) -> TrueErrors:
    """Both texts are plain."""
    words, true_words = text.split(), truth.split()
    shared = (Counter(words) & Counter(true_words)).total()
    return TrueErrors(
        len(truth),
        # The hint lets long, similar texts be compared in a narrow band. It never changes the result.
        Levenshtein.distance(text, truth, score_hint=64),
        len(true_words),
        Levenshtein.distance(words, true_words, score_hint=64),
        max(len(words), len(true_words)) - shared,
    )


def measure(file: ArchiveFile, path: Path, matches: Matches) -> None:
    """Store the errors of every matched document. Files that cannot be read join the matches' problems."""
    truths: dict[int, str] = {}
    size = 0
    for name, read in transcriptions_at(path):
        if name not in matches.doc_ids:
            continue
        try:
            truth = truths[matches.doc_ids[name]] = plain(read())
        except InputError as error:
            matches.problems.append(str(error))
            continue
        if (size := size + len(truth)) > CHARACTERS_AT_ONCE:
            _store(file, truths)
            truths, size = {}, 0
    _store(file, truths)


def _store(file: ArchiveFile, truths: dict[int, str]) -> None:
    with file.read() as db, db.arrow(transcribed=to_arrow(doc_id=np.array(list(truths), np.int32))):
        documents = db.step("errors/texts").fetchall()
    if not documents:
        return
    counts = []
    confused: list[tuple[Any, ...]] = []
    for doc_id, revision, text in documents:
        text, truth = plain(text), truths[doc_id]
        counts.append((doc_id, revision, *compare(text, truth)))
        for (seen, meant), times in Counter(confusions_between(text, truth)).items():
            if max(len(seen), len(meant)) <= LONGEST_CONFUSION:
                confused.append((doc_id, times, seen, meant))
    measured = to_arrow(
        **dict(zip(("doc_id", "revision", *TrueErrors._fields), np.array(counts).T, strict=True))
    )
    doc_ids, repeats, read, printed = ([row[place] for row in confused] for place in range(4))
    confusions = to_arrow(doc_id=np.array(doc_ids, np.int32), occurrences=np.array(repeats, np.int32))
    confusions = confusions.append_column("seen", strings(read)).append_column("meant", strings(printed))
    with file.write() as db, db.arrow(measured=measured, confused=confusions):
        db.step("errors/store_truth")
