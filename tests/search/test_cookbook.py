import runpy
from importlib.resources import files
from pathlib import Path

import duckdb
import pytest

from ocrdb.search.cookbook import recipes

FIXTURES = files("ocrdb.fixtures")
SCANS = sorted((FIXTURES / "pages").iterdir(), key=str)


@pytest.fixture(scope="module")
def client(new_archive):
    """A plain DuckDB connection to the sample archive, after every command has run on it."""
    # OCR is slow, so most reports come as their transcriptions.
    texts = [
        {
            "id": scan.name,
            "text": (FIXTURES / "transcriptions" / scan.name.replace(".tif", ".txt")).read_text(),
        }
        for scan in SCANS[10:]
    ]
    with new_archive(texts) as archive:
        archive.ingest(map(str, SCANS[:10]), jobs=1)
        archive.label(str(FIXTURES / "labels.csv"))
        archive.train()
        archive.classify()
        archive.evaluate()
        archive.errors()
        archive.authors()
        # One query lists the model's mistakes, so there must be one however good the model is.
        archive.train(model="weak", method="bayes", max_terms=5)
        archive.evaluate(model="weak")
    with duckdb.connect(archive.path, read_only=True) as connection:
        yield connection


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.title)
def test_recipe_gives_rows(client, recipe):
    assert client.execute(recipe.sql).fetchall()


def test_every_statement_is_a_recipe():
    statements = duckdb.extract_statements((files("ocrdb.sql") / "cookbook.sql").read_text("utf-8"))
    assert len(recipes()) == len(statements) >= 20


def test_the_page_is_current():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "write_cookbook.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run `make docs`"
