"""Documents as sparse rows of a model's features. SQL weights them; this only scales and arranges them."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database
from ocrdb.classifiers.logistic import Array
from ocrdb.classifiers.models import Model

BATCH_TERMS = 8_000_000
_GRID = 2.0**34


def columns(db: Database, sql: str, *parameters: object) -> list[Array]:
    """A query's numeric columns."""
    return [to_numpy(column) for column in db.table(sql, parameters).columns]


def _steady(values: Array) -> Array:
    """Rounded so that their sums do not depend on the order in which DuckDB's threads deliver them."""
    values = values * _GRID
    np.rint(values, out=values)
    values /= _GRID
    return values


class FeatureReader:
    def __init__(self, db: Database, model: Model) -> None:
        self._db = db
        self._model = model
        self.in_opening, self.is_word, self.documents = columns(
            db,
            """SELECT (kind = 'opening')::TINYINT, (kind IN ('word', 'label'))::TINYINT, documents
            FROM model_features WHERE model_id = ? ORDER BY feature_id""",
            model.model_id,
        )

    def batches(self, relation: str) -> Iterator[tuple[Array, sparse.csr_array]]:
        """doc_ids and their rows, in order, for the documents in a relation with doc_id and length."""
        doc_ids, lengths = columns(self._db, f"SELECT doc_id, length FROM {relation} ORDER BY doc_id")
        batch_numbers = np.cumsum(lengths + 64, dtype=np.int64) // BATCH_TERMS
        for batch in np.split(doc_ids, np.flatnonzero(np.diff(batch_numbers)) + 1):
            if len(batch):
                yield batch, self._rows(batch)

    def _rows(self, doc_ids: Array) -> sparse.csr_array:
        db, model = self._db, self._model
        first, last = int(doc_ids[0]), int(doc_ids[-1])
        with db.arrow(batch_ids=to_arrow(doc_id=doc_ids)):
            db.execute("CREATE OR REPLACE TEMP TABLE batch AS FROM batch_ids")
        db.step("classify/openings", wanted=model.settings.method == "linear", first=first, last=last)
        table = db.step_table(
            "classify/features",
            model_id=model.model_id,
            weighting=model.weighting,
            stemmed=model.stemmed,
            detailed=model.detailed,
            merged=model.stemmed or model.settings.fold_errors,
            first=first,
            last=last,
        )
        documents, features, weights = map(to_numpy, table.columns)
        del table
        row_of = np.zeros(last + 1, np.int32)
        row_of[doc_ids] = np.arange(len(doc_ids))
        rows = row_of[documents]
        if model.weighting == "log":
            # A document's body and its opening each have unit length.
            parts = rows * 2 + self.in_opening[features] if model.detailed else rows
            lengths = np.sqrt(np.bincount(parts, _steady(weights * weights)))
            weights = _steady(weights / np.maximum(lengths, 1e-30)[parts])
        shape = (len(doc_ids), len(self.is_word))
        # By way of columns, since postings come in order of term and rows then need no sorting.
        return sparse.coo_array((weights, (rows, features)), shape=shape).tocsc().tocsr()


def presence(rows: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((np.ones(rows.nnz, np.float32), rows.indices, rows.indptr), shape=rows.shape)
