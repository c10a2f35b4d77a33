"""Writes docs/cookbook.md from sql/cookbook.sql. A test fails when the two differ."""

from pathlib import Path

from ocrdb.search.cookbook import recipes

PAGE = Path(__file__).parents[1] / "docs" / "cookbook.md"
_INTRODUCTION = """# Cookbook

Queries that an analyst asks of an archive. Each runs in `ocrdb sql`, in the console of `ocrdb serve` and in
any DuckDB client from 1.4 on. Their words and subjects are those of the archive that `ocrdb demo` makes. A
query about subjects, scores, misreadings or authors has rows once `classify`, `evaluate`, `errors` or
`authors` has run. [The schema](schema.md) describes every column.

`make docs` writes this page from `sql/cookbook.sql`, which the console and the tests also read.
"""


def page() -> str:
    sections = (
        f"\n## {title}\n\n{explanation}\n\n```sql\n{sql}\n```\n" for title, explanation, sql in recipes()
    )
    return _INTRODUCTION + "".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
