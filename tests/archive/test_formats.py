"""An archive of each released format opens whole.

format-1.duckdb.xz holds sample faxes and texts, with rows in every table. Never make it again:
it stands for the files that users have.
"""

import lzma
import shutil
from pathlib import Path

import duckdb
import pytest

import ocrdb


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    path = tmp_path_factory.mktemp("format-1") / "stored.duckdb"
    path.write_bytes(lzma.decompress(Path(__file__).with_name("format-1.duckdb.xz").read_bytes()))
    return path


@pytest.fixture
def opened(stored, tmp_path):
    with ocrdb.connect(shutil.copy(stored, tmp_path / "opened.duckdb")) as archive:
        assert archive.check() == []
        yield archive


def test_every_stored_row_is_still_there(stored, opened):
    opened.close()
    with duckdb.connect(stored, read_only=True) as old, duckdb.connect(opened.path, read_only=True) as new:
        tables = old.sql(
            """SELECT table_name, string_agg('"' || column_name || '"', ', ')
            FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (table_oid)
            WHERE table_name != 'archive_info' GROUP BY ALL"""
        ).fetchall()
        assert len(tables) > 30
        for table, columns in tables:
            query = f"SELECT {columns} FROM {table} ORDER BY ALL"
            assert new.sql(query).fetchall() == old.sql(query).fetchall() != [], table


def test_its_tables_have_the_columns_of_a_new_archive(opened, archive):
    query = """SELECT table_name, column_name, data_type FROM duckdb_columns()
        WHERE NOT internal ORDER BY table_name, column_index"""
    assert opened.sql(query).values.tolist() == archive.sql(query).values.tolist()


def test_its_models_give_the_predictions_that_they_stored(opened):
    [text] = opened.sql(
        "SELECT string_agg(text, chr(10) ORDER BY page_no) AS t FROM pages WHERE doc_id = 1"
    ).t
    models = list(opened.sql("SELECT model FROM models").model)
    assert len(models) > 1
    for model in models:
        then = opened.sql("FROM predictions WHERE doc_id = 1 AND model = ? ORDER BY subject", [model])
        now = opened.sql("FROM classify_text(?, model := ?) ORDER BY subject", [text, model])
        assert list(now.probability) == pytest.approx(list(then.probability), abs=1e-4)


def test_work_goes_on_in_it(opened, tmp_path):
    (tmp_path / "new.txt").write_text("The water mains leak near the reservoir.")
    opened.ingest(tmp_path / "new.txt")
    opened.train()
    opened.classify()
    assert {"new.txt", "report-01.tif"} <= set(opened.search("mains").name)
    assert opened.export(tmp_path / "out.mrc").records == len(opened.sql("FROM documents"))
    assert opened.check() == []
