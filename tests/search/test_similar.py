import json
import tomllib
from importlib.resources import files

import pytest

from ocrdb.exceptions import OcrdbError


@pytest.fixture(scope="module")
def archive(archive_of):
    subjects = tomllib.loads((files("ocrdb.fixtures") / "reports.toml").read_text("utf-8"))
    texts = {
        f"{subject}/{n}": r["text"] for subject, reports in subjects.items() for n, r in enumerate(reports)
    }
    return archive_of(**texts, rescan=texts["Railways/0"].replace("w", "vv"), blank="")


def test_a_second_scan_comes_first_and_then_its_subject(archive):
    found = archive.similar("Railways/0", top=4)
    assert found["name"][0] == "rescan"
    assert all(name.startswith("Railways/") for name in found["name"][1:])
    assert list(found["second_scan"]) == [True, False, False, False]
    assert found["similarity"].between(0, 1).all()


def test_a_blank_or_unknown_document_has_no_neighbours(archive):
    assert archive.similar("blank").empty
    assert archive.sql("FROM similar_documents(9999)").empty
    with pytest.raises(OcrdbError, match="nowhere"):
        archive.similar("nowhere")


def test_command(archive, cli):
    [row] = json.loads(cli("similar", archive.path, "rescan", "--top", 1, "--json").stdout)
    assert row["name"] == "Railways/0"
