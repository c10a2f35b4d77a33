"""Which document a file is, as files are copied, changed, moved and removed."""

import os
import shutil

import pytest
from ingest.samples import labels, rows, texts, write_alto, write_text

from ocrdb.exceptions import OcrdbError, QueryError


def test_a_second_run_changes_nothing(archive, tmp_path):
    write_text(tmp_path / "a.txt", "alpha")
    archive.ingest(tmp_path)
    before = archive.path.read_bytes()
    report = archive.ingest(tmp_path)
    assert (report.documents_unchanged, report.pages_read) == (1, 0)
    assert archive.path.read_bytes() == before


def test_a_changed_file_is_read_again_and_keeps_its_labels(archive, tmp_path):
    write_text(tmp_path / "a.txt", "alpha\fbeta")
    archive.ingest(tmp_path)
    archive.accept("a", "greek")
    identity = rows(archive, "SELECT doc_id, record_id FROM documents")
    write_text(tmp_path / "a.txt", "gamma")
    assert archive.ingest(tmp_path).documents_changed == 1
    assert rows(archive, "SELECT term FROM term_counts") == [("gamma",)]
    assert rows(archive, "SELECT doc_id, record_id FROM documents") == identity
    assert labels(archive) == {("a.txt", "greek")}
    assert archive.check() == []


def test_a_file_that_is_damaged_later_keeps_its_text(archive, tmp_path):
    write_text(tmp_path / "a.txt", "alpha")
    archive.ingest(tmp_path)
    write_text(tmp_path / "a.txt", "")
    assert "a.txt: the file is empty" in archive.ingest(tmp_path).problems[0]
    assert texts(archive) == {"a.txt": "alpha"}
    write_text(tmp_path / "a.txt", "alpha")
    assert archive.ingest(tmp_path).problems == []
    assert archive.problems().empty


def test_files_of_one_name_stay_apart(archive, tmp_path):
    for box in "123":
        write_text(tmp_path / box / "a.txt", f"box {box}")
    archive.ingest(tmp_path / "1", tmp_path / "2")
    archive.ingest(tmp_path / "3")
    assert texts(archive) == {"1/a.txt": "box 1", "2/a.txt": "box 2", "a.txt": "box 3"}


def test_identical_files_are_one_document_until_one_changes(archive, tmp_path):
    write_text(tmp_path / "a.txt", "same")
    write_text(tmp_path / "b.txt", "same")
    archive.ingest(tmp_path)
    assert rows(archive, "SELECT count(DISTINCT doc_id), count(*) FROM files") == [(1, 2)]
    archive.accept("b.txt", "kept")
    write_text(tmp_path / "a.txt", "different")
    archive.ingest(tmp_path)
    assert texts(archive) == {"a.txt": "different", "b.txt": "same"}
    assert labels(archive) == {("a.txt", "kept"), ("b.txt", "kept")}
    assert archive.check() == []


def test_a_moved_folder_is_not_read_again(archive, tmp_path):
    write_text(tmp_path / "old" / "a.txt", "alpha")
    archive.ingest(tmp_path / "old")
    moved = (tmp_path / "old").rename(tmp_path / "new")
    assert archive.ingest(moved).pages_read == 0
    assert rows(archive, "SELECT path FROM files") == [(str(moved / "a.txt"),)]


def test_relocate_takes_only_the_same_contents(archive, tmp_path):
    write_text(tmp_path / "old" / "a.txt", "alpha")
    write_text(tmp_path / "old" / "b.txt", "beta")
    archive.ingest(tmp_path / "old")
    moved = (tmp_path / "old").rename(tmp_path / "new")
    write_text(moved / "b.txt", "zeta")
    assert archive.relocate(tmp_path) == (1, 1)


def test_a_folder_is_one_document_in_natural_order_and_stays_one(archive, tmp_path):
    for number in (1, 10, 2):
        write_alto(tmp_path / "book" / f"p{number}.xml", f"page{number}")
    archive.ingest(tmp_path, folder_documents=True)
    write_alto(tmp_path / "book" / "p3.xml", "page3")
    archive.ingest(tmp_path)
    assert texts(archive) == {"book": "page1|page2|page3|page10"}
    assert archive.check() == []


def test_removal_leaves_only_a_trace_and_never_reuses_an_id(archive, tmp_path):
    write_text(tmp_path / "a.txt", "alpha")
    write_text(tmp_path / "b.txt", "beta")
    archive.ingest(tmp_path)
    archive.accept("b", "greek")
    assert archive.remove("b") == 1
    assert rows(archive, "SELECT name FROM removed_documents") == [("b.txt",)]
    assert rows(archive, "SELECT term FROM term_counts") == [("alpha",)]
    assert archive.check() == []
    archive.ingest(tmp_path)
    assert rows(archive, "SELECT doc_id FROM documents ORDER BY 1") == [(1,), (3,)]
    assert archive.remove(where="name LIKE 'a%'") == 1


def test_a_wrong_name_or_condition_removes_nothing(new_archive):
    archive = new_archive([{"id": "a", "text": "alpha"}])
    with pytest.raises(OcrdbError, match="nobody"):
        archive.remove("a", "nobody")
    with pytest.raises(QueryError, match="colour"):
        archive.remove("a", where="colour = 1")
    assert texts(archive) == {"a": "alpha"}


def test_strays_and_the_archive_itself_do_not_fail_a_folder(archive):
    folder = archive.path.parent
    write_text(folder / "a.txt", "alpha")
    for stray in ("Thumbs.db", ".DS_Store", "._a.txt", "README.md", "__MACOSX/a.tif"):
        write_text(folder / stray, "stray")
    write_text(folder / "labels.csv", "file,subject\na.txt,greek\n")
    os.link(archive.path, folder / "disguised.tif")
    (folder / "loop").symlink_to(folder)
    assert archive.ingest(folder).problems == []
    assert texts(archive) == {"a.txt": "alpha"}


def test_awkward_names_stay_text(new_archive, tmp_path):
    import ocrdb

    folder = tmp_path / "it's [a] *folder*=1"
    write_text(folder / "x'); DROP TABLE pages; --.txt", "alpha")
    archive = ocrdb.connect(shutil.copy(new_archive().path, folder / "temp's.duckdb"))
    archive.ingest(folder)
    archive.compact()
    assert texts(archive) == {"x'); DROP TABLE pages; --.txt": "alpha"}
