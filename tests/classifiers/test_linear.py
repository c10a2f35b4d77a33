"""The default method: its solver against scikit-learn, and what it adds to the papers' methods."""

import json
import random

import numpy as np
import pytest
from classifiers.corpora import COMMON, TOPICS, corpus, counts, membership, vocabulary
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from ocrdb.classifiers import svm, training
from ocrdb.classifiers.scoring import best_first


def test_the_solver_finds_liblinears_hyperplanes():
    rows = corpus(200, 0, overlapping=True)
    features = normalize(counts(rows, vocabulary(rows))).astype(np.float32)
    members = membership(rows, sorted(TOPICS))
    parts = sparse.eye_array(features.shape[1], format="csr", dtype=np.float32)
    weights, biases = svm.fit_svms(sparse.csr_array(features), parts, members)
    for subject, inside in enumerate(members.T):
        balance = {True: ((~inside).sum() / inside.sum()) ** svm.BALANCE, False: 1}
        peer = LinearSVC(C=svm.COST, class_weight=balance, intercept_scaling=10).fit(features, inside)
        margins = features @ weights[:, subject] + biases[subject] - 1
        assert margins == pytest.approx(peer.decision_function(features), abs=0.05)


@pytest.mark.parametrize("depth", [3, 40])
def test_best_first_equals_a_stable_sort(depth):
    values = np.random.default_rng(0).integers(50, size=(20, 301)).astype(float)
    assert (best_first(values, depth) == np.argsort(-values, axis=1, kind="stable")[:, :depth]).all()


def test_words_misread_as_never_before_are_read_by_their_grams(every_method):
    best = every_method.classify_text("reservoiv spillwav aqueducl").iloc[0]
    assert best.subject == "water" and best.probability > 0.5


def test_a_large_vocabulary_is_stemmed_and_suggests_a_subject_with_no_example(new_archive, tmp_path):
    chance = random.Random(0)
    names = sorted({"".join(chance.choices("bdfgklmnprtvz", k=6)) for _ in range(700)})
    rows = [
        {"id": f"{name}-{copy}", "text": " ".join([name, *chance.choices(COMMON, k=6)]), "subjects": [name]}
        for name in names
        for copy in range(2)
    ]
    archive = new_archive(rows)
    (tmp_path / "vocabulary.tsv").write_text("<http://example.org/lighthouses>\tLighthouses\n")
    archive.label(vocabulary=tmp_path / "vocabulary.tsv")
    archive.train()
    assert archive.sql("FROM models").stemmed[0]
    assert archive.classify_text(f"the {names[5]} report").subject[0] == names[5]
    assert archive.classify_text("the lighthouse report").label[0] == "Lighthouses"
    archive.classify()
    parts = archive.explain(rows[0]["id"], names[0])
    stored = archive.sql(f"FROM predictions JOIN documents USING (doc_id) WHERE name = '{rows[0]['id']}'")
    assert parts.contribution.sum() == pytest.approx(stored.score.max(), abs=1e-4)


def test_a_kind_of_document_that_training_never_saw_stays_under_the_export_threshold(new_archive):
    archive = new_archive(corpus(150, 60, topics=("water", "roads", "schools")))
    archive.train()
    archive.classify()
    known = archive.sql("FROM predictions WHERE assigned AND NOT trained_on").probability
    assert (known >= 0.8).mean() > 0.5
    chance = random.Random(1)
    billing = ["invoice", "total", "due", "quantity", "net", "vat", "remit", "the", "of"]
    strangers = [" ".join([*chance.choices(billing, k=20), word]) for word in TOPICS["water"].split()]

    def surest():
        return max(archive.classify_text(text).probability.max() for text in [*strangers, "the", ""])

    assert surest() < 0.8
    archive.sql("UPDATE model_subjects SET familiar_similarity = NULL, familiar_score = NULL", write=True)
    assert surest() > 0.8


def test_a_training_set_beyond_the_budget_is_thinned_and_keeps_its_rare_subjects(new_archive, monkeypatch):
    monkeypatch.setitem(training.LINEAR_BUDGET, "documents", 50)
    archive = new_archive(
        corpus(100, 0, topics=("water", "roads")) + corpus(3, 0, seed=1, topics=("health",))
    )
    assert archive.train().documents == 103
    examples = archive.sql("FROM calibrations").set_index("subject").examples
    assert examples.sum() == 50 and examples["health"] == 3


@pytest.mark.parametrize("method", ["linear", "bayes"])
def test_folding_counts_a_misreading_as_its_word(new_archive, method):
    rows = corpus(60, 4)
    rows[0]["text"] += " the reservoir dam and the reservolr dam"
    rows[-1]["text"] += " the classroom teacher and the classroorn teacher"
    archive = new_archive(rows)
    archive.train(method=method, fold_errors=True, min_df=1)
    folds = dict(archive.sql("SELECT term, likely_word FROM model_folds").to_numpy())
    assert folds["reservolr"] == "reservoir" and "classroorn" not in folds
    assert "reservolr" not in set(archive.sql("FROM document_frequencies").term)
    assert json.loads(archive.sql("FROM models").settings[0])["fold_errors"]
    archive.classify()
    stored = archive.sql(f"FROM predictions JOIN documents USING (doc_id) WHERE name = '{rows[0]['id']}'")
    assert list(archive.classify_text(rows[0]["text"]).score) == pytest.approx(sorted(stored.score)[::-1])
    assert archive.evaluate(folds=2).documents == 60
