"""The tables, views and macros in sql/, and the `---` lines that describe them."""

import re
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

# Columns that mean the same wherever they appear need no line of their own.
COMMON_COLUMNS = {
    "doc_id": "The document. Local to this archive, and never reused.",
    "record_id": "The identifier that catalogues see. Minted once; it survives a merge.",
    "name": "The document's unique name: a row's id, or a file's path below the ingested folder.",
    "split": "test for a held-out document; any other value, or NULL, may be trained on.",
    "changed_at": "When the document's exported content last changed, in UTC.",
    "path": "The file's absolute path.",
    "bytes": "The file's size.",
    "modified_ns": "The file's modification time, in nanoseconds since 1970.",
    "file_no": "Which of the document's files, from 1.",
    "page_no": "The page's number in its document, from 1.",
    "token_no": "The word's place on its page, from 1.",
    "block_no": "The word's block on its page, from 1.",
    "line_no": "The word's line on its page, from 1.",
    "x0": "The box's left edge, in the original page's unit.",
    "y0": "The box's top edge, from the top of the original page.",
    "x1": "The box's right edge.",
    "y1": "The box's bottom edge.",
    "term_id": "The term's number in terms.",
    "term": "A word or number as the tokenizer gives it.",
    "subject_id": "The subject's number in subjects.",
    "subject": "The subject's URI, or else its label (as scheme:label outside the default scheme).",
    "scheme": "The vocabulary that the subjects belong to, such as default, lcsh or ddc.",
    "source": "Where the decision came from: review, or the import that made it.",
    "decided_at": "When the decision was stored, in UTC.",
    "model": "The model's name.",
    "author_no": "The author's place among the document's authors, from 1.",
    "family": "The family name.",
    "given": "The given names.",
}

_DEFINITION = re.compile(
    r"^(?P<header>(?:---.*\n)+)(?:--.*\n)*"
    r"CREATE (?:OR REPLACE )?(?P<kind>TABLE|VIEW|MACRO) (?:IF NOT EXISTS )?(?P<name>\w+)",
    re.MULTILINE,
)
_COLUMN = re.compile(r"([a-z][a-z0-9_]*): (.+)")


@dataclass(frozen=True)
class Definition:
    kind: str  # TABLE, VIEW or MACRO
    name: str
    description: str
    columns: dict[str, str]


@cache
def scripts() -> tuple[str, ...]:
    """The SQL that makes an archive: all tables, then views and macros together in order of file name."""

    def in_order(*folders: str) -> list[str]:
        entries = [entry for folder in folders for entry in (files("ocrdb.sql") / folder).iterdir()]
        entries.sort(key=lambda entry: entry.name)
        return [entry.read_text("utf-8") for entry in entries if entry.name.endswith(".sql")]

    return (*in_order("schema"), *in_order("views", "macros"))


@cache
def checksum() -> str:
    return f"{zlib.crc32(''.join(scripts()).encode()):08x}"


def definitions() -> list[Definition]:
    return [_parse(match) for script in scripts() for match in _DEFINITION.finditer(script)]


def _parse(match: re.Match[str]) -> Definition:
    texts: dict[str, str] = {}
    described = ""  # the object itself, until a column's line begins
    for line in match["header"].splitlines():
        text = line.removeprefix("---").strip()
        if texts and (column := _COLUMN.fullmatch(text)):
            described, text = column.groups()
        texts[described] = f"{texts.get(described, '')} {text}".strip()
    return Definition(match["kind"], match["name"], texts.pop(""), texts)
