"""Whether second readings and confidences, as weights of terms, help to classify a labelled archive of scans.

python -m benchmarks.ocr_alternatives ARCHIVE

scikit-learn classifies, since ocrdb's own classifiers take whole counts. Only the training split is used.
"""

import argparse
from pathlib import Path

import duckdb
import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import RepeatedKFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from benchmarks.common import print_table

FOLDS, REPEATS, MIN_DOCUMENTS = 5, 4, 2
# The weight of a first reading, and of a second one.
WEIGHTINGS = {
    "first readings, counted": ("1", "0"),
    "first readings, by confidence": ("confidence", "0"),
    "first readings counted, second readings by confidence": ("1", "confidence"),
    "all readings, by confidence": ("confidence", "confidence"),
}
DOCUMENTS = """CREATE TEMP TABLE chosen AS
    SELECT doc_id, row_number() OVER (ORDER BY min(name)) - 1 AS number, list(subject) AS subjects
    FROM labels JOIN documents USING (doc_id) WHERE split IS DISTINCT FROM 'test' GROUP BY doc_id"""
WEIGHTS = """SELECT number, dense_rank() OVER (ORDER BY term) - 1 AS term_no, sum(weight) AS weight
    FROM (
        SELECT doc_id, unnest(tokenize(text)) AS term, {} AS weight FROM page_words
        UNION ALL SELECT doc_id, unnest(tokenize(text)), {} FROM alternatives
    ) JOIN chosen USING (doc_id) WHERE weight > 0 GROUP BY number, term"""


def hits(features: csr_matrix, wanted: np.ndarray) -> np.ndarray:
    """For each document, the share of its held-out turns in which its best subject was one of its own."""
    found = np.zeros(len(wanted))
    for train, test in RepeatedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0).split(wanted):
        kept = features[:, features[train].getnnz(axis=0) >= MIN_DOCUMENTS]
        model = make_pipeline(TfidfTransformer(), OneVsRestClassifier(LinearSVC(random_state=0)))
        best = model.fit(kept[train], wanted[train]).decision_function(kept[test]).argmax(axis=1)
        found[test] += wanted[test, best] / REPEATS
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    results = {}
    with duckdb.connect(parser.parse_args().archive, read_only=True) as db:
        db.execute(DOCUMENTS)
        subjects = [row[0] for row in db.sql("SELECT subjects FROM chosen ORDER BY number").fetchall()]
        wanted = MultiLabelBinarizer().fit_transform(subjects)
        for name, weights in WEIGHTINGS.items():
            documents, terms, sums = db.sql(WEIGHTS.format(*weights)).fetchnumpy().values()
            features = csr_matrix((np.log1p(sums), (documents, terms)), (len(wanted), terms.max() + 1))
            results[name] = hits(features, wanted)
    plain = next(iter(results.values()))
    rows = [
        (name, len(found), found.mean(), (found - plain).mean(), (found - plain).std() / len(found) ** 0.5)
        for name, found in results.items()
    ]
    print_table(["terms", "documents", "best subject right", "gain", "its standard error"], rows)


if __name__ == "__main__":
    main()
