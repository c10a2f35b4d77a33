"""Letters, scripts and shapes of words, compared without case or accents."""

import re
import unicodedata
from functools import lru_cache

CJK_RANGES = "\u3005\u3006\u3041-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff\uac00-\ud7af\U00020000-\U0002fa1f"
CJK = re.compile(f"[{CJK_RANGES}]")
_MARKS = "\u0300-\u036f"
_LETTER = f"[^\\W\\d_{CJK_RANGES}\u00aa\u00b2\u00b3\u00b9\u00ba\u02b0-\u02ff\u1d2c-\u1dbf\u2070-\u209f]"
# A run of alphabetic letters or of CJK characters. Raised letters and digits are footnote marks.
TOKEN = re.compile(f"{_LETTER}(?:{_LETTER}|[{_MARKS}])*|[{CJK_RANGES}]+")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_NOT_ALPHANUMERIC = re.compile(r"[^\w\u3099\u309a]|_")
_REPEATS = re.compile(r"(.)\1+")


@lru_cache(maxsize=100_000)
def fold(text: str) -> str:
    """Lower-case letters and digits alone, without accents."""
    plain = _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", plain).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=20_000)
def kind_of(character: str) -> str:
    """X capital, x small letter, 9 digit, K kanji, k kana, * footnote sign; else the character itself."""
    if CJK.match(character):
        return "k" if "\u3041" <= character <= "\u30ff" else "K"
    if TOKEN.match(character) or unicodedata.combining(character):
        return "X" if character.isupper() else "x"
    if character.isdigit():
        return "9"
    if character.isspace():
        return " "
    plain = unicodedata.normalize("NFKC", character).translate(_PLAIN_PUNCTUATION)
    return plain if plain in set(",.;:-'()@&/") else "*"


_PLAIN_PUNCTUATION = str.maketrans("‐‑–’´、・·[]", "---'',,,()")


@lru_cache(maxsize=100_000)
def shape_of(text: str) -> str:
    """`McKay,` is `XxXx,`; `SMITH` is `XX`; `J.` is `X.`."""
    kinds = "".join(map(kind_of, text))
    return _REPEATS.sub(lambda run: "XX" if run[1] == "X" else run[1], kinds)[:8]


def is_cjk(text: str) -> bool:
    """Whether CJK characters make up a third of the text or more."""
    return not text.isascii() and len(CJK.findall(text)) * 3 >= len(text.replace(" ", ""))
