"""What a record tells us: which document it is about, and what people have said of that document."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from urllib.parse import unquote

from ocrdb.catalog.headings import SUBJECT_TAGS, Heading, headings_in
from ocrdb.catalog.people import NAME_TAGS, Person, author_fields, person_in
from ocrdb.catalog.provenance import machine_made
from ocrdb.catalog.text import one_line, unpunctuated
from ocrdb.exceptions import UsageError
from ocrdb.readers.marc_encoding import LOST
from ocrdb.readers.marc_record import Record, subfields, value, values

OUR_NUMBER = "(ocrdb)"
DEVISED_TITLE = "500  \x1faTitle devised from the document's name."
_READ_TAGS = SUBJECT_TAGS | {*NAME_TAGS, "001", "003", "008", "035", "245", "520", "856", "883"}
_LOST_IN_XML = bytes(range(0x1E))
_HOST = re.compile(r"^[a-z][a-z0-9+.-]+://[^/]*", re.IGNORECASE)
_PATH = re.compile(r"://|\\|\.[A-Za-z]\w{2,3}$")
_FILE_IN_QUERY = re.compile(r"=([^&=]+\.(?:pdf|tiff?|jpe?g|jp2|png|txt))(?:&|$)", re.IGNORECASE)


@dataclass(frozen=True)
class ImportOptions:
    scheme: str | None = None
    match_field: str | None = None
    depth: int | None = None
    subdivisions: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "scheme", self.scheme and self.scheme.strip().lower())
        if self.depth is not None and self.depth < 1:
            raise UsageError("--depth must be 1 or more")
        if self.match_field is not None:
            found = re.fullmatch(r"(\d{3})[\s$|.]*([a-z0-9]?)", self.match_field.strip().lower())
            if not found:
                raise UsageError(
                    f"--match-field takes a tag and a subfield code, such as 099a, not {self.match_field!r}"
                )
            object.__setattr__(self, "match_field", found[1] + found[2])


@dataclass(slots=True)
class Facts:
    control_number: str
    agency: str
    entered: str
    # The record_id that we gave it, if it is a record that we exported.
    own_id: str
    fingerprint: str
    # What may name its document. A key that begins with a slash is a path, of which any ending will do.
    keys: list[str]
    title: str
    summary: str
    authors: list[Person]
    headings: list[Heading]


def facts_of(record: Record, options: ImportOptions) -> Facts:
    read = Record(record.leader, [field for field in record.fields if field[:3] in _READ_TAGS])
    guesses = machine_made(record) if read.tagged("883") else {}
    by_tag: dict[str, list[str]] = {}
    headings: list[Heading] = []
    for field in read.fields:
        if field in guesses:
            continue
        if field[:3] in SUBJECT_TAGS:
            headings += headings_in(field, options.subdivisions, options.depth)
        else:
            by_tag.setdefault(field[:3], []).append(field)

    control_number = one_line(read.control("001"))
    entered = read.control("008")[:6]
    title = by_tag.get("245", [""])[0]
    names = [field for tag in NAME_TAGS for field in by_tag.get(tag, ())]
    people = {person.key: person for person in map(person_in, author_fields(record, names, title))}
    numbers = [value(field, "a") for field in by_tag.get("035", ()) if OUR_NUMBER in field]
    if options.match_field:
        keys = _keys_in(record, options.match_field)
    else:
        keys = [control_number, *(url for field in by_tag.get("856", ()) for url in _links_to_itself(field))]
    return Facts(
        control_number=control_number,
        agency=one_line(read.control("003")),
        entered=entered if entered.isdecimal() and int(entered) else "",
        own_id=numbers[0].removeprefix(OUR_NUMBER) if numbers else control_number,
        fingerprint=_fingerprint(record, {field for field, origin in guesses.items() if origin.is_ours}),
        keys=[key for key in dict.fromkeys(keys) if key],
        title="" if DEVISED_TITLE in record.fields else title_in(title),
        summary="\n".join(map(summary_in, by_tag.get("520", ()))),
        authors=[person for person in people.values() if person.key and LOST not in person.name],
        headings=[heading for heading in headings if LOST not in heading.label],
    )


def title_in(field: str) -> str:
    # Of $h, "[electronic resource] :", only the punctuation belongs to the title.
    parts = [
        text.rpartition("]")[2] if code == "h" else text
        for code, text in subfields(field)
        if code in "abhknp"
    ]
    return unpunctuated(" ".join(parts))


def summary_in(field: str) -> str:
    return one_line(" ".join(values(field, "ab")))


def _fingerprint(record: Record, ours: set[str]) -> str:
    """The same for a record in any encoding, and before and after we have added our guesses to it."""
    fields = [field for field in record.fields if field not in ours] if ours else record.fields
    content = unicodedata.normalize("NFC", "".join(fields)).encode().translate(None, _LOST_IN_XML)
    return hashlib.sha1(content, usedforsecurity=False).hexdigest()


def _links_to_itself(field: str) -> list[str]:
    is_related_resource = field[4:5] == "2"
    return [] if is_related_resource else [path for url in values(field, "uf") for path in _paths_in(url)]


def _paths_in(url: str) -> list[str]:
    """The path of a URL, and any file that its query names."""
    path, _, query = _HOST.sub("", url.strip()).partition("#")[0].partition("?")
    paths = [unquote(part).replace("\\", "/").strip("/") for part in (path, *_FILE_IN_QUERY.findall(query))]
    return ["/" + part for part in paths if part]


def _keys_in(record: Record, match_field: str) -> list[str]:
    tag, code = match_field[:3], match_field[3:]
    if tag < "010":
        return [one_line(record.control(tag))]
    keys = []
    for field in record.tagged(tag):
        for text in map(one_line, values(field, code or ("u" if tag == "856" else "a"))):
            # A number such as "(OCoLC)123" is tried with and without its agency.
            keys += _paths_in(text) if _PATH.search(text) else [text, re.sub(r"^\(.*?\)\s*", "", text)]
    return keys
