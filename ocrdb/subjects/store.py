"""Stores the subjects and labels that one source gives."""

import logging
from typing import NamedTuple

from ocrdb.archive.database import Database, quote_name
from ocrdb.subjects.matching import some_of

log = logging.getLogger("ocrdb")


class LabelChanges(NamedTuple):
    added: int
    removed: int


class DefinedSubjects(NamedTuple):
    defined: int
    joined: int  # subjects that labels had named, and that the vocabulary knows by another name


def store_labels(db: Database, source: str, scheme: str = "default", kind: str = "topic") -> LabelChanges:
    """Replace the source's labels for the documents in incoming_labels(doc_id, subject).

    A subject is a URI, label, notation or alternative label, and is made if it is new. A NULL subject
    names a document without giving it a label. Leaves subject_matches(given, subject_id).
    """
    db.execute("CREATE OR REPLACE TEMP TABLE wanted_subjects (given VARCHAR)")
    db.execute("INSERT INTO wanted_subjects SELECT subject FROM incoming_labels")
    db.step("labels/resolve", scheme=scheme)
    db.step("labels/add_subjects", scheme=scheme, kind=kind)
    _warn_of_ambiguous_names(db)
    changes = LabelChanges(*db.step("labels/store", source=source, scheme=scheme).fetchall()[0])
    if any(changes):
        db.step("labels/changed_documents", source=source)
        db.touch("FROM relabelled")
    if changes.removed:
        forget_unused(db, "SELECT subject_id FROM label_changes WHERE NOT added")
    return changes


def define_subjects(db: Database, scheme: str = "default", kind: str | None = None) -> DefinedSubjects:
    """Store incoming_subjects(uri, label, notation, alt_labels, broader), in which any value may be NULL.

    Subjects that were known only by one of these names become these subjects, and keep their labels.
    """
    [(defined,)] = db.step("labels/define_subjects", scheme=scheme, kind=kind).fetchall()
    db.step("labels/resolve", scheme=scheme)
    _warn_of_ambiguous_names(db)
    [(joined,)] = db.step("labels/merge_subjects", scheme=scheme, kind=kind).fetchall()
    touch_redefined(db)
    return DefinedSubjects(defined, joined)


def touch_redefined(db: Database) -> None:
    """The records of documents that have a subject in redefined_subjects(subject_id) now read differently."""
    changed = "subject_id IN (FROM redefined_subjects)"
    if db.value("SELECT count(*) FROM redefined_subjects"):
        db.touch(f"SELECT doc_id FROM subject_decisions WHERE {changed}")
        db.touch(f"SELECT doc_id FROM suggestions WHERE {changed}")


def forget_unused(db: Database, subject_ids_query: str) -> None:
    """Drop those of these subjects that nothing refers to any more, such as a mended misspelling."""
    tables = db.rows(
        """SELECT table_name FROM duckdb_columns() SEMI JOIN (FROM duckdb_tables() WHERE NOT temporary)
        USING (database_name, schema_name, table_name)
        WHERE column_name = 'subject_id' AND schema_name = 'main' AND table_name <> 'subjects'"""
    )
    unused = (
        f"SELECT subject_id FROM subjects WHERE NOT in_vocabulary AND subject_id IN ({subject_ids_query})"
    )
    uses = "".join(f" EXCEPT SELECT subject_id FROM {quote_name(name)}" for (name,) in tables)
    db.execute(f"DELETE FROM subjects WHERE subject_id IN ({unused}{uses})")


def _warn_of_ambiguous_names(db: Database) -> None:
    rows = db.rows(
        "SELECT given, candidates FROM subject_matches WHERE candidates IS NOT NULL ORDER BY given"
    )
    if rows:
        names = some_of([f"{given!r} ({' or '.join(candidates[:3])})" for given, candidates in rows])
        log.warning(
            "These names fit several subjects, so each is kept apart; give its URI instead: %s", names
        )
