import pytest

import ocrdb


@pytest.fixture
def labelled(new_archive):
    return new_archive(
        [{"id": name, "text": "river dam", "subjects": [name[0]]} for name in ("a1", "a2", "b1")]
    )


def test_a_condition_may_name_the_columns_of_documents_or_of_catalog(labelled):
    assert list(labelled.search("river", where="name = 'b1' -- a comment").name) == ["b1"]
    assert labelled.remove(where="'a' IN confirmed_subjects") == 2
    assert list(labelled.sql("FROM documents").name) == ["b1"]


@pytest.mark.parametrize("where", ["colour = 1", "name =", "true); DELETE FROM pages WHERE (true"])
def test_a_wrong_condition_is_named_and_changes_nothing(labelled, where):
    with pytest.raises(ocrdb.OcrdbError, match="--where"):
        labelled.remove(where=where)
    assert len(labelled.sql("FROM pages")) == 3
