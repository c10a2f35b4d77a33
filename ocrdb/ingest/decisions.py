"""Copies what people and catalogues have said about documents to other documents."""

from collections.abc import Mapping

from ocrdb.archive.database import Database

# For each table, the columns within which a document's own rows win over copied ones.
DECISIONS = {
    "subject_decisions": ("subject_id", "source", "accepted"),
    "no_subject_decisions": ("scheme",),
    "confirmed_fields": ("field", "source"),
    "confirmed_authors": ("source",),
    "queue_choices": (),
}
CATALOGUE_RECORDS = {"catalog_records": (), "catalog_headings": ("scheme", "label")}


def copy_rows(db: Database, tables: Mapping[str, tuple[str, ...]], prefix: str = "") -> int:
    """Copy rows along the temporary table copies(from_id, doc_id), reading the tables named prefix + name."""
    copied = 0
    for table, keys in tables.items():
        db.execute(
            f"""CREATE OR REPLACE TEMP TABLE copied_rows AS
            FROM (
                SELECT t.* REPLACE (c.doc_id AS doc_id)
                FROM {prefix}{table} AS t JOIN copies AS c ON c.from_id = t.doc_id
                QUALIFY rank() OVER (PARTITION BY {", t.".join(("c.doc_id", *keys))} ORDER BY c.from_id) = 1
            ) ANTI JOIN {table} USING ({", ".join(("doc_id", *keys))})"""
        )
        copied += db.value(f"INSERT INTO {table} BY NAME FROM copied_rows ORDER BY doc_id")
        db.touch("SELECT doc_id FROM copied_rows")
    return copied
