"""Finds the documents that users name."""

from ocrdb.archive.database import Database
from ocrdb.exceptions import OcrdbError


def match_names(db: Database) -> None:
    """From the temporary table wanted_names(name), make name_matches(name, doc_id, candidates).

    doc_id is NULL where no document or several fit; candidates lists their names.
    """
    db.step("labels/match_names")


def find_document(db: Database, document: str | int) -> int:
    """The doc_id of one document, given by name or (as an int) by doc_id."""
    if not isinstance(document, str):
        if db.value("SELECT doc_id FROM document_registry WHERE doc_id = ?", [int(document)]) is None:
            raise OcrdbError(f"No document has doc_id {document}.")
        return int(document)
    db.execute("CREATE OR REPLACE TEMP TABLE wanted_names AS SELECT ? AS name", [document])
    match_names(db)
    [(doc_id, candidates)] = db.rows("SELECT doc_id, candidates FROM name_matches")
    if doc_id is None and candidates:
        raise OcrdbError(f"{document!r} fits several documents: {', '.join(candidates)}")
    if doc_id is None:
        raise OcrdbError(f"No document is named {document!r}.")
    return int(doc_id)
