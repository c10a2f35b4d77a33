"""Brings an archive's error tables up to date, holding its lock only to read a batch or store the result."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow.parquet as parquet
from tqdm import tqdm

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.misreadings import batches
from ocrdb.misreadings.analysis import Analysis, wrong_characters
from ocrdb.misreadings.confusions import ConfusionModel
from ocrdb.misreadings.dictionary import stored_dictionary
from ocrdb.readers.arrays import string_table

# An archive that has changed by more than this share since its last full analysis gets another.
MOST_CHANGE = 0.1


def update_errors(file: ArchiveFile, own_words: frozenset[str], rebuild: bool) -> int:
    """Analyse what is new, or everything if much is. Gives the number of documents analysed."""
    with file.read() as db:
        doc_ids, revisions, lengths, is_new = map(to_numpy, db.step_table("errors/documents").columns)
        words, new_words = int(lengths.sum(dtype=np.int64)), int(lengths[is_new == 1].sum(dtype=np.int64))
        full = rebuild or own_words != stored_dictionary(db) or not _can_go_on(db, words, new_words)
        chosen = (lengths > 0) & (full | (is_new == 1))
        if not chosen.any():
            analysis = None
        else:
            analysis = Analysis(batches.count_terms(db, doc_ids), own_words)
            if not full:
                _recall(db, analysis)

    with TemporaryDirectory(prefix="ocrdb-errors-") as spool:
        if analysis:
            _examine(file, analysis, batches.in_batches(doc_ids[chosen], lengths[chosen]), Path(spool))
        with file.write() as db:
            if full:
                with db.arrow(own_words=string_table(["term"], [(word,) for word in sorted(own_words)])):
                    db.step("errors/start", words=words)
            if analysis:
                with db.arrow(revisions=to_arrow(doc_id=doc_ids[chosen], revision=revisions[chosen])):
                    db.step(
                        "errors/store",
                        terms=f"{spool}/terms-*",
                        pages=f"{spool}/pages-*",
                        languages=" ".join(analysis.languages),
                        new_words=0 if full else new_words,
                        last_term_id=int(analysis.vocabulary.term_ids.max()),
                        model=analysis.model.to_json(),
                    )
            if not full:
                db.step("errors/recount")
            db.step("errors/confusions")
    return int(chosen.sum())


def _can_go_on(db: Database, words: int, new_words: int) -> bool:
    """One batch takes only seconds, so a small archive is always analysed whole."""
    earlier = db.rows("SELECT words, words_since FROM error_analysis")
    if not earlier or words <= batches.BATCH_WORDS:
        return False
    [(words_then, words_since)] = earlier
    return bool(max(words_since + new_words, abs(words - words_then)) <= MOST_CHANGE * words_then)


def _recall(db: Database, analysis: Analysis) -> None:
    """Take up the earlier runs' confusion model and verdicts."""
    [(last_term_id, model)] = db.rows("SELECT last_term_id, confusion_model FROM error_analysis")
    analysis.model = ConfusionModel.from_json(model)
    analysis.judged[:-1] = analysis.vocabulary.term_ids <= last_term_id
    earlier = db.step_table("errors/recall")
    terms, words = (np.array(earlier[name].to_pylist(), dtype=object) for name in ("term", "likely_word"))
    analysis.remember(
        analysis.vocabulary.rows_of(to_numpy(earlier["key"])),
        to_numpy(earlier["probability"]),
        wrong_characters(terms, words, to_numpy(earlier["certainty"])),
    )


def _examine(file: ArchiveFile, analysis: Analysis, document_batches: list[np.ndarray], spool: Path) -> None:
    bar = tqdm(document_batches, desc="errors", unit="batch", disable=len(document_batches) < 2 or None)
    for number, doc_ids in enumerate(bar):
        with file.read() as db:
            batch = batches.read_batch(db, doc_ids, analysis.vocabulary)
        file.close()  # gives back DuckDB's memory as well as the lock
        findings = analysis.examine(*batch)
        parquet.write_table(findings.terms, spool / f"terms-{number}")
        parquet.write_table(findings.pages, spool / f"pages-{number}")
