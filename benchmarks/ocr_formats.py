"""Whether each page of the odd but ordinary files gets the right text or status, and in what memory.

python -m benchmarks.ocr_formats
"""

import tempfile
from fnmatch import fnmatch
from pathlib import Path

import duckdb

from benchmarks.common import DATA, OCRDB, print_table, timed
from ocrdb.readers.scans import SCAN_SUFFIXES

# Model-labelled from pictures of the pages: a status or some words, and each "file:page" that has them.
EXPECTED = {
    "blank": "no_contents.*",
    # Pictures, and Japanese read as English.
    "unreadable": "*-lzw* cramps* flower* jim_* lichtenstein* CCITT_7*",
    "Primaries pulse": "CCITT_2*",
    "Intercongress Acker": "0002.*",
    "SLEREXE January": "CCITT_1*",
    "FACTURE CAPITAL": "CCITT_3*",
    "lancement applications": "CCITT_4*",
    "valable courbe": "CCITT_5*",
    "COMMISSION Courbes": "CCITT_6*",
    "ASKED": "CCITT_8*",
    "Kofax Irvine": "G3[12]* G4.*",
    "backup recover": "fax2d.*",
    "CCITT Transmission": "g3test.*",
    "Linzensoep kruidnagel": "2400dpi.* typewriter.* 3small.pdf:3",
    "Tarnose Trenbideak": "baiona* palette.* 3small.pdf:1",
    "cromulent": "3small.pdf:2",
    "perfect circle": "aspect.*",
    "garden branches": "c02-22.* multipage.pdf:1",
    "LinnSequencer Recorder": "cardinal.* ccitt.* jbig2.* linn.* poster.* *skew.*",
    "Magenta Cyan Yellow": "cmyk.*",
    "Optical recognition": "epson.*",
    "whisky blond": "francais.*",
    "Oppose Percentage": "graph* multipage.pdf:[34]",
    "Kodak Desktop": "kcs.*",
    "Linux Wikipedia": "masks.*",
    "megapixels": "multipage.pdf:2",
    "throne England": "multipage.pdf:[56]",
    "Phone": "truetype*",
    "Vector processing": "vector.*",
    "wandered puppy": "8071*",
    "Dubrovnik region": "8087*",
    "deslant correction": "deslant.*",
    "quick brown": "eurotext.* phototest*",
}
PAGES = """SELECT parse_filename(path) || ':' || page_no, status, text
    FROM files JOIN pages USING (doc_id) ORDER BY ALL"""


def is_as_expected(page: str, status: str, text: str) -> bool:
    [wanted] = [key for key, names in EXPECTED.items() if any(fnmatch(page, name) for name in names.split())]
    return status == wanted or (status == "ok" and all(word in text for word in wanted.split()))


def main() -> None:
    files = [file for file in (DATA / "formats" / "scans").rglob("*") if file.suffix.lower() in SCAN_SUFFIXES]
    with tempfile.TemporaryDirectory() as folder:
        run = timed(*OCRDB, "ingest", Path(folder) / "a.duckdb", *files)
        with duckdb.connect(Path(folder) / "a.duckdb", read_only=True) as db:
            pages = db.execute(PAGES).fetchall()
    others = [page[0] for page in pages if not is_as_expected(*page)]
    print_table(
        ["files", "pages", "as expected", "others", "largest process, MB"],
        [(len(files), len(pages), len(pages) - len(others), ", ".join(others) or "-", round(run.peak_mb))],
    )


if __name__ == "__main__":
    main()
