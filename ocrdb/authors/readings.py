"""Chooses among OCR's readings of a word in a byline, knowing that it is probably a name."""

from functools import cache

from ocrdb.authors.lexicon import class_of, family_length, word_lists
from ocrdb.authors.spelling import TOKEN, is_cjk
from ocrdb.page import Word

_NAME_ODDS = 10  # how much likelier a listed name is than a word that no list has
_GIVEN_NAME_ENDINGS = "郎太子樹一二三介也夫雄男美平彦之司輔人明志治史弘博浩貴紀"

# What a model for English reads in place of letters that it lacks.
_READ_AS_ENGLISH = str.maketrans({"ü": "ii", "ö": "é", "ä": "é", "á": "é", "ô": "é", "ç": "g", "ß": "B"})


@cache
def _foreign_names() -> dict[str, str]:
    names = (name for kind in ("given", "family") for name in word_lists()[kind] if not name.isascii())
    return {name.translate(_READ_AS_ENGLISH): name for name in names}


def _with_foreign_letters(text: str) -> str:
    """`Miiller` is no name, and is how `Müller` is read."""
    return TOKEN.sub(
        lambda token: _foreign_names().get(token[0], token[0]) if class_of(token[0]) == "U" else token[0],
        text,
    )


def _prior(text: str) -> float:
    tokens = TOKEN.findall(text)
    if tokens and is_cjk(tokens[0]):
        return (_NAME_ODDS if family_length(tokens[0]) > 1 else 1) * (
            4 if tokens[-1][-1] in _GIVEN_NAME_ENDINGS else 1
        )
    return _NAME_ODDS if all(class_of(token) != "U" for token in tokens) else 1


def _may_replace(text: str, other: str) -> bool:
    tokens, others = TOKEN.findall(text), TOKEN.findall(other)
    if not tokens or len(tokens) != len(others):
        return False
    if is_cjk(tokens[0]):
        return len(text) == len(other) and len(text) <= 7
    changed = [new for old, new in zip(tokens, others, strict=True) if old != new]
    return all(new[0].isupper() and class_of(new)[0] in "GF" for new in changed)


def as_a_name(word: Word) -> Word:
    if word.confidence is None:
        return word
    readings = [(word.confidence * _prior(word.text), word.text)] + [
        (confidence * _prior(text), text)
        for text, confidence in word.alternatives
        if confidence and word.confidence < 0.9 and _may_replace(word.text, text)
    ]
    text = _with_foreign_letters(max(readings, key=lambda reading: reading[0])[1])
    return word._replace(text=text, char_boxes=word.char_boxes if len(text) == len(word.text) else None)
