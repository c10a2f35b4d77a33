import pytest

from ocrdb.exceptions import OcrdbError
from ocrdb.readers.arrays import string_table
from ocrdb.subjects.matching import find_document, match_names

FILES = [
    "box1/a.txt",
    "box2/a.txt",
    "box1/Café.txt",
    "007.txt",
    "v1.2.txt",
    "Case.txt",
    "box2/case.txt",
    "top.txt",
]


@pytest.fixture(scope="module")
def scans(new_archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("matching") / "scans"
    for name in FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"text of {name}", encoding="utf-8")
    archive = new_archive([{"id": "10.1000/abc.123", "text": "row"}, {"id": "r1", "text": "row"}])
    archive.ingest(folder)
    archive.folder = folder
    return archive


def matched(archive, *names, folder=None):
    with archive.file.read() as db, db.arrow(wanted_names=string_table(["name"], [[name] for name in names])):
        match_names(db, folder)
        found = dict(
            db.rows("SELECT m.name, d.name FROM name_matches AS m LEFT JOIN documents AS d USING (doc_id)")
        )
    return [found[name] for name in names]


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("box1/a", "box1/a.txt"),
        (r".\BOX1\A.TXT", "box1/a.txt"),
        ("scans/box2/a.txt", "box2/a.txt"),
        (r"C:\Users\me\Old scans\box2\a.txt", "box2/a.txt"),
        (r'"\\server\share\top.txt"', "top.txt"),
        ("Cafe\u0301", "box1/Café.txt"),
        ("https://example.org/box1/Caf%C3%A9.txt", "box1/Café.txt"),
        ("7", "007.txt"),
        ("v1.2", "v1.2.txt"),
        ("case", "box2/case.txt"),
        ("Case", "Case.txt"),
        ("r1.tif", "r1"),
        ("a.txt", None),
        ("TOP", "top.txt"),
        ("ox1/a.txt", None),
        (r"C:\scans\box3\a.txt", None),
        ("top.pdf", None),
        ("10.1000/abc", None),
        ("%", None),
    ],
)
def test_a_name_finds_its_document_and_no_other(scans, given, name):
    assert matched(scans, given) == [name]


def test_a_name_is_first_a_path_from_the_labels_file(scans):
    assert matched(scans, "a.txt", folder=scans.folder / "box2") == ["box2/a.txt"]


def test_rows_for_files_that_were_not_ingested_do_not_take_their_namesakes(scans):
    assert matched(scans, "scans/007.txt", "other/top.txt") == ["007.txt", None]
    assert matched(scans, "D:/x/top.txt", "D:/y/top.txt") == [None, None]
    ours = ["D:/scans/007.txt", "D:/scans/v1.2.txt"]
    assert matched(scans, *ours, "D:/other/top.txt") == ["007.txt", "v1.2.txt", None]
    assert matched(scans, "007", "7") == ["007.txt", None]


def test_one_document_is_never_matched_loosely(scans):
    with scans.file.read() as db:
        [(doc_id, record_id)] = db.rows("SELECT doc_id, record_id FROM documents WHERE name = 'top.txt'")
        assert {find_document(db, name) for name in (doc_id, record_id, "top", scans.folder / "top.txt")} == {
            doc_id
        }
        with pytest.raises(OcrdbError, match="No document is named"):
            find_document(db, "elsewhere/top.txt")
        with pytest.raises(OcrdbError, match="box1/a.txt, box2/a.txt"):
            find_document(db, "a")
