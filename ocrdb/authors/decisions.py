"""Stores the titles and authors that a person or a table gives."""

import json
from collections.abc import Mapping, Sequence

from ocrdb.archive.database import Database
from ocrdb.authors.names import split_name

_GIVEN = """CREATE OR REPLACE TEMP TABLE {name} AS
    SELECT unnest(from_json(?, '[{columns}]'), recursive := true)"""
_TITLE = '{"doc_id": "INTEGER", "title": "VARCHAR"}'
_AUTHOR = '{"doc_id": "INTEGER", "author_no": "INTEGER", "name": "TEXT", "family": "TEXT", "given": "TEXT"}'


def confirm(
    db: Database, source: str, titles: Mapping[int, str | None], authors: Mapping[int, Sequence[str] | None]
) -> None:
    """Replace what this source said of these documents. None withdraws it; no names means no authors."""
    title_rows = [{"doc_id": doc_id, "title": title} for doc_id, title in titles.items()]
    author_rows: list[dict[str, object]] = []
    for doc_id, names in authors.items():
        if not names:
            author_rows.append({"doc_id": doc_id, "author_no": 0 if names is None else 1})
        for author_no, name in enumerate(names or (), 1):
            author_rows.append(
                {"doc_id": doc_id, "author_no": author_no, "name": name, **split_name(name)._asdict()}
            )
    db.execute(_GIVEN.format(name="given_titles", columns=_TITLE), [json.dumps(title_rows)])
    db.execute(_GIVEN.format(name="given_authors", columns=_AUTHOR), [json.dumps(author_rows)])
    db.step("authors/confirm", source=source)
    db.touch("SELECT doc_id FROM reconfirmed")
