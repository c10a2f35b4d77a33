from functools import partial

import pytest
from catalog.records import read, record, rows, write

from ocrdb.catalog import importing
from ocrdb.catalog.importing import load_marc
from ocrdb.exceptions import InputError

LABELS = "SELECT name, subject FROM labels JOIN documents USING (doc_id) ORDER BY ALL"
TITLES = "SELECT name, title FROM documents WHERE title IS NOT NULL ORDER BY ALL"
WATER = "http://id.loc.gov/authorities/subjects/sh1"


ingest_marc = partial(load_marc, creates=True)


def scans(tmp_path, *names):
    for name in names:
        path = tmp_path / "scans" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"the scanned words of {name}")
    return tmp_path / "scans"


def titled(title, *lines):
    return record(*sorted([f"245 00 $a{title}.", *lines]))


def test_records_match_by_number_or_file_name_and_ambiguous_ones_are_named(archive, tmp_path):
    archive.ingest(
        scans(tmp_path, "007.txt", "box1/a.txt", "box2/a.txt", "twice.txt", "b.txt", "c.txt", "d.txt")
    )
    path = write(
        tmp_path / "cat.mrc",
        titled("By number", "001 007"),
        titled("By folder", "856 40 $uhttps://x.example/box2/A.pdf"),
        titled("Either box", "001 e1", "856 40 $uhttps://x.example/a.pdf"),
        titled("Repeated", "001 twice"),
        titled("Repeated, with a link", "001 twice", "856 40 $uhttps://x.example/b.tif"),
        titled("Two documents", "001 c", "856 40 $uhttps://x.example/d.pdf"),
        titled("None", "001 7"),
    )
    report = load_marc(archive.file, path)
    assert rows(archive, TITLES) == [
        ("007.txt", "By number"),
        ("b.txt", "Repeated, with a link"),
        ("box2/a.txt", "By folder"),
    ]
    assert (report.matched, report.ambiguous, report.unmatched) == (3, 3, 1)
    assert "record 4 (001 twice): 'twice' is ambiguous" in report.problems[1]
    assert "record 7 (001 7): no document" in report.problems[3]


def test_the_user_names_the_field_and_the_scheme(new_archive, cli, tmp_path):
    archive = new_archive([{"id": "S-1", "text": "one"}, {"id": "r1", "text": "two"}])
    path = write(
        tmp_path / "cat.mrc", titled("T", "001 r1", "099    $as-1", "082 04 $a627.8", "650  0 $aDams.")
    )
    assert (
        cli("label", archive.path, path, "--match-field", "099a", "--scheme", "ddc", "--depth", "2").exit_code
        == 0
    )
    assert rows(archive, LABELS) == [("S-1", "ddc:620")]
    assert "its schemes are: ddc, lcsh" in load_marc(archive.file, path, scheme="gnd").failures[0]


def test_a_heading_without_a_uri_is_the_same_subject_in_any_order(archive, tmp_path):
    ingest_marc(archive.file, write(tmp_path / "1.mrc", titled("A", "001 a", "650  0 $aWater$xPollution.")))
    later = [titled("B", "001 b", "650  0 $aWATER"), titled("C", "001 c", f"650  0 $aWater.$0{WATER}")]
    later.append(titled("D", "001 d", f"650  0 $aWater.$0{WATER.replace('http', 'https')}"))
    ingest_marc(archive.file, write(tmp_path / "2.mrc", *later))
    ingest_marc(archive.file, write(tmp_path / "3.mrc", titled("E", "001 e", "650  0 $aWater")))
    [(subject, label)] = rows(archive, "SELECT subject, label FROM subjects")
    assert subject.endswith("/sh1") and label == "Water"
    assert rows(archive, LABELS) == [(name, subject) for name in "abcde"]


def test_a_record_becomes_a_document_and_a_newer_one_replaces_it(archive, tmp_path):
    old = titled("Dams", "001 r1", "100 1  $aRoe, Ann.", "520    $aOf concrete.", "650  0 $aDams.")
    ingest_marc(archive.file, write(tmp_path / "old.mrc", old), split="test")
    catalog = "SELECT name, split, title, title_confirmed, authors, confirmed_subjects FROM catalog"
    assert rows(archive, catalog) == [("r1", "test", "Dams", True, ["Ann Roe"], ["lcsh:Dams"])]
    assert rows(archive, "SELECT text FROM pages") == [("Dams\n\nOf concrete.",)]

    before = rows(archive, "SELECT changed_at FROM documents")
    assert ingest_marc(archive.file, tmp_path / "old.mrc").unchanged == 1
    assert rows(archive, "SELECT changed_at FROM documents") == before

    report = ingest_marc(
        archive.file, write(tmp_path / "new.mrc", titled("Weirs", "001 r1", "650  0 $aWeirs."))
    )
    assert (report.created, report.labels_added, report.labels_removed) == (0, 1, 1)
    assert rows(archive, catalog) == [("r1", "test", "Weirs", True, [], ["lcsh:Weirs"])]
    assert rows(archive, "SELECT term FROM term_counts") == [("weirs",)]


def test_records_that_repeat_or_omit_their_number_are_all_kept_once(archive, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "RECORDS_A_BATCH", 3)
    same = titled("A", "001 x", "008 990101")
    ours = write(
        tmp_path / "a.mrc", same, same, titled("B", "001 x"), titled("C"), titled("D", "001 1", "008 990101")
    )
    theirs = write(tmp_path / "b.mrc", titled("Another library's", "001 1", "008 150101"))
    assert [ingest_marc(archive.file, path).created for path in (ours, theirs, ours, theirs)] == [5, 1, 0, 0]
    archive.export(tmp_path / "out.mrc")
    assert read(tmp_path / "out.mrc") == read(ours) + read(theirs)


@pytest.mark.parametrize("record_first", [True, False])
def test_a_scan_and_its_record_are_one_document_in_either_order(archive, tmp_path, record_first):
    path = write(tmp_path / "cat.mrc", titled("Dams", "001 r1", "650  0 $aDams.", "856 40 $uhttp://x/a.pdf"))
    for source in [path, scans(tmp_path, "a.txt")][:: 1 if record_first else -1] + [path]:
        assert not archive.ingest(source).problems
    assert rows(archive, "SELECT title, confirmed_subjects FROM catalog") == [("Dams", ["lcsh:Dams"])]
    assert rows(archive, "SELECT text FROM pages") == [("the scanned words of a.txt",)]


def test_a_scan_that_two_records_name_joins_neither(archive, tmp_path):
    both = [titled(title, f"001 {title}", "856 40 $uhttp://x/a.pdf") for title in "PQ"]
    archive.ingest(write(tmp_path / "cat.mrc", *both))
    archive.ingest(scans(tmp_path, "a.txt"))
    assert rows(archive, "SELECT name FROM documents ORDER BY ALL") == [("P",), ("Q",), ("a.txt",)]


def test_a_bad_record_is_named_and_the_rest_go_on(archive, cli, tmp_path):
    path = write(tmp_path / "cat.mrc", titled("A", "001 a"), b"rubbish\x1d", titled("B", "001 b"))
    result = cli("ingest", archive.path, path)
    assert result.exit_code == 1 and "record 2 was skipped" in result.stderr
    assert rows(archive, TITLES) == [("a", "A"), ("b", "B")]
    with pytest.raises(InputError, match="no MARC record"):
        ingest_marc(archive.file, write(tmp_path / "empty.mrc"))


def test_a_record_moves_to_the_scan_that_the_users_field_names_and_stays_there(archive, tmp_path):
    path = write(tmp_path / "cat.mrc", titled("Dams", "001 12", "099    $aa"))
    archive.ingest(path)
    archive.ingest(scans(tmp_path, "a.txt"))
    load_marc(archive.file, path, match_field="099a")
    archive.ingest(scans(tmp_path, "12.txt"))
    load_marc(archive.file, path)
    assert rows(archive, "SELECT name, title FROM documents ORDER BY ALL") == [
        ("12.txt", None),
        ("a.txt", "Dams"),
    ]
