"""Stores the labels that one source gives."""

from typing import NamedTuple

from ocrdb.archive.database import Database


class LabelChanges(NamedTuple):
    added: int
    removed: int


def store_labels(db: Database, source: str, scheme: str = "default", kind: str = "topic") -> LabelChanges:
    """Replace the source's labels for the documents in the temporary table incoming_labels(doc_id, subject).

    A NULL subject names a document without giving it a label.
    """
    changes = LabelChanges(*db.step("labels/store", source=source, scheme=scheme, kind=kind).fetchall()[0])
    db.touch("SELECT doc_id FROM label_changes")
    return changes
