"""The archive's tables, views and macros, as the console lists them."""

import re

from ocrdb.archive.database import Database
from ocrdb.archive.definitions import definitions
from ocrdb.review.records import Record
from ocrdb.search.cookbook import recipes


def schema_groups(db: Database) -> dict[str, list[Record]]:
    """What the cookbook reads comes first, since most of the rest is machinery."""
    stored = dict(db.step("review/schema").fetchall())
    used = {name for recipe in recipes() for name in re.findall(r"(?:FROM|JOIN) (\w+)", recipe.sql)}
    groups: dict[str, list[Record]] = {"Most used": [], "Other tables and views": [], "Other macros": []}
    main, tables, macros = groups.values()
    for entry in sorted(definitions(), key=lambda entry: entry.name):
        columns = stored.get(entry.name) or [
            {"name": name, "type": "", "description": text} for name, text in entry.columns.items()
        ]
        is_macro = entry.kind == "MACRO"
        group = main if entry.name in used else macros if is_macro else tables
        group.append(
            {"name": entry.name + "()" * is_macro, "description": entry.description, "columns": columns}
        )
    return groups
