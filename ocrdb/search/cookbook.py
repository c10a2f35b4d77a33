"""The queries of sql/cookbook.sql."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_RECIPE = re.compile(r"^--- (.+)\n((?:-- .+\n)+)((?s:.+?);)$", re.MULTILINE)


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
