"""What an archive holds, and whether it is whole. There are no keys or constraints to see to that."""

from typing import Any

from ocrdb.archive.database import Database
from ocrdb.archive.schema import tables_with

# Each column that refers to a row, and the tables in which that row may be.
_REFERENCES = {
    "doc_id": ("document_registry",),
    "term_id": ("terms",),
    "subject_id": ("subjects", "merged_subjects"),
}


def figures(db: Database) -> dict[str, Any]:
    result = db.step("upkeep/status")
    names = [column[0] for column in result.description]
    return dict(zip(names, result.fetchall()[0], strict=True))


def faults(db: Database) -> list[str]:
    """Each invariant that does not hold, with the number of cases."""
    found = db.step("upkeep/check").fetchall()
    for column, homes in _REFERENCES.items():
        known = " UNION ALL ".join(f"SELECT {column} FROM {home}" for home in homes)
        for table in set(tables_with(db, column)).difference(homes):
            orphans = f"SELECT count({column}) FROM {table} ANTI JOIN ({known}) USING ({column})"
            found.append((f"rows of {table} with an unknown {column}", db.value(orphans)))
    return sorted(f"{fault}: {cases:,}" for fault, cases in found if cases)
