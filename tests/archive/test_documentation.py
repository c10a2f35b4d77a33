import re
import runpy
from pathlib import Path

import click
import pytest

from ocrdb.api import Archive
from ocrdb.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


def test_every_table_view_column_and_macro_has_a_comment(archive):
    bare = archive.sql(
        """SELECT table_name AS name FROM duckdb_tables() WHERE comment IS NULL
        UNION ALL SELECT view_name FROM duckdb_views() WHERE NOT internal AND comment IS NULL
        UNION ALL SELECT table_name || '.' || column_name FROM duckdb_columns()
            WHERE NOT internal AND comment IS NULL
        UNION ALL SELECT function_name FROM duckdb_functions() WHERE NOT internal AND comment IS NULL"""
    )
    assert list(bare.name) == []


def test_the_schema_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))
    assert script["PAGE"].read_text() == script["reference"](), "run `make docs`"


@pytest.mark.parametrize("name", main.commands)
def test_every_command_and_option_is_in_the_manual(name):
    pages = "\n".join(text for page in PAGES if f"ocrdb {name}" in (text := page.read_text()))
    options = [option for option in main.commands[name].params if isinstance(option, click.Option)]
    shared = {"--json", "--csv", "--show-sql"}
    assert pages
    assert [option.name for option in options if not option.help] == []
    flags = [max(option.opts, key=len) for option in options]
    assert [flag for flag in flags if flag not in (MANUAL if flag in shared else pages)] == []


def test_every_verb_is_in_the_manual():
    verbs = [name for name in dir(Archive) if not name.startswith("_")]
    assert [name for name in verbs if not re.search(rf"\b{name}\(", MANUAL)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
