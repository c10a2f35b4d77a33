"""Writes docs/schema.md from the comments in sql/. A test fails when the two differ."""

import tempfile
from pathlib import Path

import ocrdb
from ocrdb.archive.definitions import COMMON_COLUMNS, definitions

PAGE = Path(__file__).parents[1] / "docs" / "schema.md"
_INTRODUCTION = """# Tables, views and macros

Everything in an archive, in the order in which it is defined. The same descriptions are stored in the file as
comments. [Querying an archive](sql.md) says where to start. `make docs` writes this page from `sql/`.
"""
_TITLES = {"TABLE": "Tables", "VIEW": "Views", "MACRO": "Macros"}


def reference() -> str:
    with tempfile.TemporaryDirectory() as folder, ocrdb.connect(Path(folder) / "empty.duckdb") as archive:
        archive.file.create_if_missing()
        with archive.file.read() as db:
            columns = dict(
                db.rows(
                    "SELECT table_name, list([column_name, data_type] ORDER BY column_index) "
                    "FROM duckdb_columns() WHERE NOT internal GROUP BY ALL"
                )
            )
            parameters = dict(
                db.rows("SELECT function_name, parameters FROM duckdb_functions() WHERE NOT internal")
            )
    parts = [_INTRODUCTION]
    for kind, title in _TITLES.items():
        parts.append(f"## {title}\n")
        for item in definitions():
            if item.kind != kind:
                continue
            if kind == "MACRO":
                parts.append(f"### `{item.name}({', '.join(parameters[item.name])})`\n\n{item.description}\n")
                rows = [(f"`{name}`", text) for name, text in item.columns.items()]
                header: tuple[str, ...] = ("column", "meaning")
            else:
                parts.append(f"### `{item.name}`\n\n{item.description}\n")
                described = COMMON_COLUMNS | item.columns
                rows = [
                    (f"`{name}`", f"`{type_}`", described.get(name, "")) for name, type_ in columns[item.name]
                ]
                header = ("column", "type", "meaning")
            if rows:
                lines = [header, ("---",) * len(header), *rows]
                parts.append("".join("| " + " | ".join(map(_cell, line)) + " |\n" for line in lines))
    return "\n".join(parts)


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
