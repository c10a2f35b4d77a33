"""Loads MARC records: as labels and confirmed facts for the documents that they match, or as documents."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ocrdb.archive.database import Database, quote_text
from ocrdb.archive.file import ArchiveFile
from ocrdb.catalog.facts import ImportOptions
from ocrdb.catalog.report import MOST_NAMED, MarcReport, place_of
from ocrdb.catalog.spooling import Spool
from ocrdb.exceptions import InputError
from ocrdb.ingest.removal import remove_documents
from ocrdb.ingest.tables import store_rows

RECORDS_A_BATCH = 50_000


def load_marc(
    file: ArchiveFile, path: Path, *, creates: bool = False, split: str | None = None, **taking: Any
) -> MarcReport:
    """Give each record to the document that it names. `taking` are the fields of ImportOptions.

    A record that names none is left out or, with `creates`, becomes a document of its title and summary.
    """
    options = ImportOptions(**taking)
    report = MarcReport()
    with TemporaryDirectory(prefix="ocrdb-") as folder:
        spool = Spool(Path(folder, "records.parquet"), options)
        spool.fill(path, report)
        if not report.records:
            cause = f" ({report.failures[0].removeprefix(f'{path}: ')})" if report.failures else ""
            raise InputError(path, f"holds no MARC record that can be read{cause}")
        headings = spool.headings()
        if options.scheme and not headings.num_rows:
            seen = ", ".join(sorted(spool.schemes_seen)) or "none"
            report.fail(f"{path}: no subject is in the scheme {options.scheme!r}; its schemes are: {seen}")
        with file.write() as db, db.arrow(incoming_headings=headings):
            db.execute(f"CREATE OR REPLACE TEMP VIEW spooled_records AS FROM {quote_text(str(spool.path))}")
            _match(db, path, options, creates, report)
            _vacate(db)
            db.step("catalog/resolve_headings", creates=creates)
            db.touch("FROM respelled_documents")
            schemes: Counter[str] = Counter()
            for first in range(1, spool.last_record_no + 1, RECORDS_A_BATCH):
                _take_batch(db, path, first, creates)
                _store_batch(db, path, options, split, report)
                sizes = db.rows(
                    "SELECT scheme, count(DISTINCT doc_id) FROM wanted_labels GROUP BY 1 ORDER BY 1"
                )
                schemes.update(dict(sizes))
            report.schemes = dict(schemes.most_common())
    return report


def _match(db: Database, path: Path, options: ImportOptions, creates: bool, report: MarcReport) -> None:
    db.step("catalog/record_keys", creates=creates)
    db.step("catalog/link_keys")
    [(report.matched, rest)] = db.step(
        "catalog/match_records", creates=creates, match_field=options.match_field, path=str(path.resolve())
    ).fetchall()
    report.ambiguous = db.value("SELECT count(ambiguous_key) FROM record_documents")
    report.created, report.unmatched = (rest, 0) if creates else (0, rest - report.ambiguous)
    for record_no, number, name, key in db.step(
        "catalog/doubtful_records", creates=creates, most=MOST_NAMED + 1
    ).fetchall():
        if key is not None:
            outcome = f"it is a document of its own, {name}" if creates else "it matches nothing"
            cause = f"{key!r} is ambiguous (several records or documents have it), so {outcome}"
        elif creates:
            cause = f"another record has the same 001, so this one is named {name}"
        else:
            cause = "no document matches it"
        report.warn(f"{place_of(path, record_no, number)}: {cause}")


def _vacate(db: Database) -> None:
    """A record that has found its scan, or another scan, must not be exported twice."""
    if db.value("SELECT count(*) FROM vacated_documents"):
        db.touch("SELECT doc_id FROM vacated_documents")
        db.step("catalog/vacate")
        remove_documents(db, [], "doc_id IN (FROM spent_documents)")


def _take_batch(db: Database, path: Path, first: int, creates: bool) -> None:
    """Leave batch_records, and batch_documents(record_no, doc_id), making the documents that are new."""
    bounds = {"first": first, "last": first + RECORDS_A_BATCH - 1}
    [(bare,)] = db.step("catalog/record_rows", creates=creates, path=str(path.resolve()), **bounds).fetchall()
    if bare:
        store_rows(db, path, "catalog")
        db.execute("INSERT INTO batch_documents SELECT row_no, doc_id FROM row_documents")


def _store_batch(
    db: Database, path: Path, options: ImportOptions, split: str | None, report: MarcReport
) -> None:
    [(unchanged, added, removed, titles, authors)] = db.step(
        "catalog/store_records",
        path=str(path.resolve()),
        scheme=options.scheme,
        split=split,
        match_field=options.match_field,
    ).fetchall()
    db.touch("FROM touched_documents")
    report.unchanged += unchanged
    report.labels_added += added
    report.labels_removed += removed
    report.titles += titles
    report.authors += authors
