"""Loads a vocabulary into a scheme."""

import logging
from collections import Counter
from pathlib import Path

import pyarrow as pa

from ocrdb.archive.database import Database
from ocrdb.exceptions import InputError
from ocrdb.readers.arrays import string_lists, strings
from ocrdb.readers.vocabularies import read_vocabulary
from ocrdb.subjects.store import define_subjects

log = logging.getLogger("ocrdb")


def vocabulary_table(path: Path, language: str | None) -> pa.Table:
    """Each concept with its label in one language. Its labels in other languages become alternatives."""
    concepts = read_vocabulary(path)
    counts = Counter(tag for concept in concepts for tag in concept.labels)
    if language and language.lower() not in counts and counts.keys() - {""}:
        raise InputError(
            path, f"has no labels in {language!r}, only in {', '.join(sorted(filter(None, counts)))}"
        )
    order = [(language or "").lower(), "", "en", *sorted(counts, key=lambda tag: (-counts[tag], tag))]
    columns = {
        "uri": strings(concept.uri for concept in concepts),
        "label": strings(next(filter(None, map(concept.labels.get, order)), None) for concept in concepts),
        "notation": strings(concept.notation for concept in concepts),
        "alt_labels": string_lists([[*c.alternative_labels, *c.labels.values()] for c in concepts]),
        "broader": string_lists([concept.broader for concept in concepts]),
    }
    return pa.Table.from_arrays(list(columns.values()), list(columns))


def store_vocabulary(db: Database, table: pa.Table, scheme: str, kind: str | None) -> int:
    """Give the number of the vocabulary's subjects."""
    with db.arrow(incoming_subjects=table):
        defined, joined = define_subjects(db, scheme, kind)
    if joined:
        log.info("%d subjects that labels had named are now the vocabulary's.", joined)
    shared = "SELECT count(*) FROM subject_merges WHERE subject_id <> new_id AND subject <> new_subject"
    if db.value(shared) and db.value("SELECT count(*) FROM models"):
        log.warning("Some subjects turned out to be one. Run `ocrdb train` and `ocrdb classify` again.")
    return defined
