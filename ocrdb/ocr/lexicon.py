"""How likely text is, a character at a time: an automaton that is built as far as the pages need it."""

import math
import re
from typing import Literal, NamedTuple

from ocrdb.ocr.word_list import ROOT, Place, WordList

# Costs are in natural logarithms, and add to those of the network.
_PER_RARITY, _COMMONEST = 0.5, 3
_LISTED = 5.5  # a listed word of unknown frequency
_UNLISTED, _UNLISTED_PER_LETTER = 8.0, 0.3
_ODD_CASE = 3.0
_NUMBER = 3.0
_COMPOUND = 2.0  # taken off a word that follows a hyphen or an apostrophe
_GLUED = 2.5  # letters against digits, or punctuation inside a word
_PUNCTUATION, _SYMBOL = 0.7, 2.5

_LETTERS = re.compile(r"[^\W\d_\u0e00-\u0eff\u2e80-\uffff]+")  # of scripts that put spaces between words
_COMMON_PUNCTUATION = frozenset(".,;:-—'’‘\"“”()/?!$%&")
_JOINERS = frozenset("'’/—-.( ")
_MAX_CONTEXTS = 100_000


class _Past(NamedTuple):
    """All that matters of the text so far."""

    kind: Literal["open", "word", "number", "closed"]  # after closing punctuation, a space should come
    letters: str = ""  # of a word that may yet be a listed one, in lower case
    place: Place | None = None
    case: str = ""  # of the last two letters, as in "Aa"
    paid: float = 0.0  # towards the word, on the promise of the commonest that starts so
    owed: float = 0.0  # more, if the word ends here


class Context(dict[str, tuple["Context", float]]):
    """Maps a character to the context after it and to the factor that it puts on a reading's probability."""

    __slots__ = ("_lexicon", "_past", "ending")

    def __init__(self, lexicon: "Lexicon", past: _Past) -> None:
        self._lexicon, self._past = lexicon, past
        self.ending = (
            math.exp(-past.owed) if past.kind == "word" else 1.0
        )  # a hyphen excuses a part of a word

    def __missing__(self, character: str) -> tuple["Context", float]:
        past, cost = self._past, 0.0
        for each in character:
            past, more = self._lexicon.advance(past, each)
            cost += more
        self[character] = self._lexicon.context(past), math.exp(-cost)
        return self[character]


class Lexicon:
    def __init__(self, words: WordList | None) -> None:
        """Without a word list, one string of letters is as good as another."""
        self._words = words
        self._contexts: dict[_Past, Context] = {}

    def start(self, stem: str = "") -> Context:
        if len(self._contexts) > _MAX_CONTEXTS:
            for context in self._contexts.values():
                context.clear()
            self._contexts.clear()
        context = self.context(_Past("open"))
        for letter in stem:
            context = context[letter][0]
        return context

    def knows(self, text: str) -> bool | None:
        """Whether every word in `text` is listed, or None if it has no word."""
        places = [self.start(word)._past.place for word in _LETTERS.findall(text)]
        return all(place and place[1] for place in places) if places and self._words else None

    def context(self, past: _Past) -> Context:
        found = self._contexts.get(past)
        if found is None:
            found = self._contexts[past] = Context(self, past)
        return found

    def advance(self, past: _Past, character: str) -> tuple[_Past, float]:
        if _LETTERS.match(character):
            if past.kind == "word":
                return self._with_letter(past, character)
            after, cost = self._with_letter(_Past("word", place=ROOT, paid=past.paid), character)
            return after, cost + past.owed + (past.kind != "open") * _GLUED
        if character.isdigit():
            cost = {"number": 0, "open": _NUMBER, "closed": _NUMBER + _GLUED, "word": _NUMBER + _GLUED}[
                past.kind
            ]
            return _Past("number"), past.owed + cost
        if character == " " or character.isalpha() or character >= "\u2e80":
            return _Past("open"), past.owed
        cost = _PUNCTUATION if character in _COMMON_PUNCTUATION else _SYMBOL
        if character == "-" and past.kind == "word":
            return _Past("open", owed=past.owed, paid=_COMPOUND), cost
        if character in "'’" and past.kind == "word":
            return _Past("open", paid=_COMPOUND), past.owed + cost
        if past.kind == "number" and character in ".,:":
            return past, cost
        return _Past("open" if past.kind == "open" or character in _JOINERS else "closed"), past.owed + cost

    def _with_letter(self, past: _Past, letter: str) -> tuple[_Past, float]:
        case = past.case + ("A" if letter.isupper() else "a")
        cost = _ODD_CASE if case.endswith(("aA", "AAa")) else 0.0
        case = "a" if case[-1] == "a" else case[-2:]
        if past.place is None or self._words is None:
            return _Past("word", case=case), cost + _UNLISTED_PER_LETTER
        letters = past.letters + letter.lower()
        unlisted = _UNLISTED + _UNLISTED_PER_LETTER * len(letters)
        place = self._words.follow(past.place, letter.lower())
        if place is None:
            return _Past("word", case=case), cost + unlisted - past.paid
        promised, whole = (
            min(_PER_RARITY * (each - _COMMONEST), _LISTED) for each in self._words.rarities(letters)
        )
        owed = (whole if place[1] else unlisted) - promised
        return _Past("word", letters, place, case, promised, owed), cost + promised - past.paid
