"""Completes a subject from the first letters that someone types."""

import re
from typing import Any

from ocrdb.archive.database import Database


def complete(db: Database, text: str, scheme: str | None, limit: int) -> list[dict[str, Any]]:
    text = db.value("SELECT strip_accents(lower(?))", [" ".join(text.split())[:200]])
    words = sorted(re.findall(r"\w+", text), key=len, reverse=True)[:3]
    # Scripts without spaces have no word starts to anchor at.
    patterns = [rf"(^|[^\pL\pN]){word}" if word < "\u0e00" else word for word in words] + [""] * 3
    result = db.step(
        "labels/complete",
        text=text,
        scheme=scheme,
        limit=limit,
        longest=words[0] if words else text,
        first_pattern=patterns[0],
        second_pattern=patterns[1],
        third_pattern=patterns[2],
    )
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]
