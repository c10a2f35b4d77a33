import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import ocrdb
from ocrdb.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which is not part of the project."""
    folder = Path(os.environ.get("OCRDB_DATA", Path(__file__).absolute().parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public data is absent; set OCRDB_DATA")
    return folder


@pytest.fixture(scope="session")
def new_archive(tmp_path_factory):
    """new_archive(rows) gives an archive of these rows of a table of texts. Copying saves time."""
    empty = ocrdb.connect(tmp_path_factory.mktemp("empty") / "empty.duckdb")
    empty.file.create_if_missing()

    def make(rows=()):
        folder = tmp_path_factory.mktemp("archive")
        archive = ocrdb.connect(shutil.copy(empty.path, folder / "archive.duckdb"))
        if rows:
            table = folder / "texts.jsonl"
            table.write_text("".join(json.dumps(row) + "\n" for row in rows))
            assert not archive.ingest(table).problems
        return archive

    return make


@pytest.fixture
def archive(new_archive):
    with new_archive() as empty:
        yield empty


@pytest.fixture(scope="session")
def cli():
    """cli("status", path) runs a command in this process; the result has exit_code, stdout and stderr."""
    return lambda *words, **options: CliRunner().invoke(
        main, [str(word) for word in words], catch_exceptions=False, **options
    )
