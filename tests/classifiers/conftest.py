import shutil

import pytest
from classifiers.corpora import corpus

import ocrdb
from ocrdb.classifiers.settings import METHODS


@pytest.fixture(scope="session")
def copy_of(tmp_path_factory):
    def copy(archive):
        archive.close()
        return ocrdb.connect(shutil.copy(archive.path, tmp_path_factory.mktemp("copy") / "archive.duckdb"))

    return copy


@pytest.fixture(scope="session")
def single_label(new_archive):
    """Documents with one subject each, and no model. Tests change only copies."""
    return new_archive(corpus())


@pytest.fixture(scope="session")
def every_method(new_archive):
    """Overlapping subjects, classified by the default model and by one named after each other method."""
    archive = new_archive(corpus(overlapping=True))
    for method in METHODS:
        name = "default" if method == "linear" else method
        archive.train(name, method=method)
        archive.classify(name)
    return archive
