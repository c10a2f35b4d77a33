"""Decides which document each source is: a new one, a copy, a moved one or a changed one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

from ocrdb.archive.database import Database
from ocrdb.exceptions import InputError
from ocrdb.ingest.source import Source
from ocrdb.ingest.tasks import Inspection
from ocrdb.readers.scans import SCAN_SUFFIXES


@dataclass
class _Document:
    doc_id: int
    name: str
    fingerprint: str | None  # None while none of its files can be opened, so that such files never merge
    copies: set[str] = field(default_factory=set)  # the path of each copy's first file


@dataclass
class Plan:
    """Rows for sql/steps/ingest/register.sql, and the files that failed."""

    documents: dict[int, dict[str, Any]] = field(default_factory=dict)
    files: list[dict[str, Any]] = field(default_factory=list)
    parts: list[dict[str, Any]] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    failures: list[InputError] = field(default_factory=list)
    added: int = 0
    changed: int = 0


class Registrar:
    """Plans one batch. `joining` gives the catalogue record's document that a new scan joins, by location."""

    def __init__(self, db: Database, batch: Sequence[tuple[Source, Inspection]], joining: Mapping[str, int]):
        self._batch = batch
        self._joining = joining
        self._plan = Plan()
        self._last_doc_id: int = db.value("SELECT last_doc_id FROM archive_info")
        self._by_path: dict[str, _Document] = {}
        self._by_fingerprint: dict[str | None, _Document] = {}
        self._by_id: dict[int, _Document] = {}
        wanted = {
            "paths": [part.main.path for source, _ in batch for part in source.parts],
            "fingerprints": [inspection.fingerprint for _, inspection in batch],
            "doc_ids": [joining[source.location] for source, _ in batch if source.location in joining],
        }
        for doc_id, name, fingerprint, copies, paths in db.step(
            "ingest/related", **as_json(wanted)
        ).fetchall():
            document = self._by_id[doc_id] = _Document(doc_id, name, fingerprint, set(copies or ()))
            self._by_fingerprint.setdefault(fingerprint, document)
            self._by_path.update(dict.fromkeys(paths or (), document))
        names = as_json({"names": [name for source, _ in batch for name in source.names()]})
        self._taken = {name for (name,) in db.step("ingest/taken_names", **names).fetchall()}

    def plan(self) -> Plan:
        for source, inspection in self._batch:
            owners = {
                owner.doc_id: owner for part in source.parts if (owner := self._by_path.get(part.main.path))
            }
            if len(owners) > 1:
                cause = "its pages are separate documents already; remove those to make it one"
                self._plan.failures.append(InputError(source.location, cause))
            else:
                self._place(source, inspection, next(iter(owners.values()), None))
        return self._plan

    def _place(self, source: Source, inspection: Inspection, owner: _Document | None) -> None:
        first = source.parts[0].main
        opens = any(part.main.path not in inspection.failures for part in source.parts)
        if not opens:
            unsupported = first.role == "scan" and Path(first.path).suffix.lower() not in SCAN_SUFFIXES
            if unsupported or (owner and owner.fingerprint):  # what was read before the damage stays
                self._plan.failures += [InputError(*failure) for failure in inspection.failures.items()]
                return
        fingerprint = inspection.fingerprint if opens else None
        twin = self._by_fingerprint.get(fingerprint) if opens else None
        if owner and owner.fingerprint == fingerprint and opens:
            document = owner
        elif twin and twin.fingerprint == fingerprint and not owner:
            document = twin
            moved = {path for path in twin.copies if not Path(path).exists()}
            twin.copies -= moved
            self._plan.gone += moved
        else:
            document = self._document_to_fill(source, owner)
            self._plan.changed += document.doc_id in self._by_id and opens
            document.fingerprint = fingerprint
            self._by_fingerprint[fingerprint] = document
            self._note(document, emptied=True)
            self._add_parts(document, source, inspection)
        document.copies.add(first.path)
        self._plan.files += [
            {"doc_id": document.doc_id, "file_no": file_no, "sha256": checksum, **file._asdict()}
            for (file_no, file), checksum in zip(source.files(), inspection.checksums, strict=True)
        ]

    def _document_to_fill(self, source: Source, owner: _Document | None) -> _Document:
        if owner is None:
            joined = self._by_id.get(self._joining.get(source.location, 0))
            return joined if joined and not joined.copies else self._new(source)
        own_paths = {part.main.path for part in source.parts}
        folder = Path(source.location)
        others = sorted(
            path for path in owner.copies - own_paths if Path(path).parent != folder and Path(path).exists()
        )
        if not others:
            return owner
        # One of several copies has changed. It becomes a document of its own, with the same decisions.
        owner.copies -= own_paths
        if owner.name in source.names():
            other = Path(others[0]).parent if folder.is_dir() else Path(others[0])
            name, owner.name = owner.name, self._free_name(Source(str(other), owner.name.count("/") + 1, []))
            self._taken.discard(name)
            self._note(owner)
        return self._new(source, decisions_of=owner.doc_id)

    def _new(self, source: Source, decisions_of: int | None = None) -> _Document:
        self._last_doc_id += 1
        self._plan.added += 1
        document = _Document(self._last_doc_id, self._free_name(source), None)
        self._note(document, is_new=True, decisions_of=decisions_of)
        return document

    def _free_name(self, source: Source) -> str:
        names = [*source.names(), f"{source.location}~{self._last_doc_id}"]
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name

    def _note(self, document: _Document, **facts: Any) -> None:
        row = self._plan.documents.setdefault(document.doc_id, {"is_new": False, "emptied": False})
        row.update(facts, doc_id=document.doc_id, name=document.name, fingerprint=document.fingerprint)

    def _add_parts(self, document: _Document, source: Source, inspection: Inspection) -> None:
        pages_before = 0
        for file_no, (part, count) in enumerate(zip(source.parts, inspection.page_counts, strict=True), 1):
            failure = inspection.failures.get(part.main.path)
            self._plan.parts.append(
                {
                    "doc_id": document.doc_id,
                    "file_no": file_no,
                    "pages_before": pages_before,
                    "pages": count,
                    "failure": failure,
                }
            )
            pages_before += count


def as_json(values: Mapping[str, Any]) -> dict[str, str]:
    """Parameters as JSON text. DuckDB binds a long Python list a hundred times more slowly."""
    return {name: orjson.dumps(value).decode() for name, value in values.items()}
