"""What people mean by a cell: a name, a split, or a list of subjects."""

import ast
import json
import re
import unicodedata

URI = r"(?:[a-zA-Z][\w+.-]*://|urn:|info:)[^\s<>]+"
URI_LIST = re.compile(rf"\s*(?:(?:<[\w+.-]+:[^\s<>]+>[\s,;|]*+)++|(?:(?>{URI})\s*+)++)")
# What spreadsheets and databases write for an empty cell.
NO_VALUE = frozenset(
    ["", "-", "–", "—", "?", "n/a", "#n/a", "nan", "null", "\\n", "<na>", "#ref!", "#value!"]
)
SPLITS = {"training": "train", "testing": "test", "trainset": "train", "testset": "test"}
SEPARATORS = ";|；"
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")


def tidy(cell: str) -> str:
    """One line of text, with single spaces, composed accents and nothing invisible."""
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", cell)
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def split_name(cell: str) -> str | None:
    """`Test`, `test.` and `testing` are all the test split: any other reading would train on them."""
    name = unicodedata.normalize("NFKC", tidy(cell)).lower().strip(". ")
    return None if name in NO_VALUE else SPLITS.get(re.sub(r"[ _-]", "", name), name)


def items_in(cell: str, separators: str = SEPARATORS) -> list[str]:
    """The items of a cell: on lines of their own, between separators, in a JSON or Python list, or URIs."""
    items: list[str] = []
    for line in cell.splitlines():
        line = line.strip()
        if (listed := _literal_list(line)) is not None:
            items += listed
        elif ":" in line and URI_LIST.fullmatch(line):
            items += re.findall(r"<[^>]+>", line) or re.split(r"[,;|]*\s+|[,;|]+(?=\w+://)|[,;|]+$", line)
        elif separators:
            # Neither `Congress (1st; 1990)` nor `R&amp;D` is two items.
            whole = r"\([^()]*\)|&(?:amp|lt|gt|quot|apos|nbsp|#\w+);"
            items += re.findall(f"(?:{whole}|[^{re.escape(separators)}])+", line)
        else:
            items.append(line)
    names = (bare(tidy(item)) for item in items)
    return list(dict.fromkeys(name for name in names if name.lower() not in NO_VALUE))


def bare(name: str) -> str:
    """A URI without its angle brackets."""
    return name[1:-1] if name.startswith("<") and re.fullmatch(r"<[\w+.-]+:[^\s<>]+>", name) else name


def _literal_list(line: str) -> list[str] | None:
    if not (line.startswith("[") and line.endswith("]")):
        return None
    try:
        return [str(item) for item in json.loads(line, parse_float=str) if item is not None]
    except (ValueError, RecursionError):
        pass
    # pandas writes ['a', 'b'] for a list and ['a' 'b'] for an array, and DuckDB writes [a, b].
    quoted = r"""'(?:[^'\\]|\\['\\])*'|"(?:[^"\\]|\\["\\])*\""""
    if "]" in re.sub(quoted, "", line[1:-1]):
        return None
    items = re.findall(rf"({quoted})|([^,\s][^,]*)", line[1:-1])
    return [ast.literal_eval(string.replace("\0", "")) if string else word for string, word in items]
