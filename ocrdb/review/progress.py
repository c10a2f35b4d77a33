"""Which scheme is under review, and how far its review has come."""

from ocrdb.archive.database import Database
from ocrdb.review.records import Record, records


def schemes(db: Database) -> list[str]:
    return [scheme for (scheme,) in db.step("review/schemes").fetchall()] or ["default"]


def usual_scheme(db: Database) -> str:
    return schemes(db)[0]


def progress_of(db: Database, scheme: str | None) -> Record:
    """The scheme, and its counts of documents: all, decided, and decided since training."""
    known = schemes(db)
    scheme = scheme or known[0]
    [counts] = records(db.step("review/progress", scheme=scheme))
    return counts | {"scheme": scheme, "schemes": known}
