"""The family and given parts of a personal name."""

import re
from typing import NamedTuple

from ocrdb.authors.lexicon import family_length
from ocrdb.authors.spelling import fold, is_cjk

SUFFIX = r"(?:[JS][Rr]\b\.?|II\b|III\b|IV\b)"
_ENDS_IN_SUFFIX = re.compile(rf"[\s,]+({SUFFIX})(?=\s*(?:,|$))")
# What a catalogue's heading adds: dates, a fuller form in brackets, a role.
_ADDITIONS = re.compile(
    r"\([^)]*\)|,\s*(?:(?:b|d|fl|ca)\.\s*)?\d{3,4}.*$|,\s*(?:author|editor|ed|Ph\.?\s?D|M\.?D)\.?\s*$"
)
_HONORIFICS = re.compile(r"^(?:(?:Dr|Prof|Professor|Mr|Mrs|Ms|Miss|Sir|Rev)\b\.?\s+)+")
_PARTICLES = {
    "al",
    "bin",
    "da",
    "das",
    "de",
    "del",
    "della",
    "den",
    "der",
    "di",
    "dos",
    "du",
    "el",
    "la",
    "le",
}
_PARTICLES |= {"st", "ten", "ter", "van", "vom", "von", "zu", "zur"}
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?)+|[A-Z]")


class NameParts(NamedTuple):
    family: str
    given: str | None = None
    suffix: str | None = None


def split_name(name: str) -> NameParts:
    """Split `Ada van Dijk`, `van Dijk, Ada, 1901-1980`, `DIJK Ada`, `Dijk AB` or `山田 太郎`."""
    text = _HONORIFICS.sub("", " ".join(_ADDITIONS.sub("", name).split())).strip(" ,;")
    if is_cjk(text):
        return _split_cjk(text)
    suffix = None
    if found := _ENDS_IN_SUFFIX.search(text):
        suffix, text = found[1], text[: found.start()] + text[found.end() :]
    family, comma, given = text.partition(",")
    if comma:
        given = re.sub(r"(?<=\w{3})\.$", "", given.strip(" ,"))
        return NameParts(family.strip(), given or None, suffix)
    words = text.split()
    if len(words) < 2:
        glued = re.fullmatch(r"((?:\w\.)+)(\w{2,}.*)", text)
        return (
            NameParts(glued[2], glued[1], suffix) if glued else NameParts(text or name.strip(), None, suffix)
        )
    family_words, given_words = _split_words(words)
    return NameParts(" ".join(family_words), " ".join(given_words), suffix)


def _split_words(words: list[str]) -> tuple[list[str], list[str]]:
    mixed_case = not all(word.isupper() for word in words)
    initials = [
        bool(_INITIALS.fullmatch(word)) or (mixed_case and word.isupper() and len(word) == 2)
        for word in words
    ]
    capitals = [
        mixed_case and word.isupper() and not short for word, short in zip(words, initials, strict=True)
    ]
    if initials[-1] and not initials[0] and not (len(words[-1]) == 2 and _is_short_family(words[-1])):
        cut = initials.index(True)
        return words[:cut], words[cut:]
    if capitals[0] and not capitals[-1] and len(words[0]) > 3:
        cut = capitals.index(False)
        return words[:cut], words[cut:]
    cut = len(words) - 1
    while cut > 1 and (fold(words[cut - 1]) in _PARTICLES or (capitals[cut] and capitals[cut - 1])):
        cut -= 1
    return words[cut:], words[:cut]


def _is_short_family(word: str) -> bool:
    return word in ("LI", "WU", "XU", "YU", "LU", "HU", "HE", "MA", "NG", "LE", "HO", "SU", "DU", "GU")


def _split_cjk(text: str) -> NameParts:
    if "・" in text:  # a foreign name in katakana keeps its own order
        given, _, family = text.rpartition("・")
        return NameParts(family.strip(), given.strip() or None)
    words = re.split(r"[\s,，、]+", text)
    if len(words) == 2:
        return NameParts(words[0], words[1])
    whole = "".join(words)
    cut = 1 if "\uac00" <= whole[0] <= "\ud7af" or len(whole) == 2 else family_length(whole[:-1]) or 2
    return NameParts(whole[:cut], whole[cut:] or None)
