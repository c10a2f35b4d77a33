"""Creates an archive, and checks the format of one that exists."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import duckdb

from ocrdb.archive.database import Database, quote_name, quote_text
from ocrdb.archive.definitions import COMMON_COLUMNS, checksum, definitions, scripts
from ocrdb.exceptions import ArchiveError

FORMAT_VERSION = 1
# DuckDB 1.4 refuses files in the default storage version of later releases.
STORAGE_VERSION = "v1.4.0"


def create(path: Path) -> None:
    """Make an empty archive. Defining it takes longer than reading several pages, so a copy is cached."""
    from platformdirs import user_cache_path

    empty = user_cache_path("ocrdb") / f"empty-{checksum()}-{duckdb.__version__}.duckdb"
    if empty.is_file():
        _copy(empty, path)
        return
    with draft_of(path) as draft:
        with duckdb.connect(
            f"duckdb:{draft}", config={"storage_compatibility_version": STORAGE_VERSION}
        ) as new:
            new.begin()
            install(new)
            new.commit()
            new.execute("CHECKPOINT")
        with suppress(OSError):  # an account may have nowhere to cache
            empty.parent.mkdir(parents=True, exist_ok=True)
            _copy(draft, empty)
        draft.replace(path)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A name to make a file under, so that a half-made one is never seen. It is gone afterwards."""
    draft = path.with_name(f".{path.name}.{uuid4().hex}.new")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        draft.with_name(f"{draft.name}.wal").unlink(missing_ok=True)


def _copy(source: Path, target: Path) -> None:
    with draft_of(target) as draft:
        shutil.copyfile(source, draft)
        draft.replace(target)


def install(connection: duckdb.DuckDBPyConnection) -> None:
    """Add the tables that are missing, and define every view, macro and comment anew."""
    for script in scripts():
        connection.execute(script)
    connection.execute(";".join(_comments(connection)))
    connection.execute(
        "INSERT INTO archive_info (format_version) SELECT ? WHERE NOT EXISTS (FROM archive_info)",
        [FORMAT_VERSION],
    )
    connection.execute("UPDATE archive_info SET definitions = ?", [checksum()])


def is_current(connection: duckdb.DuckDBPyConnection, path: Path) -> bool:
    """Whether the stored views and macros are this release's. Refuses a foreign or newer file."""
    try:
        [(version, stored)] = connection.execute(
            "SELECT format_version, definitions FROM archive_info"
        ).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException, ValueError):
        raise ArchiveError(f"{path}: this is a DuckDB database, but not an ocrdb archive") from None
    if version > FORMAT_VERSION:
        raise ArchiveError(
            f"{path}: a newer ocrdb made this archive (format {version}; this ocrdb reads up to "
            f"{FORMAT_VERSION}). Upgrade ocrdb to open it."
        )
    return stored == checksum()


def tables_with(db: Database, column: str) -> list[str]:
    """Those of ocrdb's own tables that have this column. Tables that users add are theirs to keep."""
    own = {item.name for item in definitions() if item.kind == "TABLE"}
    found = db.rows(
        "SELECT table_name FROM duckdb_columns() "
        "WHERE database_name = current_database() AND column_name = ?",
        [column],
    )
    return sorted(own.intersection(name for (name,) in found))


def _comments(connection: duckdb.DuckDBPyConnection) -> list[str]:
    table_macros = {
        name
        for (name,) in connection.execute(
            "SELECT function_name FROM duckdb_functions() WHERE function_type = 'table_macro'"
        ).fetchall()
    }
    columns = dict(
        connection.execute(
            "SELECT table_name, list(column_name) FROM duckdb_columns() WHERE NOT internal GROUP BY ALL"
        ).fetchall()
    )
    statements = []
    for item in definitions():
        if item.kind == "MACRO":
            # A macro's result has no place for comments of its own.
            text = "\n".join([item.description, *(f"{name}: {text}" for name, text in item.columns.items())])
            kind = "MACRO TABLE" if item.name in table_macros else "MACRO"
            statements.append(f"COMMENT ON {kind} {item.name} IS {quote_text(text)}")
            continue
        statements.append(f"COMMENT ON {item.kind} {item.name} IS {quote_text(item.description)}")
        described = COMMON_COLUMNS | item.columns
        statements += [
            f"COMMENT ON COLUMN {item.name}.{quote_name(column)} IS {quote_text(described[column])}"
            for column in columns[item.name]
            if column in described
        ]
    return statements
