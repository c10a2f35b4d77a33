"""Maps error terms to their likely words, for training on corrected text."""

import pyarrow as pa

from ocrdb.archive.arrow import to_numpy
from ocrdb.archive.database import Database
from ocrdb.misreadings.analysis import Analysis
from ocrdb.misreadings.batches import count_terms, in_batches, read_batch
from ocrdb.misreadings.dictionary import stored_dictionary
from ocrdb.readers.arrays import string_table


def learn_folds(db: Database, documents_query: str) -> pa.Table:
    """The (term, likely_word) of sure misspellings, learnt only from the doc_ids that the query gives."""
    chosen = db.table(
        f"SELECT doc_id, length FROM text_revisions WHERE doc_id IN ({documents_query}) ORDER BY doc_id"
    )
    doc_ids, lengths = map(to_numpy, chosen.columns)
    if not lengths.any():
        return string_table(["term", "likely_word"], [])
    analysis = Analysis(count_terms(db, doc_ids), stored_dictionary(db))
    found = [
        analysis.examine(*read_batch(db, batch, analysis.vocabulary)).terms
        for batch in in_batches(doc_ids, lengths)
    ]
    with db.arrow(found_terms=pa.concat_tables(found)):
        return db.step_table("errors/folds")
