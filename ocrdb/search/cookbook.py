"""The queries of sql/cookbook.sql. Run as a module, it prints docs/cookbook.md."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_RECIPE = re.compile(r"^--- (.+)\n((?:-- .+\n)+)((?s:.+?);)$", re.MULTILINE)
_INTRODUCTION = """# Cookbook

Queries that an analyst asks of an archive. Each runs in `ocrdb sql`, in the console of `ocrdb serve` and in
any DuckDB client from 1.4 on. Their words and subjects are those of the archive that `ocrdb demo` makes. A
query about subjects, scores, misreadings or authors has rows once `classify`, `evaluate`, `errors` or
`authors` has run. [The SQL reference](sql.md) describes every column.

This page is written from `sql/cookbook.sql` by `python -m ocrdb.search.cookbook`.
"""


class Recipe(NamedTuple):
    title: str
    explanation: str
    sql: str


@cache
def recipes() -> list[Recipe]:
    text = (files("ocrdb.sql") / "cookbook.sql").read_text("utf-8")
    return [
        Recipe(title, " ".join(line.removeprefix("-- ") for line in comment.splitlines()), sql)
        for title, comment, sql in _RECIPE.findall(text)
    ]


def page() -> str:
    sections = (
        f"\n## {title}\n\n{explanation}\n\n```sql\n{sql}\n```\n" for title, explanation, sql in recipes()
    )
    return _INTRODUCTION + "".join(sections)


if __name__ == "__main__":
    print(page(), end="")
