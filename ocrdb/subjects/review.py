"""People's decisions on single documents. They outrank every import, and each can be undone."""

from ocrdb.archive.database import Database
from ocrdb.exceptions import OcrdbError, UsageError
from ocrdb.readers.cells import bare, tidy
from ocrdb.subjects.matching import some_of
from ocrdb.subjects.store import forget_unused

# Later than the document's other decisions, even within one transaction or after the clock is set back.
_NOW = """greatest(make_timestamp(epoch_us(now())), (
    SELECT max(decided_at) + INTERVAL 1 MICROSECOND FROM (
        SELECT decided_at FROM subject_decisions WHERE doc_id = $doc_id AND source = 'review'
        UNION ALL SELECT decided_at FROM no_subject_decisions WHERE doc_id = $doc_id)))"""


def decide(db: Database, doc_id: int, subject: str, scheme: str | None, accepted: bool) -> str:
    """Accept or reject a subject, and give its name. Accepting an unknown subject makes it."""
    subject_id = find_subject(db, subject, scheme)
    if subject_id is None and not accepted:
        raise OcrdbError(f"No subject is named {subject!r}.")
    if subject_id is None:
        scheme = scheme or _usual_scheme(db)
        kind = db.value("SELECT mode(kind) FROM subjects WHERE scheme = ?", [scheme])
        db.step("labels/add_subjects", scheme=scheme, kind=kind or "topic")
        subject_id = db.value("SELECT subject_id FROM subject_matches")
    before = _standing(db, doc_id)
    db.execute(
        f"INSERT INTO subject_decisions VALUES ($doc_id, $subject_id, $accepted, 'review', {_NOW})",
        {"doc_id": doc_id, "subject_id": subject_id, "accepted": accepted},
    )
    _touch_if_changed(db, doc_id, before)
    return str(db.value("SELECT subject FROM subjects WHERE subject_id = ?", [subject_id]))


def decide_no_subject(db: Database, doc_id: int, scheme: str | None) -> None:
    before = _standing(db, doc_id)
    db.execute(
        f"INSERT INTO no_subject_decisions VALUES ($doc_id, $scheme, {_NOW})",
        {"doc_id": doc_id, "scheme": scheme or _usual_scheme(db)},
    )
    _touch_if_changed(db, doc_id, before)


def withdraw(db: Database, doc_id: int, subject: str | None, scheme: str | None) -> bool:
    """Undo the latest review decision on a subject or, with None, that the document has no subject."""
    key: int | str | None
    if subject is None:
        table, condition, key = "no_subject_decisions", "scheme = ?", scheme or _usual_scheme(db)
    else:
        table, condition = "subject_decisions", "source = 'review' AND subject_id = ?"
        key = find_subject(db, subject, scheme)
    before = _standing(db, doc_id)
    latest = f"SELECT arg_max(rowid, decided_at) FROM {table} WHERE doc_id = ? AND {condition}"
    deleted = db.value(f"DELETE FROM {table} WHERE rowid = ({latest})", [doc_id, key])
    if deleted and isinstance(key, int):
        forget_unused(db, str(key))
    _touch_if_changed(db, doc_id, before)
    return bool(deleted)


def find_subject(db: Database, subject: str, scheme: str | None = None) -> int | None:
    """The subject_id for a URI, label, notation or alternative label: in the scheme, else in any."""
    name = bare(tidy(str(subject)))
    if not name:
        raise UsageError("The subject is empty.")
    exact = "SELECT subject_id FROM subjects WHERE subject = $name AND coalesce(scheme = $scheme, true)"
    if (subject_id := db.value(exact, {"name": name, "scheme": scheme})) is not None:
        return int(subject_id)
    db.execute("CREATE OR REPLACE TEMP TABLE wanted_subjects AS SELECT ? AS given", [name])
    for place in [scheme] if scheme else ["default", None]:
        db.step("labels/resolve", scheme=place)
        [(subject_id, candidates)] = db.rows("SELECT subject_id, candidates FROM subject_matches")
        if candidates:
            raise OcrdbError(f"{name!r} fits several subjects: {some_of(candidates)}")
        if subject_id is not None:
            return int(subject_id)
    return None


def _usual_scheme(db: Database) -> str:
    """The archive's only scheme, or else the default one."""
    schemes = db.rows("SELECT DISTINCT scheme FROM subjects LIMIT 2")
    return str(schemes[0][0]) if len(schemes) == 1 else "default"


def _standing(db: Database, doc_id: int) -> set[tuple[object, ...]]:
    query = """SELECT subject_id::VARCHAR, accepted FROM current_decisions WHERE doc_id = $1
        UNION ALL SELECT scheme, NULL FROM no_subject_decisions WHERE doc_id = $1"""
    return set(db.rows(query, [doc_id]))


def _touch_if_changed(db: Database, doc_id: int, before: set[tuple[object, ...]]) -> None:
    if _standing(db, doc_id) != before:
        db.touch("?", [doc_id])
