"""Labels documents from a table."""

import logging
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pyarrow as pa

from ocrdb.archive.database import Database
from ocrdb.exceptions import InputError
from ocrdb.readers.arrays import string_lists, string_table, strings
from ocrdb.readers.cells import items_in
from ocrdb.readers.commas import separators_in
from ocrdb.readers.label_files import LabelRow, read_labels
from ocrdb.subjects.matching import match_names, some_of
from ocrdb.subjects.report import LabelReport, UnmatchedRow
from ocrdb.subjects.store import store_labels, touch_redefined

log = logging.getLogger("ocrdb")
LOOSE_MATCHES = {
    "folder": "were matched by the file's name alone, as their folders are not the archive's",
    "zeros": "were matched as numbers, as their leading zeros differ from the documents'",
}


@dataclass(frozen=True)
class LabelOptions:
    scheme: str = "default"
    kind: str | None = None
    split: str | None = None
    separator: str | None = None


def labels_table(path: Path) -> pa.Table:
    rows, parts = read_labels(path), []
    while part := list(islice(rows, 100_000)):
        parts.append(string_table(LabelRow._fields, part))
    if not parts:
        raise InputError(path, "has no rows below its header")
    return pa.concat_tables(parts)


def label_from_table(
    db: Database, path: Path, table: pa.Table, options: LabelOptions, report: LabelReport
) -> None:
    with db.arrow(given_rows=table):
        db.execute("CREATE OR REPLACE TEMP TABLE label_rows AS FROM given_rows")
    column = _match_rows(db, path)
    with db.arrow(subject_cells=_subject_cells(db, path, options)):
        db.step("labels/row_labels", by_id=column == "id", split=options.split)
    source = str(path.resolve())
    _follow_moved_source(db, source)
    apply_labels(db, source, options, report)

    unmatched = db.rows(
        "SELECT place, name, candidates FROM matched_rows WHERE doc_id IS NULL ORDER BY row_no"
    )
    for place, name, candidates in unmatched:
        reason = f"fits several documents: {some_of(candidates)}" if candidates else "no such document"
        report.unmatched_rows.append(
            UnmatchedRow(str(path), place, name, reason if name else "names no document")
        )
    report.rows += table.num_rows
    report.matched += table.num_rows - len(unmatched)
    report.unmatched += len(unmatched)
    for how, count, name in db.rows(
        "SELECT how, count(doc_id), min(name) FROM matched_rows GROUP BY how ORDER BY how"
    ):
        if count and how in LOOSE_MATCHES:
            log.warning("%s: %d rows, such as %r, %s.", path, count, name, LOOSE_MATCHES[how])
    if count := db.value("SELECT count(*) FROM incoming_labels WHERE subject IS NULL"):
        log.warning("%s: %d rows give no subject.", path, count)


def apply_labels(db: Database, source: str, options: LabelOptions, report: LabelReport) -> None:
    """Store incoming_labels(doc_id, subject) and incoming_splits(doc_id, split)."""
    changes = store_labels(db, source, options.scheme, options.kind or "topic")
    if options.kind:
        db.step("labels/set_kind", kind=options.kind)
        touch_redefined(db)
    report.labels_added += changes.added
    report.labels_removed += changes.removed
    report.documents += db.value(
        "SELECT count(DISTINCT doc_id) FROM incoming_labels WHERE subject IS NOT NULL"
    )
    report.splits_changed += db.step("labels/set_splits").fetchall()[0][0]
    for message, names in db.step("labels/doubts", source=source, scheme=options.scheme).fetchall():
        if names:
            log.warning("%s: %s", message, some_of(names))


def _match_rows(db: Database, path: Path) -> str:
    """Of a table's file and id columns, use the one that names more of the archive's documents."""

    def matches(column: str) -> int:
        db.execute(f"CREATE OR REPLACE TEMP TABLE wanted_names AS SELECT {column} AS name FROM label_rows")
        match_names(db, path.resolve().parent)
        return int(db.value("SELECT count(doc_id) FROM name_matches"))

    has_both = db.value("SELECT bool_or(id IS DISTINCT FROM file) FROM label_rows")
    by_id = matches("id") if has_both else 0
    if matches("file") >= by_id:
        return "file"
    matches("id")
    return "id"


def _subject_cells(db: Database, path: Path, options: LabelOptions) -> pa.Table:
    """Each distinct cell with the subjects in it. A name that the scheme knows is never cut up."""
    cells = [
        cell for (cell,) in db.rows("SELECT DISTINCT subjects FROM label_rows WHERE subjects IS NOT NULL")
    ]
    known: set[str] = set()
    if any(mark in cell for cell in cells for mark in ",;|"):
        query = "SELECT lower(name) FROM subject_names WHERE scheme = ? AND priority > 1 AND in_vocabulary"
        known = {name for (name,) in db.rows(query, [options.scheme])}
    separators = separators_in(path, cells, known) if options.separator is None else options.separator
    lists = [items_in(cell, "" if cell.strip().lower() in known else separators) for cell in cells]
    return pa.Table.from_arrays([strings(cells), string_lists(lists)], ["cell", "names"])


def _follow_moved_source(db: Database, source: str) -> None:
    """A file that has moved with its folder is the same source, whose labels it may correct."""
    named = "doc_id IN (SELECT doc_id FROM incoming_labels)"
    for (earlier,) in db.rows(f"SELECT DISTINCT source FROM subject_decisions WHERE {named}"):
        if (
            Path(earlier).is_absolute()
            and Path(earlier).name == Path(source).name
            and not Path(earlier).exists()
        ):
            db.execute(
                f"UPDATE subject_decisions SET source = ? WHERE source = ? AND {named}", [source, earlier]
            )
