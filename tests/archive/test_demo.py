"""The whole main path, and the archive that it leaves."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import ocrdb

OLD_DUCKDB = Path(os.environ.get("OCRDB_OLD_DUCKDB", Path(sys.prefix) / "duckdb-1.4"))
PUBLIC_CALLS = [
    "FROM search('water')",
    "FROM classify_text('the river flooded the dam')",
    "FROM explain_subject(1, (SELECT min(subject) FROM labels WHERE doc_id = 1))",
    "FROM similar_documents(1)",
    "FROM term_in_context('water')",
]


@pytest.fixture(scope="module")
def demo(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    result = cli("demo", folder)
    assert result.exit_code == 0, result.stderr
    return ocrdb.connect(folder / "demo.duckdb"), result.stdout


def test_the_demo_classifies_held_out_pages_and_suggests_a_query_that_works(demo):
    archive, printed = demo
    assert 0.6 <= archive.sql("FROM effectiveness WHERE averaging = 'micro'").f1[0] <= 1
    assert printed.count("report-") == 25
    assert len(archive.sql(printed.split('"')[-2])) == 5
    assert archive.sql("FROM authors").doc_id.nunique() > 45
    assert archive.check() == []


def test_the_readmes_queries_give_rows(demo):
    archive, _ = demo
    root = Path(__file__).parents[2]
    pages = (root / "README.md").read_text() + (root / "docs" / "sql.md").read_text()
    queries = [block.split("```")[0] for block in pages.split("```sql\n")[1:] if "ATTACH" not in block[:20]]
    assert queries
    for query in queries:
        assert len(archive.sql(query)), query


@pytest.mark.skipif(not OLD_DUCKDB.is_dir(), reason="`make test` installs DuckDB 1.4")
@pytest.mark.parametrize("how", ["direct", "attached"])
def test_a_plain_old_client_reads_every_table_view_and_macro(demo, how):
    archive, _ = demo
    with archive.file.read() as db:
        queries = [f"FROM {name}" for (name,) in db.rows("SHOW TABLES")] + PUBLIC_CALLS
        macros = db.rows(
            "SELECT function_name, function_type, parameters, macro_definition FROM duckdb_functions() "
            "WHERE NOT internal"
        )
        # A macro that takes a table is a part of the public ones, and runs when they do.
        public = {name for name, *_ in macros if any(f" {name}(" in call for call in PUBLIC_CALLS)}
        parts = {name for name, *_, body in macros if "query_table" in body} - public
        parts |= {name for name, *_, body in macros if any(f"{part}(" in body for part in parts)} - public
        for name, kind, parameters, _ in macros:
            if name in parts:
                continue
            call = f"{name}({', '.join(['NULL'] * len(parameters))})"
            queries.append(f"FROM {call}" if kind == "table_macro" else f"SELECT {call}")
        expected = {query: len(db.rows(query)) for query in queries}
    archive.close()
    answers = json.loads(
        subprocess.check_output(
            [sys.executable, Path(__file__).with_name("plain_client.py"), archive.path, how],
            input=json.dumps(queries).encode(),
            env={**os.environ, "PYTHONPATH": str(OLD_DUCKDB)},
        )
    )
    assert answers.pop("version").startswith("1.4.")
    assert answers == expected
    assert all(expected[query] for query in PUBLIC_CALLS)
