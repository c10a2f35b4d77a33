import pytest

from ocrdb.exceptions import InputError

VOCABULARY = """uri,notation,label_en,label_de,alt labels,broader
http://x/1,004,Ships,Schiffe,Boats;Ferries,
http://x/2,,Ferries,Fähren,,Ships
http://x/3,,Banks,Banken,,
http://x/4,,Banks,Ufer,,
"""
LABELS = "id,subject\na,SHIPS; <https://x/1>; boats\nb,004; ferries.\nc,FÄHREN; Banks; Unknown\n"


@pytest.mark.parametrize("scheme", [None, "sea"])
def test_vocabulary_and_labels_give_one_result_in_either_order(new_archive, write, labels_of, scheme):
    steps = [
        lambda archive: archive.label(vocabulary=write("v.csv", VOCABULARY), scheme=scheme),
        lambda archive: archive.label(write("labels.csv", LABELS), scheme=scheme),
    ]
    prefix = f"{scheme}:" if scheme else ""
    subjects = []
    for order in (steps, steps[::-1]):
        archive = new_archive([{"id": name, "text": name} for name in "abc"])
        for step in order:
            step(archive)
        assert set(labels_of(archive)) == {
            *[("a", "http://x/1"), ("b", "http://x/1"), ("b", "http://x/2"), ("c", "http://x/2")],
            *[("c", f"{prefix}Banks"), ("c", f"{prefix}Unknown")],
        }
        with archive.file.read() as db:
            subjects.append(db.rows("SELECT * EXCLUDE (subject_id) FROM subjects ORDER BY subject"))
            assert db.value("SELECT count(*) FROM subject_decisions") == 6
            assert db.value("SELECT broader FROM subjects WHERE label = 'Ferries'") == ["http://x/1"]
    assert subjects[0] == subjects[1]


def test_a_subject_keeps_its_number_and_reviews_when_it_gains_a_uri(texts, write, labels_of):
    texts.label(write("labels.csv", "id,subject\na,Ships\nb,Boats\n"))
    texts.reject("b", "Boats")
    number = texts.sql("FROM subjects WHERE label = 'Boats'")["subject_id"][0]
    texts.label(vocabulary=write("v.csv", VOCABULARY), language="de")
    assert labels_of(texts) == [("a", "http://x/1")]
    assert texts.sql(f"FROM subjects WHERE subject_id = {number}")["label"].tolist() == ["Schiffe"]


def test_labels_by_uri_follow_their_vocabulary_into_its_scheme(new_archive, write):
    archive = new_archive([{"id": "a", "text": "a", "subjects": ["<http://x/1>"]}])
    archive.label(vocabulary=write("v.csv", VOCABULARY), scheme="sea")
    assert archive.sql("SELECT scheme FROM labels")["scheme"].tolist() == ["sea"]


def test_a_vocabulary_without_uris(texts, write, labels_of):
    texts.label(write("labels.csv", "id,subject\na,200\nb,arts\n"))
    path = write("v.csv", "Code,Term\n100,General\n200,General\n700,Arts\n")
    for _ in range(2):
        assert texts.label(vocabulary=path).vocabulary_subjects == 3
        assert labels_of(texts) == [("a", "200 General"), ("b", "Arts")]


def test_a_language_that_the_vocabulary_lacks(texts, write):
    with pytest.raises(InputError, match="only in de, en"):
        texts.label(vocabulary=write("v.csv", VOCABULARY), language="fi")


def test_completion(texts, write):
    texts.label(
        vocabulary=write("v.csv", VOCABULARY + "http://x/5,,Large ferry ports,,,\nhttp://x/6,,Coffer,,,\n")
    )
    texts.accept("a", "Large ferry ports")

    def completed(text):
        return [found["label"] for found in texts.complete_subject(text)]

    assert completed("fer") == ["Large ferry ports", "Ferries", "Ships"]
    assert completed("FERRIES") == ["Ferries", "Ships"]
    assert completed("fahr") == ["Ferries"]
    assert completed("port lar") == ["Large ferry ports"]
    assert completed("00") == ["Ships"]
    assert completed("%(") == []


def test_a_model_and_its_records_follow_a_subject_that_gains_a_uri(new_archive, write):
    rows = [
        {"id": f"{name}{n}", "text": f"{name} page", "subjects": [name]}
        for name in ("Ships", "Tax")
        for n in range(3)
    ]
    archive = new_archive([*rows, {"id": "new", "text": "ships page"}])
    archive.train(method="bayes", min_df=1)
    archive.classify()
    query = "SELECT subject, changed_at FROM suggestions JOIN documents USING (doc_id) WHERE name = 'new'"
    before = archive.sql(query).iloc[0]
    archive.label(vocabulary=write("v.csv", VOCABULARY))
    after = archive.sql(query).iloc[0]
    assert (before["subject"], after["subject"]) == ("Ships", "http://x/1")
    assert after["changed_at"] > before["changed_at"]
