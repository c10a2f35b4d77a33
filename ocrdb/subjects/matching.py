"""Finds the documents that users name."""

import operator
from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path

from ocrdb.archive.database import Database
from ocrdb.exceptions import OcrdbError

Document = str | int | PathLike[str]
MOST_NAMED = 10


def match_names(db: Database, folder: Path | None = None, loosely: bool = True) -> None:
    """From the temporary table wanted_names(name), make name_matches(name, doc_id, candidates, how).

    doc_id is NULL where no document or several fit; candidates lists the several. Names are first tried as
    paths from `folder`. `loosely` allows for tables made elsewhere: `how` is then `folder` where only the
    file's name agrees, and `zeros` where leading zeros differ.
    """
    unmatched = db.step("labels/match_names", folder=folder and str(folder)).fetchall()[0][0]
    if unmatched:
        unmatched = db.step("labels/match_endings").fetchall()[0][0]
    if unmatched and loosely:
        db.step("labels/match_loosely")
    db.step("labels/list_matches")


def find_document(db: Database, document: Document) -> int:
    """The doc_id of one document, given by name or (as an int) by doc_id."""
    if not isinstance(document, str | PathLike):
        if (
            db.value("SELECT doc_id FROM document_registry WHERE doc_id = ?", [operator.index(document)])
            is None
        ):
            raise OcrdbError(f"No document has doc_id {document}.")
        return int(document)
    name = fspath(document).encode(errors="replace").decode()
    if (doc_id := db.value("SELECT doc_id FROM document_registry WHERE name = ?", [name])) is not None:
        return int(doc_id)
    db.execute("CREATE OR REPLACE TEMP TABLE wanted_names AS SELECT ? AS name", [name])
    match_names(db, loosely=False)
    [(doc_id, candidates)] = db.rows("SELECT doc_id, candidates FROM name_matches")
    if doc_id is None and candidates:
        raise OcrdbError(f"{name!r} fits several documents: {some_of(candidates)}")
    if doc_id is None:
        raise OcrdbError(f"No document is named {name!r}.")
    return int(doc_id)


def some_of(names: Sequence[str]) -> str:
    rest = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + rest
