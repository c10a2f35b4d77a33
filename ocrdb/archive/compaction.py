"""Gives back the space of deleted rows, which DuckDB reuses but keeps."""

import glob
import shutil
from contextlib import ExitStack, closing
from typing import NamedTuple

import duckdb

from ocrdb.archive import schema
from ocrdb.archive.database import quote_name, quote_text
from ocrdb.archive.file import ArchiveFile


class Compaction(NamedTuple):
    bytes_before: int
    bytes_after: int


def compact(file: ArchiveFile) -> Compaction:
    """Copy everything into a new file, which then takes the archive's place in one step."""
    with ExitStack() as new_file, file.write() as db:
        before = file.path.stat().st_size
        uses = "".join(
            f" AND term_id NOT IN (SELECT term_id FROM {table})"
            for table in schema.tables_with(db, "term_id")
            if table != "terms"
        )
        db.execute(f"DELETE FROM terms WHERE true{uses}")  # the words of removed documents
        db.cursor.commit()
        db.execute("CHECKPOINT")  # the old file's log must not be replayed into the new one
        for left in file.path.parent.glob(f".{glob.escape(file.path.name)}.*.new*"):  # by a killed run
            left.unlink()
        with schema.draft_of(file.path) as draft:
            name = quote_name(db.value("SELECT current_database()"))
            db.execute(
                f"ATTACH {quote_text(str(draft))} AS compacted (STORAGE_VERSION '{schema.STORAGE_VERSION}');"
                f"COPY FROM DATABASE {name} TO compacted; CHECKPOINT compacted; DETACH compacted"
            )
            # Its lock keeps other processes out until the old file is closed.
            copy = new_file.enter_context(closing(duckdb.connect(f"duckdb:{draft}")))
            copy.begin()
            schema.install(copy)
            copy.commit()
            copy.execute("CHECKPOINT")
            shutil.copymode(file.path, draft)
            draft.replace(file.path)
        db.cursor.begin()
        return Compaction(before, file.path.stat().st_size)
