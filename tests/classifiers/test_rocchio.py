"""The paper's classifier in SQL, against the same formulas in NumPy and scikit-learn."""

import numpy as np
import pytest
from classifiers.corpora import TOPICS, by_document, corpus, counts, matrix, membership, part, vocabulary
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from ocrdb import OcrdbError

ROWS = corpus(overlapping=True)
TRAIN, TEST, SUBJECTS = part(ROWS, "train"), part(ROWS, "test"), sorted(TOPICS)
WORDS = vocabulary(TRAIN, min_df=3, without=["the", "of", "and", "to"])
MEMBERS = membership(TRAIN, SUBJECTS)


def lrc(rows):
    occurrences = counts(rows, WORDS)
    idf = np.log(len(TRAIN) / (counts(TRAIN, WORDS) > 0).sum(axis=0))
    return normalize((occurrences > 0) * (1 + np.log(np.maximum(occurrences, 1))) * idf)


def prototypes(weights, members):
    means = [16 * weights[inside].mean(axis=0) - 4 * weights[~inside].mean(axis=0) for inside in members.T]
    return np.maximum(means, 0)


def logistic(scores, labels, weights=None):
    fit = LogisticRegression(C=1e12, tol=1e-10, solver="newton-cholesky")
    fit.fit(scores[:, None], labels, weights)
    return fit.intercept_[0], fit.coef_[0, 0]


def calibrations(archive, model):
    return archive.sql(f"SELECT a, b FROM calibrations WHERE model = '{model}' ORDER BY subject").to_numpy()


@pytest.fixture(scope="module")
def paper(every_method, copy_of):
    archive = copy_of(every_method)
    archive.train("paper", method="rocchio", calibration="in-sample", decide="expected-f1")
    archive.classify("paper")
    return archive


def test_stopwords_and_rare_terms_are_pruned(every_method):
    kept = every_method.sql("FROM document_frequencies WHERE model = 'rocchio' ORDER BY term")
    assert list(kept.term) == WORDS
    assert list(kept.documents) == list((counts(TRAIN, WORDS) > 0).sum(axis=0))
    stoplist = every_method.sql("SELECT unnest(stoplist()) AS word").word
    assert "friday" in set(stoplist) and "pfriday" not in set(stoplist)


def test_lrc_weights_use_the_training_sets_frequencies(every_method):
    weights = every_method.sql("FROM lrc_weights JOIN documents USING (doc_id) WHERE model = 'rocchio'")
    found = matrix(weights, ("name", [row["id"] for row in ROWS]), ("term", WORDS), "weight")
    assert found == pytest.approx(lrc(ROWS), abs=1e-9)


def test_prototypes_scores_and_probabilities(every_method):
    expected = prototypes(lrc(TRAIN), MEMBERS)
    stored = every_method.sql("FROM prototypes WHERE model = 'rocchio'")
    assert matrix(stored, ("subject", SUBJECTS), ("term", WORDS), "weight") == pytest.approx(
        expected, abs=1e-7
    )
    scores = lrc(TEST) @ expected.T
    a, b = calibrations(every_method, "rocchio").T
    for column, values in {"score": scores, "probability": 1 / (1 + np.exp(-a - b * scores))}.items():
        found = by_document(every_method, "predictions", TEST, SUBJECTS, column, "rocchio")
        assert found == pytest.approx(values, abs=1e-6)


def test_calibration_leaves_each_document_out_of_the_prototype(every_method):
    weights = lrc(TRAIN)
    scores = np.array(
        [
            prototypes(np.delete(weights, n, 0), np.delete(MEMBERS, n, 0)) @ weights[n]
            for n in range(len(TRAIN))
        ]
    )
    expected = [logistic(*pair) for pair in zip(scores.T, MEMBERS.T, strict=True)]
    assert calibrations(every_method, "rocchio") == pytest.approx(np.array(expected), rel=1e-3)


def test_the_papers_calibration_keeps_it_in(paper):
    # Kept in, the documents are separable, so the fit is to Platt's softened labels.
    scores = lrc(TRAIN) @ prototypes(lrc(TRAIN), MEMBERS).T
    for found, own, labels in zip(calibrations(paper, "paper"), scores.T, MEMBERS.T, strict=True):
        assert own[labels].min() > own[~labels].max()
        soft = np.where(labels, 1 - 1 / (labels.sum() + 2), 1 / ((~labels).sum() + 2))
        expected = logistic(np.tile(own, 2), np.repeat([1, 0], len(own)), np.concatenate([soft, 1 - soft]))
        assert found == pytest.approx(expected, rel=1e-3)


def test_the_batch_rule_takes_the_top_k_with_the_highest_expected_f1(paper):
    chances = by_document(paper, "predictions", TEST, SUBJECTS, "probability", "paper")
    assigned = by_document(paper, "predictions", TEST, SUBJECTS, "assigned", "paper")
    for own, taken in zip(chances.T, assigned.T, strict=True):
        best_first = np.argsort(-own)
        k = max(range(1, len(own) + 1), key=lambda k: 2 * own[best_first[:k]].sum() / (k + own.sum()))
        assert set(np.flatnonzero(taken)) == set(best_first[:k])


def test_a_subject_with_one_example_has_a_finite_calibration(new_archive):
    lone = {"id": "lone", "text": "river bridge clinic budget", "subjects": ["parks"]}
    archive = new_archive([*corpus(24, 0), lone])
    for calibration in ("left-out", "in-sample"):
        archive.train(method="rocchio", calibration=calibration)
        fits = calibrations(archive, "default")
        assert fits.shape == (5, 2) and np.isfinite(fits).all() and (fits[:, 1] > 0).all()


@pytest.mark.parametrize(
    ("scores", "labels"), [([1, 2, 3, 4], [0, 0, 1, 1]), ([1], [1]), ([2, 2, 2], [0, 1, 0]), ([1, 2], [0, 0])]
)
def test_fit_logistic_stays_finite(single_label, scores, labels):
    fit = single_label.sql(f"SELECT unnest(fit_logistic({scores}, {labels}))")
    assert np.abs(fit.to_numpy()).max() < 20


def test_fit_logistic_skips_nulls_and_refuses_unequal_lists(single_label):
    fit = single_label.sql(
        "SELECT unnest(fit_logistic([1, 2, NULL, 3, 4], [false, true, true, false, true]))"
    )
    assert tuple(fit.iloc[0]) == pytest.approx(logistic(np.arange(1.0, 5), [0, 1, 0, 1]), rel=1e-4)
    with pytest.raises(OcrdbError, match="2 scores and 1 labels"):
        single_label.sql("SELECT fit_logistic([1, 2], [true])")
