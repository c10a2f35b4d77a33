"""The formats that `export` writes, and the file names that choose them."""

from pathlib import Path
from typing import NamedTuple

from ocrdb.exceptions import UsageError


class Format(NamedTuple):
    extension: str
    media_type: str
    description: str


FORMATS = {
    "marc": Format(".mrc", "application/marc", "MARC 21, binary"),
    "marcxml": Format(".xml", "application/marcxml+xml", "MARCXML"),
    "mods": Format(".mods.xml", "application/mods+xml", "MODS"),
    "dc": Format(".dc.xml", "application/xml", "Dublin Core (oai_dc)"),
    "dspace": Format(".dspace.csv", "text/csv", "DSpace metadata CSV"),
    "csv": Format(".csv", "text/csv", "CSV, for a spreadsheet"),
    "jsonl": Format(".jsonl", "application/jsonl", "JSON Lines"),
    "parquet": Format(".parquet", "application/vnd.apache.parquet", "Parquet"),
}
_FORMAT_OF_ENDING = {
    **{details.extension: name for name, details in FORMATS.items()},
    **{f".{name}": name for name in FORMATS},
    ".ndjson": "jsonl",
}


def format_of(path: Path, asked: str | None) -> str:
    choices = ", ".join(FORMATS)
    if asked is not None:
        if asked.lower() not in FORMATS:
            raise UsageError(f"There is no format {asked!r}. The formats are {choices}.")
        return asked.lower()
    # With the dot, dc.xml and dspace.csv are what they say.
    endings = [ending for ending in _FORMAT_OF_ENDING if f".{path.name.lower()}".endswith(ending)]
    if not endings:
        raise UsageError(f"{path}: its extension does not tell the format. Give --format: {choices}.")
    return _FORMAT_OF_ENDING[max(endings, key=len)]
