"""Each mistake gets a message that says what is needed, and changes nothing."""

import pytest

from ocrdb import OcrdbError


def labelled(*subjects, text="river dam", **more):
    return [
        {"id": f"doc{number}", "text": text, "subjects": [subject] if subject else [], **more}
        for number, subject in enumerate(subjects)
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (labelled(None, None), "add them with `ocrdb label`"),
        (labelled("water", "water"), "only one subject, water"),
        (labelled("water", "roads", split="test"), "Every labelled document is in the test split"),
        (labelled("water", "roads", text="..."), "have no text"),
    ],
)
def test_training_says_what_it_lacks(new_archive, rows, message):
    with pytest.raises(OcrdbError, match=message):
        new_archive(rows).train()


def test_two_documents_are_enough_to_train_but_not_to_evaluate(new_archive):
    archive = new_archive(
        labelled("water") + [{"id": "other", "text": "asphalt lane", "subjects": ["roads"]}]
    )
    archive.train()
    best = archive.classify_text("the asphalt").iloc[0]
    assert best.subject == "roads" and best.assigned
    with pytest.raises(OcrdbError, match="Too few labelled documents"):
        archive.evaluate()


@pytest.mark.parametrize("words", [["classify"], ["evaluate"], ["explain", "doc-0-001"]])
def test_commands_need_a_model(single_label, cli, words):
    result = cli(words[0], single_label.path, *words[1:])
    assert result.exit_code == 1 and "Run `ocrdb train` first" in result.stderr


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("train --method svm", 2, "one of linear, rocchio"),
        ("train --min-df 0", 2, "1 or more"),
        ("train --min-df 1000", 1, "left after pruning"),
        ("train --calibration in-sample", 2, "option of --method rocchio"),
        ("train --scheme lcsh", 1, "choose --scheme from default"),
        ("train --where colour=1", 1, "colour"),
        ("train --where false", 1, "meets --where"),
        ("classify --model best", 1, "Models: bayes, bernoulli, default, rocchio"),
        ("classify --precision 95", 2, "at most 1"),
        ("classify --precision nan", 2, "at most 1"),
        ("classify --precision 0.9 --decide threshold", 2, "not both"),
        ("evaluate --folds 1", 2, "2 or more"),
        ("evaluate --folds 61", 2, "more than the 60"),
        ("evaluate --folds 2 --leave-one-out", 2, "not both"),
        ("evaluate --beta -1", 2, "0 or more"),
        ("explain doc-0-001 --subject parks", 1, "no subject 'parks'"),
        ("explain nothing", 1, "nothing"),
        ("models --drop best", 1, "No model is named"),
        ("queue --limit 0", 2, "1 or more"),
    ],
)
def test_a_wrong_command_leaves_the_models_as_they_were(every_method, cli, command, status, message):
    before = every_method.sql("FROM models ORDER BY model")
    name, *options = command.split()
    result = cli(name, every_method.path, *options)
    assert result.exit_code == status and message in result.stderr
    assert every_method.sql("FROM models ORDER BY model").equals(before)
