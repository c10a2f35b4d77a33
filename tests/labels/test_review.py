import pytest

from ocrdb.exceptions import OcrdbError


def test_review_outranks_imports_and_outlives_them(texts, write, labels_of):
    path = write("labels.csv", "id,subject\na,Letter\n")
    texts.label(path)
    assert texts.reject("a", "letter") == "Letter"
    assert texts.accept("a", "Memo") == "Memo"
    texts.label(write("later.csv", "id,subject\na,Letter\n"))
    texts.ingest(texts.path.with_name("texts.jsonl"))
    assert labels_of(texts) == [("a", "Memo")]


def test_each_decision_is_undone_in_turn(texts, write, labels_of):
    texts.label(write("labels.csv", "id,subject\na,Letter\n"))
    with texts.file.write():  # one transaction, so one reading of the clock
        texts.reject("a", "Letter")
        texts.accept("a", "Letter")
        assert labels_of(texts) == [("a", "Letter")]
        assert texts.withdraw("a", "Letter")
        assert labels_of(texts) == []
        assert texts.withdraw("a", "Letter")
        assert not texts.withdraw("a", "Letter")
        assert not texts.withdraw("a", "Unknown")
    assert labels_of(texts) == [("a", "Letter")]


def test_undoing_a_new_subject_forgets_it(texts):
    texts.accept("a", "Leter")
    texts.withdraw("a", "Leter")
    assert texts.sql("FROM subjects").empty


def test_a_document_without_a_subject_is_judged(texts, write, labels_of):
    texts.label(write("labels.csv", "id,subject\na,Letter\n"))
    texts.reject_all("a")
    assert labels_of(texts) == []
    assert len(texts.sql("FROM judged_documents")) == 1
    texts.accept("a", "Memo")
    assert labels_of(texts) == [("a", "Memo")]
    texts.withdraw("a", None)
    assert labels_of(texts) == [("a", "Letter"), ("a", "Memo")]


def test_changed_at_moves_only_with_the_labels(texts):
    def changed_at():
        return texts.sql("FROM documents WHERE name = 'a'")["changed_at"][0]

    first = changed_at()
    texts.accept("a", "Memo")
    second = changed_at()
    texts.accept("a", "memo")
    assert first < second == changed_at()


def test_the_scheme_need_not_be_named(texts):
    assert texts.accept("a", "Memo", scheme="forms") == "forms:Memo"
    assert texts.accept("b", "MEMO") == "forms:Memo"
    assert texts.accept("b", "Letter") == "forms:Letter"
    with pytest.raises(OcrdbError, match="No subject is named"):
        texts.reject("a", "Report")
