import json
import os
import time

import pytest
from ingest.samples import rows, texts, write_alto, write_scan, write_text

from ocrdb.exceptions import SetupError
from ocrdb.ingest.workers import DIED, LocalPool, Lost


def test_bad_files_are_named_and_the_rest_goes_on(archive, cli, tmp_path):
    write_scan(tmp_path / "good.png", "Annual report")
    write_scan(tmp_path / "fax.tif", "Second notice").rename(tmp_path / "fax.001")
    write_text(tmp_path / "empty.pdf", "")
    write_text(tmp_path / "also empty.tif", "")
    write_text(tmp_path / "notes.docx", "PK")
    result = cli("ingest", archive.path, tmp_path, tmp_path / "absent", "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["pages_read"] == 2
    failed = ["absent", "also empty.tif", "empty.pdf", "notes.docx"]
    assert all(name in result.stderr for name in failed)
    assert sorted(os.path.basename(path) for path in archive.problems().path) == failed  # noqa: PTH119
    assert texts(archive) == {
        "good.png": "Annual report",
        "fax.001": "Second notice",
        "empty.pdf": "",
        "also empty.tif": "",
    }
    [(x0, x1, confidence)] = rows(archive, "SELECT x0, x1, confidence FROM tokens WHERE text = 'Annual'")
    assert 30 < x0 < 55 and 150 < x1 < 210 and 0.5 < confidence <= 1

    write_scan(tmp_path / "empty.pdf", "Mended copy")
    assert archive.ingest(tmp_path / "empty.pdf").problems == []
    assert texts(archive)["empty.pdf"] == "Mended copy"
    assert archive.check() == []


def test_max_pages_leaves_the_rest_for_later_and_only_a_new_engine_reads_again(archive, tmp_path):
    write_scan(tmp_path / "long.tif", "First page", "Second page", "Third page")
    assert archive.ingest(tmp_path, max_pages=1, engine="tesseract").pages_pending == 2
    assert rows(archive, "SELECT status FROM pages ORDER BY page_no") == [("ok",), ("pending",), ("pending",)]
    assert archive.ingest(tmp_path).pages_read == 2
    assert rows(archive, "SELECT DISTINCT origin FROM pages") == [("tesseract",)]
    assert archive.ingest(tmp_path, lang="eng", engine="tesseract").pages_read == 0
    assert archive.ingest(tmp_path, engine="batched").pages_read == 3
    assert rows(archive, "SELECT DISTINCT origin FROM pages") == [("batched",)]
    assert rows(archive, "SELECT occurrences FROM term_counts WHERE term = 'page'") == [(3,)]
    assert archive.check() == []


def test_a_missing_language_is_refused_before_anything_is_stored(archive, tmp_path):
    write_scan(tmp_path / "a.png", "Annual report")
    with pytest.raises(SetupError, match="(?i)install"):
        archive.ingest(tmp_path, lang="xyz")
    assert texts(archive) == {}


def test_existing_ocr_is_used_and_scaled_to_its_image(archive, tmp_path):
    write_scan(tmp_path / "images" / "a.png", "Printed words")
    write_scan(tmp_path / "images" / "b.png", "Other words")
    write_alto(tmp_path / "images" / "a.xml", "beside")
    write_alto(tmp_path / "alto" / "b.alto.xml", "sibling")
    archive.ingest(tmp_path)
    assert texts(archive) == {"images/a.png": "beside", "images/b.png": "sibling"}
    assert rows(archive, "SELECT DISTINCT x0, x1 FROM tokens") == [(50, 250)]
    assert archive.ingest(tmp_path / "images").pages_read == 0
    archive.ingest(tmp_path / "images" / "a.png", force_ocr=True)
    assert texts(archive)["images/a.png"] == "Printed words"


def test_one_volumes_ocr_is_never_given_to_another(archive, tmp_path):
    write_scan(tmp_path / "one" / "1.png", "Volume one")
    write_alto(tmp_path / "one" / "1.xml", "stored")
    write_scan(tmp_path / "two" / "1.png", "Volume two")
    write_alto(tmp_path / "ocr" / "1.xml", "whose")
    archive.ingest(tmp_path / "one", tmp_path / "two")
    assert texts(archive) == {"one/1.png": "stored", "two/1.png": "Volume two"}


def test_a_worker_that_dies_or_hangs_costs_one_item():
    def work(item):
        if item == "dies":
            os._exit(1)
        time.sleep(600 if item == "hangs" else 0)
        return item.upper()

    pool = LocalPool(2)
    try:
        assert dict(pool.run(work, [["a", "dies", "b"], ["c"]], 60)) == {
            "a": "A",
            "b": "B",
            "c": "C",
            "dies": DIED,
        }
        assert dict(pool.run(work, [["hangs"]], 0.5)) == {
            "hangs": Lost("reading took longer than 0.5 seconds")
        }
        assert dict(pool.run(work, [["d"]], 60)) == {"d": "D"}
    finally:
        pool.close()


def test_a_file_that_vanishes_fails_by_name_and_is_read_when_it_returns(archive, tmp_path, monkeypatch):
    from ocrdb.ingest import reading

    source = write_text(tmp_path / "in" / "a.txt", "alpha")
    plan = reading._pages_to_read
    with monkeypatch.context() as patch:
        patch.setattr(
            reading, "_pages_to_read", lambda *given: (source.rename(tmp_path / "away"), plan(*given))[1]
        )
        assert "a.txt, page 1: No such file" in archive.ingest(source.parent).problems[0]
    (tmp_path / "away").rename(source)
    assert archive.ingest(source.parent).problems == []
    assert texts(archive) == {"a.txt": "alpha"}
