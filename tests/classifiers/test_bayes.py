"""Naive Bayes in SQL, against scikit-learn."""

import numpy as np
import pytest
from classifiers.corpora import TOPICS, by_document, corpus, counts, part, vocabulary
from sklearn.metrics import mutual_info_score
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

from ocrdb import OcrdbError

ROWS = corpus()
TRAIN, TEST, SUBJECTS = part(ROWS, "train"), part(ROWS, "test"), sorted(TOPICS)
PEERS = {"bayes": MultinomialNB, "bernoulli": BernoulliNB}


def probabilities(method, train, test, words):
    peer = PEERS[method](alpha=1).fit(counts(train, words), [row["subjects"][0] for row in train])
    return peer.predict_proba(counts(test, words))


@pytest.mark.parametrize("method", PEERS)
@pytest.mark.parametrize("reduction", [{"min_df": 1}, {"min_df": 4}, {"min_occurrences": 10}], ids=str)
def test_predictions_and_leave_one_out_by_subtraction(single_label, copy_of, method, reduction):
    archive = copy_of(single_label)
    archive.train(method=method, **reduction)
    archive.classify()
    expected = probabilities(method, TRAIN, TEST, vocabulary(TRAIN, **reduction))
    found = by_document(archive, "predictions", TEST, SUBJECTS, "probability")
    assert found == pytest.approx(expected, abs=1e-7)

    others = [TRAIN[:number] + TRAIN[number + 1 :] for number in range(len(TRAIN))]
    expected = np.concatenate(
        [
            probabilities(method, rest, [row], vocabulary(rest, **reduction))
            for row, rest in zip(TRAIN, others, strict=True)
        ]
    )
    scores = archive.evaluate(leave_one_out=True)
    found = by_document(archive, "held_out_scores", TRAIN, SUBJECTS, "probability")
    assert found == pytest.approx(expected, abs=1e-7)
    truth = np.array([SUBJECTS.index(row["subjects"][0]) for row in TRAIN])
    rates = [np.mean(expected[truth == place].argmax(axis=1) == place) for place in range(len(SUBJECTS))]
    assert list(scores.subjects.sort_values("subject").recall) == pytest.approx(rates)


def test_information_gain_keeps_the_most_telling_terms_and_needs_folds(single_label, copy_of):
    archive = copy_of(single_label)
    assert archive.train(method="bayes", max_terms=25).terms == 25
    words, truth = vocabulary(TRAIN), [row["subjects"][0] for row in TRAIN]
    gains = {
        word: mutual_info_score(truth, present)
        for word, present in zip(words, counts(TRAIN, words).T > 0, strict=True)
    }
    kept = archive.sql("FROM document_frequencies").term
    assert sorted(gains[word] for word in kept) == pytest.approx(sorted(gains.values())[-25:])
    with pytest.raises(OcrdbError, match="Use --folds"):
        archive.evaluate(leave_one_out=True)
