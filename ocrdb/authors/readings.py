"""Chooses among OCR's readings of a word in a byline, knowing that it is probably a name."""

from ocrdb.authors.lexicon import class_of, family_length
from ocrdb.authors.spelling import TOKEN, is_cjk
from ocrdb.page import Word

_NAME_ODDS = 10  # how much likelier a listed name is than a word that no list has
_GIVEN_NAME_ENDINGS = "郎太子樹一二三介也夫雄男美平彦之司輔人明志治史弘博浩貴紀"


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
    if not word.alternatives or word.confidence is None or word.confidence >= 0.9:
        return word
    readings = [(word.confidence * _prior(word.text), word.text)] + [
        (confidence * _prior(text), text)
        for text, confidence in word.alternatives
        if confidence and _may_replace(word.text, text)
    ]
    text = max(readings, key=lambda reading: reading[0])[1]
    return word._replace(text=text, char_boxes=word.char_boxes if len(text) == len(word.text) else None)
