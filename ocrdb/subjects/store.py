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
    joined: int  # subjects that labels had named before, and that the vocabulary knows by another name


def store_labels(db: Database, source: str, scheme: str = "default", kind: str = "topic") -> LabelChanges:
    """Replace the source's labels for the documents in the temporary table incoming_labels(doc_id, subject).

    A subject is a URI, label, notation or alternative label, and is made if it is new. A NULL subject names
    a document without giving it a label. Leaves subject_matches(given, subject_id).
    """
    db.execute(
        "CREATE OR REPLACE TEMP TABLE wanted_subjects AS SELECT subject::VARCHAR AS given FROM incoming_labels"
    )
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


def define_subjects(
    db: Database, scheme: str = "default", kind: str | None = None, overwrite: bool = True
) -> DefinedSubjects:
    """Store incoming_subjects(uri, label, notation, alt_labels, broader), in which any value may be NULL.

    Subjects that were known only by one of these names become these subjects, and keep their labels.
    """
    [(defined,)] = db.step("labels/define_subjects", scheme=scheme, kind=kind, overwrite=overwrite).fetchall()
    db.step("labels/resolve", scheme=scheme)
    _warn_of_ambiguous_names(db)
    [(joined,)] = db.step("labels/merge_subjects", scheme=scheme, kind=kind).fetchall()
    if joined:
        _follow_merges(db)
    changed = "subject_id IN (FROM redefined_subjects)"
    db.touch(
        f"SELECT doc_id FROM subject_decisions WHERE {changed} UNION ALL "
        f"SELECT doc_id FROM suggestions WHERE subject IN (SELECT subject FROM subjects WHERE {changed})"
        if db.value("SELECT count(*) FROM duckdb_views() WHERE view_name = 'suggestions'")
        else f"SELECT doc_id FROM subject_decisions WHERE {changed}"
    )
    return DefinedSubjects(defined, joined)


def forget_unused(db: Database, subject_ids_query: str) -> None:
    """Drop those of these subjects that no vocabulary, decision or model has, such as a mended misspelling."""
    uses = "".join(
        f" AND NOT EXISTS (FROM {table} AS t WHERE t.{column} = s.{column})"
        for column in ("subject_id", "subject")
        for table in _tables_with(db, column)
    )
    db.execute(
        f"DELETE FROM subjects AS s WHERE NOT in_vocabulary AND subject_id IN ({subject_ids_query}){uses}"
    )


def _tables_with(db: Database, column: str) -> list[str]:
    names = db.rows(
        """SELECT t.table_name FROM duckdb_tables() AS t JOIN duckdb_columns() AS c USING (table_oid, database_name)
        WHERE NOT t.temporary AND t.schema_name = 'main' AND t.comment IS NOT NULL AND c.column_name = ?
        AND t.table_name NOT IN ('subjects', 'merged_subjects')""",
        [column],
    )
    return [quote_name(name) for (name,) in names]


def _follow_merges(db: Database) -> None:
    """Rename the subjects in the archive's other tables that refer to them by name."""
    for table in _tables_with(db, "subject"):
        db.execute(
            f"UPDATE {table} AS t SET subject = m.new_subject FROM subject_merges AS m "
            "WHERE m.subject = t.subject AND m.subject <> m.new_subject"
        )


def _warn_of_ambiguous_names(db: Database) -> None:
    rows = db.rows(
        "SELECT given, candidates FROM subject_matches WHERE candidates IS NOT NULL ORDER BY given"
    )
    if rows:
        names = some_of([f"{given!r} ({' or '.join(candidates[:3])})" for given, candidates in rows])
        log.warning(
            "These names fit several subjects, so each is kept apart; give its URI instead: %s", names
        )
