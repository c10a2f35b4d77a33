"""Trains the archive's own model from a table, or from the titles and authors confirmed so far."""

import json
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import numpy as np

from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.authors.alignment import Record
from ocrdb.authors.decisions import confirm
from ocrdb.authors.labelling import TagSet
from ocrdb.authors.model import bundled_model
from ocrdb.authors.pipeline import BATCH_DOCUMENTS, openings
from ocrdb.authors.training import Example, adapt, example_of
from ocrdb.authors.training_table import read_training_table
from ocrdb.authors.udf import page_of
from ocrdb.exceptions import OcrdbError
from ocrdb.subjects.matching import match_names

MAX_TRAINING_DOCUMENTS = 3000


@dataclass
class Trained:
    trained_on: int = 0
    left_out: int = 0  # beyond MAX_TRAINING_DOCUMENTS
    unaligned: list[tuple[str, str]] = field(default_factory=list)  # a file or document, and why


def train_own_model(file: ArchiveFile, table: Path | None, confirmed: bool, tag_set: TagSet) -> Trained:
    result = Trained()
    with file.read() as db:
        given = _table_records(db, table, result) if table else {}
        records = dict(given)
        if confirmed:
            rows = db.step("authors/confirmed_records", most=MAX_TRAINING_DOCUMENTS).fetchall()
            records |= {
                doc_id: (name, Record(title, names))
                for doc_id, name, title, names, _ in rows
                if doc_id not in given
            }
            result.left_out = rows[0][-1] - len(rows) if rows else 0
    result.left_out += max(0, len(records) - MAX_TRAINING_DOCUMENTS)
    examples: dict[int, Example] = {}
    for doc_id, example in _align(file, dict(list(records.items())[:MAX_TRAINING_DOCUMENTS])).items():
        if example.missing:
            result.unaligned.append(
                (records[doc_id][0], f"not found on the page: {'; '.join(example.missing)}")
            )
            given.pop(doc_id, None)
        else:
            examples[doc_id] = example
    if not examples:
        named = "".join(f"\n  {name}: {why}" for name, why in result.unaligned[:20])
        cause = (
            f"{len(result.unaligned)} rows cannot be aligned with a page"
            if named
            else "no title or author is confirmed"
        )
        raise OcrdbError(f"{table or file.path}: nothing to train on: {cause}.{named}")
    lines, characters = adapt(bundled_model(), list(examples.values()), tag_set)
    with file.write() as db:
        db.execute("DELETE FROM author_model")
        db.execute(
            "INSERT INTO author_model VALUES (?, ?, ?, ?::JSON::INTEGER[], DEFAULT)",
            [lines.packed, characters.packed, tag_set, json.dumps(sorted(examples))],
        )
        _keep_table(db, {doc_id: record for doc_id, (_, record) in given.items()})
    result.trained_on = len(examples)
    return result


def _table_records(db: Database, table: Path, result: Trained) -> dict[int, tuple[str, Record]]:
    rows = read_training_table(table)
    db.execute(
        "CREATE OR REPLACE TEMP TABLE wanted_names AS SELECT unnest(?::JSON::VARCHAR[]) AS name",
        [json.dumps(sorted({row.file for row in rows}))],
    )
    match_names(db)
    matches = {name: rest for name, *rest in db.rows("SELECT name, doc_id, candidates FROM name_matches")}
    records: dict[int, tuple[str, Record]] = {}
    for place, name, record in rows:
        doc_id, candidates = matches.get(name, (None, None))
        if doc_id is None:
            why = f"fits several documents: {', '.join(candidates)}" if candidates else "no such document"
            result.unaligned.append((name or place, why))
        elif record.title is None and record.authors is None:
            result.unaligned.append((name, "the row has no title and no authors"))
        elif doc_id in records:  # some exports have a row for each author
            first = records[doc_id][1]
            first.title = first.title or record.title
            first.authors = list(dict.fromkeys([*(first.authors or []), *(record.authors or [])])) or None
        else:
            records[doc_id] = (name, record)
    return records


def _align(file: ArchiveFile, records: dict[int, tuple[str, Record]]) -> dict[int, Example]:
    """For each document, the opening page on which the least is missing."""
    doc_ids = np.array(sorted(records), dtype=np.int32)
    examples = {
        doc_id: Example(record, missing=["any text"]) for doc_id, (_, record) in sorted(records.items())
    }
    for start in range(0, len(doc_ids), BATCH_DOCUMENTS // 2):
        with file.read() as db, openings(db, doc_ids[start : start + BATCH_DOCUMENTS // 2]):
            pages = db.rows("SELECT doc_id, page FROM openings ORDER BY doc_id, turn")
        for doc_id, rows in groupby(pages, lambda row: row[0]):
            tried = (example_of(page_of(page), records[doc_id][1]) for _, page in rows)
            examples[doc_id] = min(tried, key=lambda example: len(example.missing))
    return examples


def _keep_table(db: Database, records: dict[int, Record]) -> None:
    """The table outranks the tagger's guesses, but not a title that came in with a table of texts."""
    ingested = """SELECT doc_id FROM confirmed_fields JOIN document_registry USING (doc_id)
        WHERE source_table IS NOT NULL AND source = 'table' AND field = 'title'"""
    kept = {doc_id for (doc_id,) in db.rows(ingested)}
    titles = {
        doc_id: record.title for doc_id, record in records.items() if record.title and doc_id not in kept
    }
    confirm(
        db, "table", titles, {doc_id: record.authors for doc_id, record in records.items() if record.authors}
    )
