"""What holds for every method alike."""

import pandas as pd
import pytest
from classifiers.corpora import corpus, part

MODELS = ["default", "rocchio", "bayes", "bernoulli"]
ROWS = corpus(overlapping=True)
ODD_TEXTS = ["River-\nside DAM, ﬂood 3.14 reservolr\n\n東京都の水道 pump", "zzzz qqqq", "", "dam " * 3000]


@pytest.fixture(scope="module")
def other_tests(new_archive):
    """The same training documents, in another order and after quite different test documents."""
    strangers = [row | {"subjects": ["zoning", "water"]} for row in corpus(0, 30, seed=7)]
    odd = [{"id": f"odd-{number}", "text": text} for number, text in enumerate(ODD_TEXTS)]
    archive = new_archive([*strangers, *odd, *part(ROWS, "train")[::-1]])
    for model in MODELS:
        archive.train(model, method="linear" if model == "default" else model)
        archive.classify(model)
    return archive


@pytest.mark.parametrize("view", ["document_frequencies", "prototypes", "calibrations"])
def test_other_documents_change_nothing_in_a_model(every_method, other_tests, view):
    keys = "model, COLUMNS('^(subject|term)$')"
    one, other = (archive.sql(f"FROM {view} ORDER BY {keys}") for archive in (every_method, other_tests))
    assert set(one.model) == set(MODELS)
    pd.testing.assert_frame_equal(one, other, atol=2e-3)


@pytest.mark.parametrize("model", MODELS)
def test_classify_text_equals_classify(other_tests, model):
    stored = other_tests.sql(
        f"""SELECT name, text, subject, probability, assigned, score
        FROM predictions JOIN documents USING (doc_id) JOIN pages USING (doc_id)
        WHERE model = '{model}' AND (name LIKE 'odd%' OR name LIKE '%001')"""
    )
    assert stored.name.nunique() == len(ODD_TEXTS) + 2
    columns = ["subject", "probability", "assigned", "score"]
    for _, rows in stored.groupby("name"):
        found = other_tests.classify_text(rows.text.fillna("").iloc[0], model)
        pd.testing.assert_frame_equal(
            *(frame[columns].sort_values("subject", ignore_index=True) for frame in (found, rows)), atol=1e-5
        )


def test_a_document_with_no_known_word_gets_no_subject(other_tests):
    unknown = other_tests.sql(
        "FROM predictions JOIN documents USING (doc_id) WHERE name IN ('odd-1', 'odd-2')"
    )
    assert len(unknown) and not unknown.assigned.any() and unknown.probability.max() < 0.8


@pytest.mark.parametrize("model", MODELS)
def test_an_explanation_adds_up_to_the_score_in_the_documents_own_words(every_method, model):
    row = ROWS[-1]
    [(doc_id, subject, score)] = every_method.sql(
        f"""SELECT doc_id, subject, score FROM predictions JOIN documents USING (doc_id)
        WHERE model = '{model}' AND name = '{row["id"]}' AND rank = 1"""
    ).to_numpy()
    parts = every_method.sql(f"FROM explain_subject({doc_id}, '{subject}', model := '{model}')")
    assert parts.contribution.sum() == pytest.approx(score, abs=1e-5)
    words = set(parts.term[parts.part == "word"])
    assert words and words <= set(row["text"].split())
    shown = every_method.explain(row["id"], subject, model=model, top=3)
    assert len(shown) == 4 and shown.contribution.sum() == pytest.approx(score, abs=1e-5)


@pytest.mark.parametrize("model", MODELS)
def test_folds_score_every_training_document_and_leave_the_model_alone(every_method, copy_of, model):
    archive = copy_of(every_method)
    before = archive.sql("FROM prototypes ORDER BY ALL")
    scores = archive.evaluate(model, folds=2)
    assert (scores.protocol, scores.documents) == ("2 folds", 60) and scores.accuracy > 0.6
    pd.testing.assert_frame_equal(before, archive.sql("FROM prototypes ORDER BY ALL"))
    assert archive.check() == []
