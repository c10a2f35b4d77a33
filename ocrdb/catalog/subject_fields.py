"""The MARC field that a subject goes in."""

import re
from functools import lru_cache
from typing import NamedTuple

from ocrdb.catalog.headings import (
    CLASS_NUMBER,
    FREE_TERMS,
    GENRE,
    SCHEME_OF_INDICATOR,
    UNNAMED_LIST,
    Heading,
    headings_in,
)
from ocrdb.catalog.text import clipped, one_line
from ocrdb.readers.marc_record import make_field

DEFAULT_SCHEME = "default"
LONGEST_HEADING = 2000
_INDICATOR_OF_SCHEME = {scheme: indicator for indicator, scheme in SCHEME_OF_INDICATOR.items()}
_CLASS_FIELDS = {"ddc": "08204", "udc": "080  ", "lcc": "050 4", "nlm": "060 4"}
_GENRE_SCHEMES = {"lcgft", "gsafd", "gnd-content", "marcgt", "rbgenr", "genre", "genres"}
_SCHEME_OF_URI = {
    "id.loc.gov/authorities/subjects/": "lcsh",
    "id.loc.gov/authorities/genreForms/": "lcgft",
    "id.nlm.nih.gov/mesh/": "mesh",
    "id.worldcat.org/fast/": "fast",
    "d-nb.info/gnd/": "gnd",
    "zbw.eu/stw/": "stw",
    "yso.fi/onto/yso/": "yso",
    "dewey.info/class/": "ddc",
}


class Subject(NamedTuple):
    subject: str
    scheme: str
    kind: str
    label: str
    notation: str | None = None
    # How imported records spell it, where that is not a plain $a (see Heading.form).
    form: str | None = None
    oai_set: str = ""

    @property
    def uri(self) -> str | None:
        return self.subject if self.subject.startswith(("http://", "https://", "urn:")) else None


@lru_cache(maxsize=1 << 17)
def field_for(subject: Subject) -> str:
    scheme = _scheme_code(subject)
    is_named = scheme not in (DEFAULT_SCHEME, FREE_TERMS, UNNAMED_LIST)
    label = clipped(one_line(subject.label), LONGEST_HEADING) or "?"
    uri = ("0", clipped(one_line(subject.uri or ""), LONGEST_HEADING))
    number = clipped(one_line(subject.notation or ""), LONGEST_HEADING) or label

    if scheme == "ddc" and (dewey := re.match(r"\d+(?:\.\d+)?", number)):
        return make_field(_CLASS_FIELDS[scheme], "", [("a", dewey[0].ljust(3, "0"))])
    if scheme in _CLASS_FIELDS and scheme != "ddc":
        return make_field(_CLASS_FIELDS[scheme], "", [("a", number)])
    if subject.kind == CLASS_NUMBER:
        return make_field("084", "  ", [("a", number), ("2", scheme if is_named else UNNAMED_LIST), uri])

    is_genre = subject.kind == GENRE or scheme in _GENRE_SCHEMES
    if not (is_genre or is_named or subject.uri or scheme == UNNAMED_LIST):
        return make_field("653", "  ", [("a", label)])
    indicator = _INDICATOR_OF_SCHEME.get(scheme, "7" if is_named else "4")
    source = [("2", scheme if indicator == "7" else None), uri]
    if subject.form:
        return subject.form[:4] + indicator + subject.form[5:].rstrip(".,") + make_field("", "", source)
    main, *subdivisions = (part.strip() for part in label.split("--"))
    parts = [("a", main or label), *(("x", part) for part in subdivisions if main)]
    return make_field("655" if is_genre else "650", " " + indicator, [*parts, *source])


@lru_cache(maxsize=1 << 17)
def as_heading(subject: Subject) -> Heading:
    """The subject as it would be read back from its field, for comparing with a record's other fields."""
    field = field_for(subject)
    read_back = headings_in(field, True, LONGEST_HEADING)
    return read_back[0] if read_back else Heading(subject.scheme, subject.kind, subject.label, subject.uri)


def _scheme_code(subject: Subject) -> str:
    if subject.scheme == DEFAULT_SCHEME and subject.uri:
        return next((code for base, code in _SCHEME_OF_URI.items() if base in subject.uri), DEFAULT_SCHEME)
    return clipped(one_line(subject.scheme).lower(), 100)
