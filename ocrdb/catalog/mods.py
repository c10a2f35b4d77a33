"""MODS 3.7."""

import re
from functools import lru_cache
from urllib.parse import quote

from ocrdb.catalog.description import Agent, Description
from ocrdb.catalog.headings import CLASS_NUMBER, FREE_TERMS, GENRE, SUBDIVISIONS, Heading
from ocrdb.catalog.text import element, parent, unpunctuated
from ocrdb.readers.marc_record import subfields

_PART_OF_TAG = {"648": "temporal", "651": "geographic"}
_NAME_OF_TAG = {"600": "personal", "610": "corporate", "611": "conference"}
_PART_OF_CODE = {"v": "genre", "x": "topic", "y": "temporal", "z": "geographic"}
_URI = re.compile(r"[A-Za-z][\w+.-]*:(?://[^/?#:@]*(?::\d{1,5})?(?=[/?#]|$)|(?!//))[^#]*(?:#[^#]*)?")


def mods(described: Description, attributes: str = "") -> str:
    place = parent("place", element("placeTerm", described.place, type="text"))
    origin = place + element("publisher", described.publisher) + element("dateIssued", described.date)
    record_info = element("recordIdentifier", described.control_number)
    parts = [
        _title(described.title),
        *map(_name, described.agents),
        element("typeOfResource", described.resource_type),
        parent("originInfo", origin),
        parent("language", element("languageTerm", described.language, type="code", authority="iso639-2b")),
        parent("physicalDescription", element("extent", described.extent)),
        *(element("abstract", abstract) for abstract in described.abstracts),
        *(element("note", note) for note in described.notes),
        *(_subject(tag, heading) for tag, heading in described.headings),
        *(parent("relatedItem", _title(series), type="series") for series in described.series),
        *(element("identifier", identifier, type=kind) for kind, identifier in described.identifiers),
        parent("location", "".join(element("url", valid_uri(link)) for link in described.links)),
        parent(
            "recordInfo", record_info + "".join(element("recordOrigin", guess) for guess in described.guesses)
        ),
    ]
    return f'<mods{attributes} version="3.7">{"".join(parts)}</mods>'


def _title(title: str) -> str:
    return parent("titleInfo", element("title", title))


def _name(agent: Agent) -> str:
    role = parent("role", element("roleTerm", agent.role, type="text"))
    return parent(
        "name", element("namePart", agent.name) + role, type="personal" if agent.is_person else "corporate"
    )


@lru_cache(maxsize=1 << 16)
def _subject(tag: str, heading: Heading) -> str:
    source = {"authority": None if heading.scheme == FREE_TERMS else heading.scheme}
    source["valueURI"] = valid_uri(heading.uri or "")
    if heading.kind in (CLASS_NUMBER, GENRE):
        return element("genre" if heading.kind == GENRE else "classification", heading.label, **source)
    subdivisions = [(code, text) for code, text in subfields(heading.form or "") if code in SUBDIVISIONS]
    main = heading.label.partition("--")[0] if subdivisions else heading.label
    if tag in _NAME_OF_TAG:
        content = parent("name", element("namePart", main), type=_NAME_OF_TAG[tag])
    else:
        content = _title(main) if tag == "630" else element(_PART_OF_TAG.get(tag, "topic"), main)
    content += "".join(
        element(_PART_OF_CODE[code], unpunctuated(text)) for code, text in subdivisions if code
    )
    return parent("subject", content, **source)


def valid_uri(text: str) -> str | None:
    """A URI as cataloguers type it, in a form that the schema accepts, or None if there is none."""
    uri = re.sub("%(?![0-9A-Fa-f]{2})", "%25", quote(text, safe="%/:?#@!$&'()*+,;=~"))
    return uri if _URI.fullmatch(uri) else None
