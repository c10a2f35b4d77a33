"""The XML of OAI-PMH. It also wraps an export in Dublin Core, since oai_dc has no collection element."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import NamedTuple

from ocrdb.catalog.description import describe
from ocrdb.catalog.dublin_core import oai_dc
from ocrdb.catalog.marc_writers import marcxml
from ocrdb.catalog.mods import mods
from ocrdb.catalog.text import element, parent, xml_attributes
from ocrdb.readers.marc_record import MARCXML, Record

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
IDENTIFIER_PREFIX = "oai:ocrdb:"
ENVELOPE_END = "</OAI-PMH>\n"
_OAI = "http://www.openarchives.org/OAI/2.0/"


class Vocabulary(NamedTuple):
    namespace: str
    schema: str
    binding: str = "xmlns"

    @property
    def attributes(self) -> str:
        return (
            f' {self.binding}="{self.namespace}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
            f' xsi:schemaLocation="{self.namespace} {self.schema}"'
        )


METADATA_FORMATS = {
    "oai_dc": Vocabulary(
        f"{_OAI}oai_dc/", f"{_OAI}oai_dc.xsd", 'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:oai_dc'
    ),
    "marc21": Vocabulary(MARCXML, "http://www.loc.gov/standards/marcxml/schema/MARC21slim.xsd"),
    "mods": Vocabulary("http://www.loc.gov/mods/v3", "http://www.loc.gov/standards/mods/v3/mods-3-7.xsd"),
}
_WRITERS: dict[str, Callable[[Record, str], str]] = {
    "oai_dc": lambda record, attributes: oai_dc(describe(record), attributes),
    "marc21": marcxml,
    "mods": lambda record, attributes: mods(describe(record), attributes),
}


def datestamp(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"


def envelope_start(now: datetime, base_url: str, arguments: dict[str, str]) -> str:
    root = Vocabulary(_OAI, f"{_OAI}OAI-PMH.xsd").attributes
    request = element("request", base_url, **arguments)
    return f"{DECLARATION}<OAI-PMH{root}>{element('responseDate', datestamp(now))}{request}"


def header(record_id: str, changed_at: datetime, sets: Iterable[str] = (), is_deleted: bool = False) -> str:
    """A record_id and a setSpec have no character that needs escaping."""
    status = xml_attributes({"status": "deleted"}) if is_deleted else ""
    specs = "".join([f"<setSpec>{spec}</setSpec>" for spec in sets])
    identifier = f"<identifier>{IDENTIFIER_PREFIX}{record_id}</identifier>"
    return f"<header{status}>{identifier}<datestamp>{datestamp(changed_at)}</datestamp>{specs}</header>"


def oai_record(its_header: str, record: Record | None, prefix: str) -> str:
    metadata = _WRITERS[prefix](record, METADATA_FORMATS[prefix].attributes) if record else ""
    return f"<record>{its_header}{parent('metadata', metadata)}</record>\n"
