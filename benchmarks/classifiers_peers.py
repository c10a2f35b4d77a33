"""scikit-learn scripts from a table of texts to predictions.

python -m benchmarks.classifiers_peers rocchio|bayes|linear TEXTS.jsonl OUTPUT.parquet
"""

import sys
from pathlib import Path

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import MultiLabelBinarizer

KEPT = 10


def rocchio(train: list[str], members: np.ndarray, rest: list[str]) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    vectorizer = TfidfVectorizer(sublinear_tf=True, min_df=3, stop_words="english", dtype=np.float32)
    rows = vectorizer.fit_transform(train)
    inside, sizes = (sparse.csr_array(members.T) @ rows).toarray(), members.sum(axis=0)[:, None]
    outside = np.asarray(rows.sum(axis=0)) - inside
    prototypes = np.maximum(16 * inside / sizes - 4 * outside / (len(train) - sizes), 0).astype(np.float32)
    scores = sparse.vstack([rows, vectorizer.transform(rest)]) @ prototypes.T
    return np.stack(
        [
            LogisticRegression(C=100)
            .fit(score[: len(train), None], wanted)
            .predict_proba(score[:, None])[:, 1]
            for score, wanted in zip(scores.T, members.T, strict=True)
        ],
        axis=1,
    )


def bayes(train: list[str], members: np.ndarray, rest: list[str]) -> np.ndarray:
    from sklearn.naive_bayes import MultinomialNB

    vectorizer = CountVectorizer(min_df=3, dtype=np.float32)
    rows = vectorizer.fit_transform(train)
    documents, subjects = np.nonzero(members)
    fitted = MultinomialNB().fit(rows[documents], subjects)
    return fitted.predict_proba(sparse.vstack([rows, vectorizer.transform(rest)]))


def linear(train: list[str], members: np.ndarray, rest: list[str]) -> np.ndarray:
    """Words and character 4-grams, class-balanced SVMs, and a sigmoid fitted out of fold."""
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.model_selection import KFold
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.pipeline import make_union
    from sklearn.svm import LinearSVC

    settings = {"sublinear_tf": True, "min_df": 2}
    vectorizer = make_union(
        TfidfVectorizer(max_features=150_000, **settings),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), max_features=75_000, **settings),
        n_jobs=-1,
    )
    rows = vectorizer.fit_transform(train)
    svm = LinearSVC(C=0.6, class_weight="balanced", dual=True, tol=0.1)  # liblinear's own tolerance
    calibrated = CalibratedClassifierCV(svm, cv=KFold(3), ensemble=False)
    # scikit-learn cannot calibrate a subject that a fold lacks.
    enough = np.min([members[seen].sum(axis=0) for seen, _ in KFold(3).split(members)], axis=0) >= 3
    fitted = OneVsRestClassifier(calibrated, n_jobs=-1).fit(rows, members[:, enough])
    probabilities = np.zeros((len(train) + len(rest), members.shape[1]))
    probabilities[:, enough] = fitted.predict_proba(sparse.vstack([rows, vectorizer.transform(rest)]))
    return probabilities


def main(method: str, source: str, output: str) -> None:
    rows = [orjson.loads(line) for line in Path(source).read_bytes().splitlines()]
    train, rest = ([row for row in rows if row["split"] == split] for split in ("train", "test"))
    members = MultiLabelBinarizer().fit_transform([row["subjects"] for row in train]).astype(np.float32)
    predict = {"rocchio": rocchio, "bayes": bayes, "linear": linear}[method]
    probabilities = predict([row["text"] for row in train], members, [row["text"] for row in rest])
    best = np.argsort(-probabilities, axis=1)[:, :KEPT]
    table = {
        "document": np.repeat(np.arange(len(best)), best.shape[1]),
        "subject": best.ravel(),
        "probability": np.take_along_axis(probabilities, best, axis=1).ravel(),
    }
    pq.write_table(pa.table(table), output)


if __name__ == "__main__":
    main(*sys.argv[1:])
