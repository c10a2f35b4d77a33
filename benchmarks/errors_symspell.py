"""The peer: SymSpell with its English dictionary. As a command, it corrects the words of a text file."""

import re
import sys
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from symspellpy import SymSpell, Verbosity
from symspellpy.editdistance import DistanceAlgorithm, EditDistance


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def corrections(words: Iterable[str], suggest: bool = True) -> dict[str, str | None]:
    """Each word that the dictionary lacks, and the best suggestion within two edits."""
    speller = SymSpell(2, prefix_length=7, distance_comparer=EditDistance(DistanceAlgorithm.DAMERAU_OSA_FAST))
    speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    return {
        word: next((found.term for found in speller.lookup(word, Verbosity.TOP)), None) if suggest else None
        for word in words
        if word not in speller.words
    }


if __name__ == "__main__":
    print(len(corrections(Path(sys.argv[1]).read_text(encoding="utf-8").split())))
