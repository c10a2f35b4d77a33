"""The subjects that a record's fields name: headings, free terms and class numbers, each in its scheme."""

import re
from functools import lru_cache
from typing import NamedTuple

from ocrdb.catalog.text import one_line, unpunctuated, words_of
from ocrdb.readers.marc_record import make_field, subfields, value, values

TOPIC, GENRE, CLASS_NUMBER = "topic", "genre", "class number"
FREE_TERMS, UNNAMED_LIST = "keywords", "local"
SCHEME_OF_INDICATOR = {"0": "lcsh", "1": "lcshac", "2": "mesh", "3": "nal", "5": "cash", "6": "rvm"}
SCHEME_OF_TAG = {"050": "lcc", "060": "nlm", "080": "udc", "082": "ddc", "083": "ddc"}
HEADING_TAGS = ("600", "610", "611", "630", "647", "648", "650", "651", "655", "690")
SUBJECT_TAGS = frozenset((*HEADING_TAGS, *SCHEME_OF_TAG, "084", "653"))
SUBDIVISIONS = "vxyz"
DEWEY_DEPTH = 3

_DEWEY = re.compile(r"\[?[Cj]?(\d{3}(?:\.\d+)?)")
_CLASS_LETTERS = re.compile(r"([A-Z]{1,3}) ?\d")
_URI_OF_NUMBER = [
    (re.compile(r"\(OCoLC\)fst0*(\d+)"), "http://id.worldcat.org/fast/"),
    (re.compile(r"\(DE-588\)([\dX-]+)"), "https://d-nb.info/gnd/"),
    (re.compile(r"\(DLC\)(sh\d+)"), "http://id.loc.gov/authorities/subjects/"),
    (re.compile(r"\(DNLM\)(D\d+)"), "http://id.nlm.nih.gov/mesh/"),
]


class Heading(NamedTuple):
    scheme: str
    kind: str
    label: str
    uri: str | None
    # The tag, indicators and subfields that spell it, where a plain 650 or 655 $a would not.
    form: str | None = None

    @property
    def key(self) -> str:
        return self.label if self.kind == CLASS_NUMBER else " ".join(words_of(self.label))


@lru_cache(maxsize=1 << 16)
def headings_in(field: str, subdivisions: bool = False, depth: int | None = None) -> tuple[Heading, ...]:
    """What one field names. Class numbers are cut to `depth`, and headings to their main part."""
    tag = field[:3]
    if tag in HEADING_TAGS:
        found = [_heading(field, subdivisions)]
    elif tag == "653":
        found = [Heading(FREE_TERMS, TOPIC, unpunctuated(term), None) for term in values(field, "a")]
    elif scheme := SCHEME_OF_TAG.get(tag) or (tag == "084" and _source(field)):
        numbers = [_cut(one_line(number), scheme, depth) for number in values(field, "a")]
        uri = _uri(field) if numbers == values(field, "a")[:1] else None
        found = [Heading(scheme, CLASS_NUMBER, number, uri) for number in numbers]
    else:
        found = []
    return tuple(heading for heading in found if heading.key)


def names_subject(field: str, subject: Heading) -> bool:
    """Whether the field is this subject, a subdivision of it, or a class number that falls under it."""
    if subject.kind == CLASS_NUMBER:
        depths = {None, *range(1, len(subject.label) + 1)}
        candidates = [heading for depth in depths for heading in headings_in(field, False, depth)]
    else:
        candidates = [*headings_in(field, False), *headings_in(field, True)]
    key = subject.key
    return any(
        (subject.uri and found.uri == subject.uri) or (found.scheme == subject.scheme and found.key == key)
        for found in candidates
    )


def _heading(field: str, subdivisions: bool) -> Heading:
    tag = field[:3]
    relator = "j" if tag == "611" else "e"
    parts = [(code, text) for code, text in subfields(field) if code.isalpha() and code not in relator + "iw"]
    kept = [(code, one_line(text)) for code, text in parts if subdivisions or code not in SUBDIVISIONS]
    # The $0 of "Water--Pollution" is not the URI of "Water".
    uri = _uri(field) if len(kept) == len(parts) else None
    label = "".join(("--" if code in SUBDIVISIONS else " ") + text for code, text in kept)
    is_plain = tag in ("650", "655", "690") and len(kept) == 1
    scheme = (tag != "690" and SCHEME_OF_INDICATOR.get(field[4:5])) or _source(field) or UNNAMED_LIST
    form = None if is_plain else make_field(tag.replace("690", "650"), field[3:5], kept)
    return Heading(
        scheme, GENRE if tag == "655" else TOPIC, unpunctuated(label.lstrip("- "), tag == "600"), uri, form
    )


def _source(field: str) -> str:
    """The scheme that $2 names, without an edition or a language: `yso/fin` is `yso`."""
    return one_line(value(field, "2")).partition("/")[0].rstrip(". ").lower()


def _uri(field: str) -> str | None:
    identifiers = [text.replace(" ", "").removeprefix("(uri)").rstrip(".") for text in values(field, "0")]
    for identifier in identifiers:
        if identifier.startswith(("http://", "https://", "urn:")):
            return one_line(identifier)
    for identifier in identifiers:
        for pattern, base in _URI_OF_NUMBER:
            if found := pattern.fullmatch(identifier):
                return base + found[1]
    return None


def _cut(number: str, scheme: str, depth: int | None) -> str:
    if scheme == "ddc":
        found = _DEWEY.match(number.replace("/", "").replace("'", ""))
        if not found or number.endswith(" s"):  # "s" marks the number of the series, not of the item
            return ""
        digits = found[1].replace(".", "")[: depth or DEWEY_DEPTH].ljust(3, "0")
        return f"{digits[:3]}.{digits[3:].rstrip('0')}".rstrip(".")
    if scheme in ("lcc", "nlm"):
        found = _CLASS_LETTERS.match(number + "0")
        return found[1][:depth] if found else ""
    significant = [found.end() for found in re.finditer(r"\w", number)]
    return number[: significant[depth - 1]] if depth and depth < len(significant) else number
