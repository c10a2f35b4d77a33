import shutil
from importlib.resources import files
from pathlib import Path

import pytest
from PIL import Image
from web.visiting import visit

import ocrdb

FIXTURES = Path(str(files("ocrdb.fixtures")))


@pytest.fixture(scope="session")
def _untrained(new_archive, tmp_path_factory):
    """The sample reports as plain text, and one as a fax that lies on its side. Only that one needs OCR."""
    folder = tmp_path_factory.mktemp("originals")
    for box, numbers in [("box-1", range(1, 31)), ("box-2/drawer", range(31, 61))]:
        (folder / box).mkdir(parents=True)
        for number in numbers:
            shutil.copy(FIXTURES / "transcriptions" / f"report-{number:02}.txt", folder / box)
    with Image.open(FIXTURES / "pages" / "report-01.tif") as fax:
        sideways = fax.transpose(Image.Transpose.ROTATE_90)
        sideways.save(folder / "sideways.tif", dpi=fax.info["dpi"][::-1], compression="group4")
    with new_archive() as archive:
        assert not archive.ingest(folder, jobs=1).problems
        return archive.path


@pytest.fixture(scope="session")
def _trained(_untrained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    labels = folder / "labels.csv"
    labels.write_text((FIXTURES / "labels.csv").read_text().replace(".tif", ".txt"))
    with ocrdb.connect(shutil.copy(_untrained, folder)) as archive:
        archive.label(labels)
        archive.retrain()
        archive.authors()
        return archive.path


@pytest.fixture
def untrained(_untrained, tmp_path):
    with ocrdb.connect(shutil.copy(_untrained, tmp_path)) as archive:
        yield archive


@pytest.fixture
def trained(_trained, tmp_path):
    with ocrdb.connect(shutil.copy(_trained, tmp_path)) as archive:
        yield archive


@pytest.fixture(scope="session")
def reader(_trained):
    """A client of the trained archive, for tests that change nothing."""
    return visit(_trained)
