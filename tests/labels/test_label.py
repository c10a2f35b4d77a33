import json

import pytest

from ocrdb.exceptions import InputError, UsageError


def test_matched_and_unmatched_rows_are_reported(texts, write, cli, labels_of):
    path = write(
        "labels.csv", "Our labels\n\nFile;Subject;Split\na;Letter|Memo;Test\nb;LETTER;\nzzz;Memo;\n;Memo;\n"
    )
    result = cli("label", texts.path, path, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["rows"], report["matched"], report["labels_added"]) == (0, 4, 2, 3)
    assert [(row["place"], row["name"]) for row in report["unmatched_rows"]] == [
        ("line 6", "zzz"),
        ("line 7", None),
    ]
    assert labels_of(texts) == [("a", "Letter"), ("a", "Memo"), ("b", "Letter")]
    assert texts.sql("SELECT name FROM documents WHERE split = 'test'")["name"].tolist() == ["a"]


def test_nothing_matched_is_a_failure(texts, write, cli):
    result = cli("label", texts.path, write("labels.csv", "x.tif,Letter\n"))
    assert result.exit_code == 1
    assert "x.tif" in result.stdout


def test_a_source_replaces_its_own_labels_for_the_documents_that_it_names(texts, write, labels_of):
    texts.label(write("other.csv", "id,subject\na,Report\n"))
    texts.label(write("old/labels.csv", "id,subject\na,Leter\nb,Memo\nc,Memo\n"))
    path = write("old/labels.csv", "id,subject\na,Letter\nc,\n")
    path = path.parent.rename(path.parent.with_name("moved")) / path.name
    report = texts.label(path)
    assert (report.labels_added, report.labels_removed) == (1, 2)
    assert labels_of(texts) == [("a", "Letter"), ("a", "Report"), ("b", "Memo")]
    assert sorted(texts.sql("FROM subjects")["subject"]) == ["Letter", "Memo", "Report"]
    before = texts.sql("FROM documents ORDER BY doc_id")
    assert texts.label(path).labels_added == 0
    assert texts.sql("FROM documents ORDER BY doc_id").equals(before)


def test_schemes_are_kept_apart(texts, write, labels_of):
    path = write("labels.csv", "row,file,id,subject\n1,x.tif,a,Letter\n")
    texts.label(path)
    texts.label(path, scheme="forms", kind="genre")
    assert labels_of(texts) == [("a", "Letter"), ("a", "forms:Letter")]
    assert texts.sql("FROM subjects ORDER BY scheme")["kind"].tolist() == ["topic", "genre"]


def test_commas(texts, write, labels_of):
    path = write("labels.csv", 'id,subject\na,"Art, Ancient"\n')
    texts.label(path)
    assert labels_of(texts) == [("a", "Art, Ancient")]
    texts.label(path, separator=",")
    assert labels_of(texts) == [("a", "Ancient"), ("a", "Art")]


def test_a_bad_file_changes_nothing(texts, write, labels_of):
    with pytest.raises(InputError, match="bad.csv: has no column named 'subject'"):
        texts.label(write("good.csv", "id,subject\na,Letter\n"), write("bad.csv", "id,note\na,x\n"))
    with pytest.raises(InputError, match="--vocabulary"):
        texts.label(write("v.tsv", "<http://x/1>\tShips\n"))
    with pytest.raises(InputError, match="the archive itself"):
        texts.label(texts.path)
    with pytest.raises(UsageError):
        texts.label()
    assert labels_of(texts) == []


def test_folders(archive, write, tmp_path, labels_of):
    for name in ("train/letter/1990/a", "test/memo/b", "loose"):
        write(f"scans/{name}.txt", name)
    write("inbox/new.txt", "new")
    archive.ingest(tmp_path / "scans")
    archive.ingest(tmp_path / "inbox")
    report = archive.label(from_folders=True)
    assert [row.name for row in report.unmatched_rows] == ["loose.txt", "new.txt"]
    assert [subject for _, subject in labels_of(archive)] == ["memo", "1990"]
    archive.label(folder_level=1)
    assert [subject for _, subject in labels_of(archive)] == ["memo", "letter"]
    assert archive.sql("SELECT name FROM documents WHERE split = 'test'")["name"].tolist() == [
        "test/memo/b.txt"
    ]


def test_folders_that_were_ingested_one_by_one(archive, write, tmp_path, labels_of):
    for name in ("letters/a", "letters/b", "memos/a", "memos/c"):
        write(f"{name}.txt", name)
    write("memos/copy.txt", "letters/b")
    archive.ingest(tmp_path / "letters")
    archive.ingest(tmp_path / "memos")
    assert archive.label(from_folders=True).unmatched == 0
    assert sorted(subject for _, subject in labels_of(archive)) == ["letters"] * 2 + ["memos"] * 3


def test_annif_full_text_corpus(archive, write, tmp_path, labels_of):
    write("corpus/a.txt", "ships")
    write("corpus/a.tsv", "<http://x/1>\tShips\n<http://x/2>\tFerries\n")
    archive.ingest(tmp_path / "corpus")
    archive.label(tmp_path / "corpus")
    assert labels_of(archive) == [("a.txt", "http://x/1"), ("a.txt", "http://x/2")]


def test_a_table_from_the_archive_is_matched_by_name_and_not_by_doc_id(new_archive, write, labels_of):
    archive = new_archive([{"id": "2", "text": "first"}, {"id": "1", "text": "second"}])
    archive.label(write("out.csv", "doc_id,name,confirmed_subjects\n1,2,Letter\n2,1,Memo\n"))
    assert labels_of(archive) == [("1", "Memo"), ("2", "Letter")]
