import pytest
from ingest.samples import labels, rows, texts, write_alto, write_text

from ocrdb.exceptions import ArchiveError, UsageError


def test_merge_keeps_documents_record_ids_and_decisions(new_archive, tmp_path):
    here, there = new_archive(), new_archive()
    write_text(tmp_path / "1" / "a.txt", "first box")
    write_text(tmp_path / "1" / "shared.txt", "one\ftwo")
    write_text(tmp_path / "2" / "a.txt", "second box")
    write_text(tmp_path / "2" / "copy.txt", "one\ftwo")
    write_alto(tmp_path / "2" / "b.xml", "boxed")
    here.ingest(tmp_path / "1", max_pages=1)
    there.ingest(tmp_path / "2", split="test")
    here.accept("shared", "Counting")
    here.accept("shared", "wrong")
    there.accept("a.txt", "boxes")
    there.accept("b.xml", "counting")
    there.accept("copy", "wrong")
    there.reject("copy", "wrong")
    there.confirm_title("b.xml", "A title")
    record_ids = dict(rows(there, "SELECT name, record_id FROM documents"))

    report = here.merge(there.path)
    assert (report.documents_added, report.documents_in_both) == (2, 1)
    assert texts(here) == {
        "a.txt": "first box",
        "2/a.txt": "second box",
        "shared.txt": "one|two",
        "b.xml": "boxed",
    }
    assert labels(here) == {("shared.txt", "Counting"), ("2/a.txt", "boxes"), ("b.xml", "Counting")}
    assert rows(here, "SELECT record_id, title, split FROM documents WHERE name = 'b.xml'") == [
        (record_ids["b.xml"], "A title", "test")
    ]
    assert rows(here, "SELECT record_id::VARCHAR FROM removed_documents") == [(record_ids["copy.txt"],)]
    assert rows(here, "SELECT x0 FROM tokens WHERE text = 'boxed'") == [(100,)]
    assert len(here.search("boxed")) == 1
    assert here.check() == []

    again = here.merge(there.path)
    assert (again.documents_added, again.pages_added, again.decisions_added) == (0, 0, 0)


def test_rows_merge_only_when_both_id_and_text_agree(new_archive):
    here = new_archive([{"id": "1", "text": "same"}, {"id": "2", "text": "mine"}])
    there = new_archive(
        [{"id": "1", "text": "same"}, {"id": "2", "text": "yours"}, {"id": "3", "text": "same"}]
    )
    here.merge(there.path)
    assert texts(here) == {"1": "same", "2": "mine", "archive/2": "yours", "3": "same"}


def test_merge_refuses_itself_and_what_is_no_archive(archive, tmp_path):
    with pytest.raises(UsageError, match="itself"):
        archive.merge(archive.path)
    with pytest.raises(ArchiveError, match="labels.csv"):
        archive.merge(write_text(tmp_path / "labels.csv", "file,subject\n"))


def test_merge_carries_a_vocabulary_and_keeps_the_targets_wording(new_archive, tmp_path):
    first = new_archive([{"id": "a", "text": "dams", "subjects": ["Dams"]}])
    second = new_archive([{"id": "b", "text": "weirs", "subjects": ["Weirs"]}])
    for archive, labels_of in ((first, ["Dams"]), (second, ["Barrages", "Weirs"])):
        lines = (f"<http://example.org/{number}>\t{label}\n" for number, label in enumerate(labels_of))
        (tmp_path / "vocabulary.tsv").write_text("".join(lines))
        archive.label(vocabulary=tmp_path / "vocabulary.tsv")
    second.close()
    first.merge(second.path)
    found = first.sql(
        "SELECT name, subject, subjects.label "
        "FROM documents JOIN labels USING (doc_id) JOIN subjects USING (subject)"
    )
    assert sorted(map(tuple, found.values)) == [
        ("a", "http://example.org/0", "Dams"),
        ("b", "http://example.org/1", "Weirs"),
    ]
    assert first.check() == []
