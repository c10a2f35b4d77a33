"""What is known of words from outside the archive: published lists, and the user's dictionary."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import repeat

import numpy as np
import wordfreq
from spellchecker import SpellChecker

# The tokenizer cuts these into character pairs, which no list of words can judge.
UNSPACED_LANGUAGES = {"ja", "ko", "zh"}
MARKER_WORDS = 300
COMMON_FREQUENCY = 1e-6
USER_WORD_FREQUENCY = 1e-5


@dataclass
class WordList:
    """`frequencies` come from real text, names and typos included; `vetted` words from dictionaries."""

    frequencies: Mapping[str, float]
    vetted: frozenset[str]
    common: list[str]  # worth suggesting even where the archive lacks them
    own: frozenset[str] = field(default_factory=frozenset)

    def frequency_of(self, words: np.ndarray) -> np.ndarray:
        listed = np.fromiter(map(self.frequencies.get, words, repeat(0.0)), float)
        return np.maximum(listed, USER_WORD_FREQUENCY * self.is_own(words))

    def is_own(self, words: np.ndarray) -> np.ndarray:
        return np.fromiter(map(self.own.__contains__, words), bool)

    def vouches_for(self, words: np.ndarray) -> np.ndarray:
        return np.fromiter(map(self.vetted.__contains__, words), bool) | self.is_own(words)


@cache
def _marker_words() -> dict[str, dict[str, float]]:
    """Each language's commonest words and their frequencies, less short ones, which noise imitates."""
    markers = {}
    for language, path in sorted(wordfreq.available_languages("small").items()):
        if language in UNSPACED_LANGUAGES:
            continue
        words: dict[str, float] = {}
        latin = wordfreq.get_language_info(language)["script"] == "Latn"
        for centibels, band in enumerate(wordfreq.read_cBpack(path)):
            native = [
                word for word in band if len(word) > 2 and is_word(word) and (latin or not word.isascii())
            ]
            words |= dict.fromkeys(native, 10 ** (-centibels / 100))
            if len(words) >= MARKER_WORDS:
                break
        markers[language] = words
    return markers


def languages_of(occurrences: Mapping[str, int]) -> dict[str, float]:
    """Each language's share of a text, from the counts of its commonest terms. English if none shows."""
    markers = _marker_words()
    known = set().union(*markers.values())
    terms = [term for term in occurrences if term in known]
    if not terms:
        return {"en": 1.0}
    # The power keeps one much repeated name or misreading from passing for a language.
    counts = np.array([occurrences[term] for term in terms]) ** 0.8
    likelihood = np.array([[words.get(term, 0.0) for term in terms] for words in markers.values()])
    shares = np.array([2.0 if language == "en" else 1.0 for language in markers])
    for _ in range(20):
        joint = shares[:, None] * likelihood
        shares = (joint / joint.sum(axis=0)) @ counts / counts.sum()
    found = {}
    for (language, words), share in zip(markers.items(), shares, strict=True):
        present = sum(word in occurrences for word in words) / len(words)
        if share == shares.max() or (share >= 0.15 and present >= 0.02) or (share >= 0.02 and present >= 0.5):
            found[language] = round(float(share), 2)
    return found


def word_list(languages: Mapping[str, float], own: frozenset[str] = frozenset()) -> WordList:
    """The lists of several languages as one. A language that is rare in the archive counts for less."""
    top = max(languages.values())
    weights = tuple((name, min(1.0, round(5 * share / top, 1)) or 0.05) for name, share in languages.items())
    published = _published(weights)
    return WordList(published.frequencies, published.vetted, published.common, own)


@lru_cache(maxsize=2)
def _published(weights: tuple[tuple[str, float], ...]) -> WordList:
    lists = [_one_language(language, weight) for language, weight in weights]
    if len(lists) == 1:
        return lists[0]
    frequencies: dict[str, float] = {}
    for listed in (one.frequencies for one in lists):
        shared = {word: max(frequencies[word], listed[word]) for word in frequencies.keys() & listed.keys()}
        frequencies |= listed
        frequencies |= shared
    vetted = frozenset().union(*(one.vetted for one in lists))
    return WordList(frequencies, vetted, [word for one in lists for word in one.common])


def _one_language(language: str, weight: float) -> WordList:
    bands = [
        (weight * 10 ** (-centibels / 100), _folded(band))
        for centibels, band in enumerate(wordfreq.read_cBpack(wordfreq.available_languages()[language]))
    ]
    if language in SpellChecker.languages():
        vetted = frozenset(_folded(SpellChecker(language).word_frequency.dictionary))
    else:
        vetted = frozenset(
            word for rate, band in bands if rate >= weight * COMMON_FREQUENCY / 3 for word in band
        )
    frequencies: dict[str, float] = {}
    common: list[str] = []
    for rate, band in reversed(bands):
        frequencies |= dict.fromkeys(band, rate)
        if rate >= COMMON_FREQUENCY / 10:
            common += filter(is_word, band if rate >= COMMON_FREQUENCY else filter(vetted.__contains__, band))
            # The tokenizer splits at apostrophes, so "didn" is as common as "didn't".
            frequencies |= {part: rate for word in band if "'" in word for part in word.split("'")}
    return WordList(frequencies, vetted, common)


def _folded(words: Iterable[str]) -> list[str]:
    """The lists keep these ligatures, which the tokenizer spells out."""
    return " ".join(words).casefold().replace("æ", "ae").replace("œ", "oe").split()


def is_word(term: str) -> bool:
    """Whether a term is all letters. Only `isidentifier` takes Indian scripts' vowel signs for letters."""
    return term.isalpha() or (term.isidentifier() and not any(map(str.isascii, term)))
