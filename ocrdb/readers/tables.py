"""Read the wanted columns of any table that a user brings, row by row."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ocrdb.exceptions import InputError
from ocrdb.readers.columns import Column, Row
from ocrdb.readers.delimited import read_delimited
from ocrdb.readers.records import read_json, read_parquet
from ocrdb.readers.streams import suffix_of
from ocrdb.readers.workbooks import read_workbook

READERS = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".jsonl": read_json,
    ".ndjson": read_json,
    ".json": read_json,
    ".parquet": read_parquet,
    ".xlsx": read_workbook,
}
# The names under which people list their documents.
FILE_NAMES = ("filename", "path", "filepath", "files", "image", "imagefile", "imagename", "imagepath", "scan")
ID_NAMES = ("documentid", "docid", "identifier", "recordid", "document", "documentname", "doc", "name")
SUBJECT_NAMES = (
    *("subjecturis", "subjecturi", "subjectheadings", "subjectheading", "dcsubject", "labels", "label"),
    *("categories", "category", "classes", "class", "topics", "topic", "tags", "tag", "keywords", "keyword"),
)
SPLIT = Column("split", ("set", "subset", "partition", "traintest"))


def read_table(path: str | Path, columns: Sequence[Column]) -> Iterator[Row]:
    """The rows that have something in a wanted column. Any unknown suffix is taken for CSV or TSV."""
    path = Path(path)
    if suffix_of(path) in (".xls", ".ods", ".numbers"):
        raise InputError(path, "this kind of spreadsheet cannot be read; save it as xlsx or CSV")
    return filled(READERS.get(suffix_of(path), read_delimited)(path, columns))


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(str.strip, row.cells.values())))
