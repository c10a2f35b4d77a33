"""Living with models: new documents, experiments, precision, doubts and the queue."""

import json

import pytest
from classifiers.corpora import corpus
from sklearn.metrics import precision_recall_curve

from ocrdb import OcrdbError


def add(archive, rows, folder):
    (folder / "more.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    archive.ingest(folder / "more.jsonl")


def test_only_new_and_changed_documents_are_scored(every_method, copy_of, tmp_path):
    archive = copy_of(every_method)
    assert archive.classify().documents == 0
    add(archive, [{"id": "new", "text": "river dam flood"}, {"id": "same", "text": "nurse"}], tmp_path)
    assert archive.classify().documents == 2
    add(archive, [{"id": "new", "text": "asphalt lane kerb"}, {"id": "same", "text": "nurse"}], tmp_path)
    assert archive.classify().documents == 1
    given = archive.sql("SELECT suggested_subjects FROM catalog WHERE name = 'new'").iloc[0, 0]
    assert list(given) == ["roads"]
    archive.train()
    assert archive.classify().documents == 82


def test_an_experiment_changes_no_catalogue_entry_and_can_be_dropped(every_method, copy_of):
    archive = copy_of(every_method)
    entries = "SELECT name, suggested_subjects::VARCHAR FROM catalog ORDER BY name"
    before = archive.sql(entries)
    assert archive.train("half", where="doc_id <= 30").documents == 30
    assert archive.classify("half").changed == 0
    archive.evaluate("half")
    assert archive.sql(entries).equals(before)
    archive.drop_model("half")
    assert set(archive.models().model) == set(archive.sql("FROM predictions").model) != {"half"}
    assert len(archive.models()) == 4 and archive.sql("FROM evaluations").empty and archive.check() == []


def test_each_scheme_has_its_own_model(every_method, copy_of, tmp_path):
    archive = copy_of(every_method)
    rows = [f"doc-0-{number:03},{'memo' if number % 2 else 'letter'}\n" for number in range(12)]
    (tmp_path / "genres.csv").write_text("id,subject\n" + "".join(rows))
    archive.label(tmp_path / "genres.csv", scheme="genre")
    report = archive.train(scheme="genre")
    assert (report.model, report.documents, report.subjects, report.single_label) == ("genre", 12, 2, True)
    assert archive.classify().models == ["default", "genre"]
    assert archive.classify_text("river dam").groupby("model").size().to_dict() == {"default": 4, "genre": 2}


def test_precision_assigns_from_the_lowest_held_out_probability_that_reaches_it(every_method, copy_of):
    archive = copy_of(every_method)
    archive.classify(precision=0.98)
    cutoff = archive.sql("FROM models WHERE is_current").cutoff[0]
    held_out = archive.sql("FROM training_scores JOIN models USING (model_id) WHERE is_current")
    precision, _, bounds = precision_recall_curve(held_out.labelled, held_out.probability)
    assert cutoff == bounds[precision[:-1] >= 0.98].min()
    stored = archive.sql("FROM predictions WHERE model = 'default'")
    assert (stored.assigned == (stored.probability >= cutoff)).all()
    assert not archive.classify_text("council budget").assigned.any()
    archive.classify()
    assert archive.classify_text("council budget").assigned.any()


def test_a_wrong_label_is_doubted(new_archive):
    wrong = {"id": "wrong", "text": "river dam reservoir flood pump canal the report", "subjects": ["health"]}
    archive = new_archive([*corpus(120, 0), wrong])
    archive.train()
    first = archive.sql("FROM doubtful_labels").iloc[0]
    assert (first["name"], first.subject, first.likelier_subject) == ("wrong", "health", "water")


def test_the_queue_works_from_no_labels_and_keeps_what_it_chose_out_of_the_scores(new_archive):
    rows = corpus(100, 0)
    truth = {row["id"]: row["subjects"][0] for row in rows}
    archive = new_archive([{"id": row["id"], "text": row["text"]} for row in rows])
    taken = archive.review_queue(25)
    assert list(taken.reason) == (["chosen"] * 4 + ["random"]) * 5
    with archive.file.write():
        for name in taken.name:
            archive.accept(name, truth[name])
    assert archive.train().documents == 20
    archive.classify()
    assert archive.evaluate().documents == 5
    following = archive.review_queue(10, mark=False)
    assert not set(following.name) & set(taken.name)
    waiting = archive.sql("FROM documents_to_label")
    assert len(waiting) == 75 and waiting.doubt.is_monotonic_decreasing
    assert following.doubt[following.reason == "chosen"].mean() > waiting.doubt.mean()
    with pytest.raises(OcrdbError, match="queue chose every"):
        archive.evaluate(folds=2)
