"""Joins another archive's documents and decisions to this one."""

import logging
from dataclasses import dataclass
from pathlib import Path

from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.exceptions import UsageError
from ocrdb.ingest.decisions import CATALOGUE_RECORDS, DECISIONS, copy_rows
from ocrdb.ingest.indexing import index_changed_documents
from ocrdb.ingest.register import as_json
from ocrdb.ingest.source import Source
from ocrdb.subjects.matching import some_of
from ocrdb.subjects.store import define_subjects

log = logging.getLogger("ocrdb")
_BATCH_BYTES = 32 << 20


@dataclass
class MergeReport:
    documents_added: int = 0
    documents_in_both: int = 0
    pages_added: int = 0
    decisions_added: int = 0


def merge(file: ArchiveFile, others: list[ArchiveFile]) -> MergeReport:
    if not others:
        raise UsageError("Give at least one archive to merge in.")
    for other in others:
        if file.path.exists() and other.path.exists() and file.path.samefile(other.path):
            raise UsageError(f"{other.path}: an archive cannot be merged into itself.")
        with other.read():  # refuses a missing, foreign or newer file before anything changes
            pass
        other.close()
    file.create_if_missing()
    report = MergeReport()
    for other in others:
        with file.write() as db, db.attached(other.path, "merged_archive"):
            _merge_documents(db, other.path, report)
            _merge_subjects(db)
            for table in DECISIONS.keys() - {"subject_decisions"} | CATALOGUE_RECORDS.keys():
                db.execute(f"CREATE OR REPLACE TEMP VIEW other_{table} AS FROM merged_archive.{table}")
            report.decisions_added += copy_rows(db, DECISIONS, "other_")
            copy_rows(db, CATALOGUE_RECORDS, "other_")
            db.step("merge/finish")
    return report


def _merge_documents(db: Database, other: Path, report: MergeReport) -> None:
    """Each batch is committed. A merge that is run again finds those documents by their record_id."""
    differing = [name for (name,) in db.step("merge/match_documents").fetchall()]
    if differing:
        log.warning("%s has another text for these; the text here is kept: %s", other, some_of(differing))
    _rename_clashes(db, other)
    [(added, in_both, batches)] = db.step("merge/plan_batches", batch_bytes=_BATCH_BYTES).fetchall()
    report.documents_added += added
    report.documents_in_both += in_both
    for batch in range(batches):
        report.pages_added += db.step("merge/copy_documents", batch=batch).fetchall()[0][0]
        if db.value("SELECT count(*) FROM changed_documents"):
            index_changed_documents(db)
        db.commit()


def _rename_clashes(db: Database, other: Path) -> None:
    clashes = db.step("merge/clashing_names").fetchall()
    if not clashes:
        return
    taken = {name for (name,) in db.rows("SELECT name FROM document_registry UNION SELECT name FROM copies")}
    renamed = []
    for from_id, name, path, record_id in clashes:
        longer = Source(path, name.count("/") + 2, []).names() if path else []
        candidates = [*longer, f"{other.stem}/{name}", f"{name}~{record_id}"]
        taken.add(free := next(candidate for candidate in candidates if candidate not in taken))
        renamed.append({"from_id": from_id, "name": free})
    db.step("merge/rename", **as_json({"renamed": renamed}))
    log.info("%s: %d names were taken, so those documents have longer ones.", other, len(renamed))


def _merge_subjects(db: Database) -> None:
    """Leaves the view other_subject_decisions, with this archive's subject_ids."""
    db.execute("CREATE OR REPLACE TEMP TABLE subject_copies (from_id INTEGER, subject_id INTEGER)")
    for scheme, kind in db.rows("SELECT DISTINCT scheme, kind FROM merged_archive.subjects ORDER BY ALL"):
        if db.step("merge/vocabulary", scheme=scheme, kind=kind).fetchall()[0][0]:
            define_subjects(db, scheme, kind)
        db.step("merge/wanted_subjects", scheme=scheme, kind=kind)
        db.step("labels/resolve", scheme=scheme)
        db.step("labels/add_subjects", scheme=scheme, kind=kind)
        db.execute(
            "INSERT INTO subject_copies "
            "SELECT w.from_id, m.subject_id FROM wanted_subjects AS w JOIN subject_matches AS m USING (given)"
        )
    db.step("merge/decisions")
