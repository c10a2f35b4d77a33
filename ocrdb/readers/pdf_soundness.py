"""Whether a PDF's text layer says what the page shows. A font with a private encoding gives nonsense."""

import re
import unicodedata

from ocrdb.readers.pdf_text import TextLayer

_PLAIN_WORD = re.compile(r"\W*([A-Za-z]{4,})\W*")
_VOWEL = re.compile("[aeiouy]", re.IGNORECASE)
_LEADER = re.compile(r"([^\w\s])(?: ?\1){2,}|_{3,}")  # dots and dashes that fill out a line
_WORD_SHAPE = re.compile(r"[a-z]+|[A-Z]+s?|(?:[A-Z][a-z]+)+")


def is_garbled(layer: TextLayer) -> bool:
    tokens = [word.text for word in layer.words]
    text = _LEADER.sub("", " ".join(tokens)).replace(" ", "")
    if not text:
        return False

    def share(count: int) -> float:
        return count / len(text)

    meaningless = sum(each == "\ufffd" or unicodedata.category(each) in ("Cc", "Co", "Cn") for each in text)
    byte_swapped = sum(ord(each) & 0xFF == 0 for each in text)
    letters_and_digits = sum(unicodedata.category(each)[0] in "LMN" for each in text)
    latin_1 = sum("\xa1" <= each <= "\xff" for each in text)
    if share(meaningless) > 0.1 or share(byte_swapped) > 0.5 or share(letters_and_digits) < 0.5:
        return True
    if len(text) > 20 and share(latin_1) > 0.4:
        return True
    # A shifted alphabet still gives letters, but not ones that can be pronounced.
    plain = [match[1] for token in tokens if (match := _PLAIN_WORD.fullmatch(token))]
    wordlike = [word for word in plain if _VOWEL.search(word) and _WORD_SHAPE.fullmatch(word)]
    if len(plain) >= 10 and len(wordlike) < 0.8 * len(plain):
        return True
    # Old TeX fonts name no characters and are yet in ASCII order, so their words decide.
    return layer.unmapped_share > 0.5 and share(sum(map(len, wordlike))) < 0.4
