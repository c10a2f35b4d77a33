"""The measures against scikit-learn, and the protocols' honesty."""

import json
import random

import numpy as np
import pytest
from classifiers.corpora import TOPICS, by_document, corpus, membership, part
from sklearn import metrics

SUBJECTS = sorted(TOPICS)


def test_the_measures(every_method, copy_of):
    archive, rows = copy_of(every_method), part(corpus(overlapping=True), "test")
    scores = archive.evaluate("bernoulli", beta=2)
    assert (scores.protocol, scores.documents) == ("test split", 20)
    truth = membership(rows, SUBJECTS)
    assigned = by_document(archive, "predictions", rows, SUBJECTS, "assigned", "bernoulli") > 0
    chances = by_document(archive, "predictions", rows, SUBJECTS, "probability", "bernoulli")
    assert (assigned != truth).any()

    tables = archive.sql("SELECT d, b, c, a FROM contingency ORDER BY subject").to_numpy()
    assert (tables == metrics.multilabel_confusion_matrix(truth, assigned).reshape(-1, 4)).all()
    for averaging, row in archive.sql("FROM effectiveness").set_index("averaging").iterrows():
        expected = metrics.precision_recall_fscore_support(truth, assigned, average=averaging)[:3]
        assert (row.precision, row.recall, row.f1) == pytest.approx(expected)
        assert getattr(scores, f"{averaging}_f1") == pytest.approx(row.f1)
        assert row.f_beta == pytest.approx(metrics.fbeta_score(truth, assigned, beta=2, average=averaging))

    assert scores.accuracy == pytest.approx(truth[np.arange(20), chances.argmax(axis=1)].mean())
    assert scores.ndcg == pytest.approx(metrics.ndcg_score(truth, chances, k=5))
    assert scores.f1_at_5 == pytest.approx(metrics.f1_score(truth, chances > 0, average="samples"))
    bins = np.minimum(chances * 10, 9).astype(int).ravel()
    gaps = np.bincount(bins, (chances - truth).ravel())
    assert scores.calibration_error == pytest.approx(np.abs(gaps).sum() / chances.size)
    precision, recall, _ = metrics.precision_recall_curve(truth.ravel(), chances.ravel())
    assert scores.safe_share == pytest.approx(recall[precision >= 0.95].max())


@pytest.mark.parametrize(
    "settings", [{}, {"method": "rocchio"}, {"method": "bayes", "max_terms": 20}], ids=str
)
def test_random_labels_score_as_chance_does(new_archive, settings):
    chance = random.Random(0)
    archive = new_archive([row | {"subjects": [chance.choice("ab")]} for row in corpus(120, 0)])
    archive.train(**settings)
    scores = archive.evaluate(folds=2)
    assert scores.accuracy < 0.62 and scores.safe_share < 0.2


def test_a_document_that_trained_the_model_is_not_scored_after_it_moves_to_the_test_split(
    every_method, copy_of, tmp_path
):
    archive = copy_of(every_method)
    (tmp_path / "moved.csv").write_text("id,subject,split\ndoc-0-001,roads,test\n")
    archive.label(tmp_path / "moved.csv")
    assert archive.evaluate().documents == 20
    assert archive.evaluate(where="name >= 'doc-0-070'").documents == 10
    archive.train()
    assert archive.models().set_index("model").micro_f1.isna()["default"]
    assert len(archive.sql("FROM evaluations")) == 2
    assert archive.evaluate().documents == 21


def test_without_a_test_split_the_command_cross_validates_and_warns_of_thin_subjects(new_archive, cli):
    archive = new_archive(corpus(16, 0))
    assert cli("train", archive.path, "--method", "bayes").exit_code == 0
    result = cli("evaluate", archive.path, "--json")
    scores = json.loads(result.stdout)
    assert (scores["protocol"], scores["thin_subjects"], len(scores["subjects"])) == ("5 folds", 4, 4)
    assert "4 of 4 subjects" in result.stderr
    assert "at 95% precision" in cli("evaluate", archive.path, "--leave-one-out").stdout
