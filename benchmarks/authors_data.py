"""The pages that the tagger is trained and measured on, read once and cached, and their split."""

import csv
import gzip
import json
import os
import pickle
import subprocess
import tempfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from platformdirs import user_cache_path
from rapidfuzz import fuzz, process

from benchmarks.common import DATA
from ocrdb.authors.alignment import Record
from ocrdb.authors.labelling import Byline
from ocrdb.page import Page
from ocrdb.readers.scans import ReadOptions, read_page

TITLE_PAGES = DATA / "title-pages"
CACHE = Path(os.environ.get("OCRDB_BENCHMARK_CACHE") or user_cache_path("ocrdb") / "benchmarks") / "authors"
_SERIES = {"AISTATS": "AISTATS", "ALTA": "ACL", "BabyLM": "ACL"}  # the last two share a template
_HELD_OUT_SERIES = ("MIDL 2020", "SemDial 2011", "JuliaCon Proceedings", "WISS 2009")
_UNIVERSITIES = [
    *("australian national", "carnegie", "california institute", "colorado", "georgia", "harvard", "hopkins"),
    *("massachusetts", "melbourne", "michigan", "oxford", "stanford", "british columbia"),
    *("university of california", "florida", "toronto", "maryland", "pittsburgh", "virginia", "yale"),
]


@dataclass
class Item:
    path: Path
    record: Record
    venue: str = ""
    held_out: bool = False


def items(collection: str) -> list[Item]:
    """`articles`, `theses` or `japanese`. Whole venues, universities or a year are held out."""
    found = []
    for line in (TITLE_PAGES / f"{collection}.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        venue = _SERIES.get(row["venue"].split()[0], row["venue"])
        held_out = venue in _HELD_OUT_SERIES or (
            row["file"].startswith("PMC") and zlib.crc32(venue.encode()) % 2 == 0
        )
        if collection == "theses":
            venue = process.extractOne(venue.lower(), _UNIVERSITIES, scorer=fuzz.partial_ratio)[0]
            held_out = _UNIVERSITIES.index(venue) % 3 == 0
        record = Record(
            row["title"], row["authors"], "" if collection == "theses" else row.get("abstract") or None
        )
        found.append(Item(TITLE_PAGES / collection / row["file"], record, venue, held_out))
    return found


def authorless() -> list[Item]:
    """Advertisements and forms. The advertisements' test split and half of the forms are held out."""
    nothing = Record("", [], "", [])
    with (DATA / "scans/labels.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["subject"] == "advertisement"]
    found = [
        Item(DATA / "scans/pages" / row["file"], nothing, "advertisements", row["split"] == "test")
        for row in rows
    ]
    forms = sorted((DATA / "transcribed/forms").iterdir())
    return found + [Item(path, nothing, "forms", at % 2 == 0) for at, path in enumerate(forms)]


def page_of(item: Item, form: str = "original") -> Page:
    """`form` is `original`, `scanned` (300 dpi, no text layer) or `fax` (204 by 98 dpi, black and white)."""
    cached = CACHE / form / f"{item.path.name}.pickle"
    if not cached.exists():
        options = ReadOptions(lang="jpn" if item.path.parent.name == "japanese" else "eng")
        with tempfile.TemporaryDirectory() as folder:
            path = item.path if form == "original" else _rasterised(item.path, form, Path(folder))
            page = read_page(path, 1, options)
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(pickle.dumps(page))
    return pickle.loads(cached.read_bytes())


def _rasterised(path: Path, form: str, folder: Path) -> Path:
    from PIL import Image

    if path.suffix == ".pdf":
        subprocess.run(
            ["pdftoppm", "-r", "300", "-gray", "-singlefile", path, folder / "page"],
            check=True,
            capture_output=True,
        )
        path = folder / "page.pgm"
    image, dpi = Image.open(path).convert("L"), (300, 300)
    if form == "fax":
        dpi = (204, 98)
        image = image.resize((image.width * 204 // 300, image.height * 98 // 300), Image.Resampling.BOX)
        image = image.point(lambda grey: 255 * (grey > 150)).convert("1")
    image.save(folder / "page.tif", dpi=dpi)
    return folder / "page.tif"


def without_fonts(page: Page) -> Page:
    """As an import of word boxes alone would have it."""
    return replace(
        page, words=[word._replace(font_size=None, bold=None, char_boxes=None) for word in page.words]
    )


def author_lines() -> list[Byline]:
    """GROBID's bylines, as plain text."""
    bylines = []
    with gzip.open(TITLE_PAGES / "author-lines.jsonl.gz", "rt", encoding="utf-8") as file:
        for row in map(json.loads, file):
            people: dict[int, list[int]] = {}
            for start, end, kind, person in row["spans"]:
                if kind in ("forename", "middlename", "surname"):
                    people.setdefault(person, []).extend((start, end))
            spans = sorted((min(ends), max(ends)) for ends in people.values())
            if spans and len(row["text"]) < 400:
                bylines.append(Byline(row["text"], [], spans))
    return bylines
