"""The labelled data sets of the classifiers' benchmarks, as archives."""

import argparse
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import ocrdb
from benchmarks.common import DATA

SETS = ("reuters", "tobacco-ocr", "scans", "tibkat")
LIBRARY = DATA / "library-subjects"


def arguments(description: str | None, sets: tuple[str, ...] = ()) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the ingested archives between runs")
    if sets:
        parser.add_argument("--sets", nargs="+", choices=sets, default=sets)
    return parser


def _load(archive: ocrdb.Archive, name: str) -> None:
    if name == "scans":
        archive.ingest(DATA / "scans" / "pages")
        archive.label(DATA / "scans" / "labels.csv")
    elif name == "tibkat":
        archive.label(vocabulary=LIBRARY / "gnd-vocabulary.tsv")
        for split in ("train", "test"):
            archive.ingest(LIBRARY / f"tibkat-{split}.tsv.gz", split=split)
    else:
        archive.ingest(DATA / "text" / f"{name}.jsonl.gz")


@contextmanager
def archive_of(name: str, keep: Path | None) -> Iterator[ocrdb.Archive]:
    """A data set with its labels and split, in an archive that is thrown away afterwards."""
    with TemporaryDirectory() as folder, ocrdb.connect(Path(folder) / "archive.duckdb") as archive:
        kept = keep / f"{name}.duckdb" if keep else None
        if kept and kept.exists():
            shutil.copy(kept, archive.path)
        else:
            _load(archive, name)
            if kept:
                kept.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(archive.path, kept)
        yield archive
