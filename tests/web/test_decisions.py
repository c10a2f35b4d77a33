import pytest
from web.visiting import doc_id, rows, texts, tree, visit

from ocrdb.exceptions import OcrdbError

STATE = """
    SELECT 'subject', concat_ws(' ', doc_id, subject_id, accepted, source) FROM subject_decisions
    UNION ALL SELECT 'none', doc_id::VARCHAR FROM no_subject_decisions
    UNION ALL SELECT 'document', concat_ws(' ', doc_id, split, title, title_confirmed) FROM documents
    UNION ALL SELECT 'author', concat_ws(' ', doc_id, name, confirmed) FROM authors
    UNION ALL SELECT 'queue', doc_id::VARCHAR FROM queue_choices
    ORDER BY ALL
"""


def test_undo_takes_each_action_back_exactly(trained):
    states = []
    for action in [
        {"title": "First", "authors": ["Ada Byron"]},
        {"accept": "Water supply", "from_queue": True},
        {"reject": ["Water supply"], "accept": ["A new subject"], "title": "Second"},
        {"no_subject": True},
        {"authors": []},
    ]:
        states.append(rows(trained, STATE))
        trained.decide("sideways.tif", **action)
        assert rows(trained, STATE) not in states
    for state in reversed(states):
        assert trained.undo()
        assert rows(trained, STATE) == state
    assert trained.undo() is None


def test_an_action_that_fails_stores_nothing(untrained):
    before = rows(untrained, STATE)
    with pytest.raises(OcrdbError):
        untrained.decide("sideways.tif", accept="Water", title=" ")
    assert rows(untrained, STATE) == before


def test_each_browser_undoes_only_its_own_decisions(untrained):
    first, second = visit(untrained.path), visit(untrained.path)
    for client, number in [(first, 1), (second, 2)]:
        client.get(f"/documents/{number}")
        client.post(f"/documents/{number}/decisions", data={"accept": "Water"})
    assert first.post("/undo", data={"back": "/review/5?seen=1"}).url.path == "/review/1"
    assert rows(untrained, "SELECT doc_id, source FROM labels") == [(2, "review")]


def test_an_empty_authors_field_says_that_there_are_none(trained):
    number = doc_id(trained, "sideways.tif")
    assert rows(trained, "FROM authors WHERE doc_id = ?", number)
    assert visit(trained.path).post(f"/documents/{number}/decisions", data={"authors": ""}).status_code == 200
    assert not rows(trained, "FROM authors WHERE doc_id = ?", number)


def test_the_random_sample_becomes_the_test_split_and_a_skipped_document_stays_skipped(untrained):
    client = visit(untrained.path)
    address, seen, random = "/review", [], []
    for turn in range(6):
        response = client.get(address)
        seen.append(int(response.url.path.split("/")[-1]))
        [address] = tree(response).xpath("//a[@data-key='n']/@href")
        if turn:
            random += seen[-1:] if "Drawn at random" in response.text else []
            untrained.decide(seen[-1], accept="Water", from_queue=True)
    assert len(set(seen)) == 6
    assert random
    assert rows(untrained, "SELECT list(doc_id) FROM documents WHERE split = 'test'") == [(random,)]


def test_a_labelled_document_never_moves_to_the_test_split(trained):
    query = "SELECT doc_id FROM documents WHERE split = 'test' ORDER BY 1"
    trained.sql("UPDATE document_registry SET split = NULL", write=True)
    [(number,)] = rows(trained, "SELECT min(doc_id) FROM labels WHERE queue_reason(doc_id, NULL) = 'random'")
    trained.decide(number, accept="Water supply", from_queue=True)
    assert rows(trained, query) == []


def test_training_again_keeps_the_method_and_the_decisions(trained):
    trained.train(method="rocchio")
    trained.decide("sideways.tif", reject="Water supply")
    result = trained.retrain()
    assert rows(trained, "SELECT method FROM models") == [("rocchio",)]
    assert result.before["documents"] == result.after["documents"] == 20
    assert result.before["trained_at"] < result.after["trained_at"]
    page = tree(visit(trained.path).get(f"/documents/{doc_id(trained, 'sideways.tif')}"))
    assert texts(page, "//div[contains(@class, 'rejected')]/span[@class='name']") == ["Water supply"]


def test_training_without_labels_says_why_not(untrained):
    client = visit(untrained.path)
    client.post("/train", follow_redirects=False)
    assert client.app.state.worker.job.done.wait(60)
    assert "label" in texts(tree(client.get("/work")), "//*[@role='alert']")[0]
