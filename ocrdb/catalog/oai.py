"""An OAI-PMH 2.0 repository: the six verbs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.catalog import oai_xml
from ocrdb.catalog.enriching import record_for
from ocrdb.catalog.entries import Entry, RecordOptions
from ocrdb.catalog.gathering import Gatherer
from ocrdb.catalog.mods import valid_uri
from ocrdb.catalog.oai_requests import OaiError, checked, metadata_prefix, resumed, time_range, token_for
from ocrdb.catalog.text import element, parent
from ocrdb.exceptions import UsageError


class _Item(NamedTuple):
    # Documents come first, by doc_id; then removed ones, by record_id.
    place: int | str
    header: str
    entry: Entry | None = None


@dataclass(frozen=True)
class Repository:
    name: str | None = None
    admin_email: str = "nobody@localhost.invalid"
    base_url: str | None = None
    min_confidence: float = 0.8
    page_size: int = 500

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[^\s@]+@[^\s@]+\.[^\s@]+", self.admin_email):
            raise UsageError(f"--admin-email must be an address, not {self.admin_email!r}")
        self._options()

    def answer(self, file: ArchiveFile, url: str, pairs: Sequence[tuple[str, str]]) -> str:
        """The XML reply to a request with these arguments. `url` is where the repository was reached."""
        # Taken before reading, so that a harvest from this time misses nothing.
        now = datetime.now(UTC)
        arguments: dict[str, str] = {}
        try:
            arguments = checked(pairs)
            with file.read() as db:
                content = self._content(db, arguments, self.name or file.path.stem, url)
            body = parent(arguments["verb"], content)
        except OaiError as error:
            body = element("error", error.message, code=error.code)
        if "identifier" in arguments:
            arguments["identifier"] = valid_uri(arguments["identifier"]) or ""
        return oai_xml.envelope_start(now, url, arguments) + body + oai_xml.ENVELOPE_END

    def _content(self, db: Database, arguments: dict[str, str], name: str, url: str) -> str:
        match arguments["verb"]:
            case "Identify":
                return self._identify(db, name, url)
            case "ListMetadataFormats":
                return self._formats(db, arguments.get("identifier"))
            case "ListSets":
                return self._sets(db, *resumed(arguments))
            case "GetRecord":
                return self._record(self._item(db, arguments["identifier"]), metadata_prefix(arguments))
        return self._list(db, *resumed(arguments))

    def _identify(self, db: Database, name: str, url: str) -> str:
        earliest = db.value(
            "SELECT least(min(added_at), min(changed_at), (SELECT min(removed_at) FROM removed_documents)) "
            "FROM document_registry"
        )
        facts = {
            "repositoryName": name,
            "baseURL": url,
            "protocolVersion": "2.0",
            "adminEmail": self.admin_email,
            "earliestDatestamp": oai_xml.datestamp(earliest or datetime(1970, 1, 1)),
            "deletedRecord": "persistent",
            "granularity": "YYYY-MM-DDThh:mm:ssZ",
        }
        return "".join(element(key, text) for key, text in facts.items())

    def _formats(self, db: Database, identifier: str | None) -> str:
        if identifier and self._item(db, identifier).entry is None:
            raise OaiError("noMetadataFormats", "The document has been removed.")
        return "".join(
            parent(
                "metadataFormat",
                element("metadataPrefix", prefix)
                + element("schema", schema)
                + element("metadataNamespace", namespace),
            )
            for prefix, (namespace, schema, _) in oai_xml.METADATA_FORMATS.items()
        )

    def _sets(self, db: Database, arguments: dict[str, str], after: int | str | None) -> str:
        sets = self._next_sets(db, str(after or ""))
        if not sets:
            raise OaiError(
                "noSetHierarchy" if after is None else "badResumptionToken", "There are no subjects to list."
            )
        listed = [parent("set", element("setSpec", spec) + element("setName", name)) for spec, name in sets]
        return self._page(listed, [spec for spec, _ in sets], arguments, after)

    def _next_sets(self, db: Database, after: str) -> list[tuple[str, str]]:
        return db.step(
            "catalog/oai_sets", after=after, min_confidence=self.min_confidence, most=self.page_size + 1
        ).fetchall()

    def _list(self, db: Database, arguments: dict[str, str], after: int | str | None) -> str:
        prefix = metadata_prefix(arguments)
        items = list(islice(self._items(db, arguments, after or 0), self.page_size + 1))
        if not items and "set" in arguments and not self._next_sets(db, ""):
            raise OaiError("noSetHierarchy", "No document has a subject yet.")
        if not items:
            raise OaiError("noRecordsMatch", "No record fits these arguments.")
        wants_records = arguments["verb"] == "ListRecords"
        listed = [self._record(item, prefix) if wants_records else item.header for item in items]
        return self._page(listed, [item.place for item in items], arguments, after)

    def _page(
        self, listed: list[str], places: Sequence[int | str], arguments: dict[str, str], after: object
    ) -> str:
        """`listed` has one item more than a page if the list goes on. An empty token ends a list of pages."""
        ending = "" if after is None else "<resumptionToken/>"
        if len(listed) > self.page_size:
            ending = element("resumptionToken", token_for(arguments, places[self.page_size - 1]))
        return "".join(listed[: self.page_size]) + ending

    def _items(self, db: Database, arguments: dict[str, str], after: int | str) -> Iterator[_Item]:
        wanted = arguments.get("set")
        bounds = {**time_range(arguments), "most": self.page_size + 1}
        while isinstance(after, int):
            doc_ids = [
                row[0]
                for row in db.step("catalog/oai_documents", after=after, set=wanted, **bounds).fetchall()
            ]
            yield from self._documents(db, doc_ids, wanted)
            after = doc_ids[-1] if len(doc_ids) > self.page_size else ""
        # A removed document's subjects went with it, so whoever follows a set is told of every removal.
        if not wanted or "from" in arguments:
            yield from _removed(db, after=after, only=None, **bounds)

    def _documents(self, db: Database, doc_ids: list[int], wanted: str | None = None) -> Iterator[_Item]:
        for entry in Gatherer(self.min_confidence, with_records=True, all_facts=True).gather(db, doc_ids):
            sets = dict.fromkeys(subject.oai_set for subject, _ in entry.subjects)
            if not wanted or any(f"{spec}:".startswith(f"{wanted}:") for spec in sets):
                yield _Item(entry.doc_id, oai_xml.header(entry.record_id, entry.changed_at, sets), entry)

    def _item(self, db: Database, identifier: str) -> _Item:
        if identifier.startswith(oai_xml.IDENTIFIER_PREFIX):
            record_id = identifier.removeprefix(oai_xml.IDENTIFIER_PREFIX)
            found = db.rows(
                "SELECT doc_id FROM document_registry WHERE record_id = try_cast(? AS UUID)", [record_id]
            )
            for item in self._documents(db, [doc_id for (doc_id,) in found]):
                return item
            for item in _removed(db, after="", only=record_id, most=1, **time_range({})):
                return item
        raise OaiError("idDoesNotExist", "No record has this identifier.")

    def _record(self, item: _Item, prefix: str) -> str:
        return oai_xml.oai_record(
            item.header, record_for(item.entry, self._options()) if item.entry else None, prefix
        )

    def _options(self) -> RecordOptions:
        return RecordOptions(self.min_confidence, self.base_url, link_to_files=False)


def _removed(db: Database, **parameters: object) -> Iterator[_Item]:
    for record_id, removed_at in db.step("catalog/oai_removals", **parameters).fetchall():
        yield _Item(record_id, oai_xml.header(record_id, removed_at, is_deleted=True))
