"""Times each command on large archives: python -m benchmarks.scale [--sizes 100000 1000000] [--folder DIR]

--large-inputs times a 5,000-page PDF and a folder of 200,000 files instead, and --swelling follows the
file's size through repeated training and many small ingests.
"""

import argparse
import tempfile
from importlib.resources import files
from pathlib import Path

import ocrdb
from benchmarks.common import DATA, OCRDB, Run, print_table, timed
from benchmarks.corpus import write_corpus


def _steps(folder: Path, size: int) -> dict[str, list[object]]:
    return {
        "ingest": ["ingest", folder / f"{size}.jsonl"],
        "train": ["train"],
        "classify": ["classify"],
        "errors": ["errors"],
        "search": ["search", "wheat exports"],
        "export (MARC)": ["export", folder / "records.mrc"],
        "ingest 100 more": ["ingest", folder / "more.jsonl"],
        "classify those": ["classify"],
        "status --check": ["status", "--check"],
    }


def measure(folder: Path, size: int) -> tuple[dict[str, Run], str]:
    """Each step's run, and the size of the file afterwards."""
    archive = folder / f"{size}.duckdb"
    archive.unlink(missing_ok=True)
    text_bytes = write_corpus(folder / f"{size}.jsonl", size)
    write_corpus(folder / "more.jsonl", 100, first=size)
    runs = {}
    for name, (command, *arguments) in _steps(folder, size).items():
        runs[name] = run = timed(*OCRDB, command, archive, *arguments)
        print(
            f"{size:,} {name}: {run.seconds:.1f} s, {run.cpu_seconds:.1f} s CPU, {run.peak_mb:.0f} MB",
            flush=True,
        )
    file_bytes = archive.stat().st_size
    return runs, f"{file_bytes / 1e6:,.0f} MB, {file_bytes / text_bytes:.1f} times the text"


def large_inputs(folder: Path, pages: int = 5000, texts: int = 200_000) -> None:
    import pypdfium2 as pdfium

    article = pdfium.PdfDocument(min((DATA / "title-pages" / "articles").rglob("*.pdf")))
    book = pdfium.PdfDocument.new()
    book.import_pages(article, [0] * pages)
    book.save(folder / "book.pdf")
    sample = (files("ocrdb.fixtures") / "transcriptions" / "report-01.txt").read_text()
    (folder / "texts").mkdir()
    for number in range(texts):
        (folder / "texts" / f"{number}.txt").write_text(f"{number} {sample}")
    rows = []
    for name, path in {
        f"a PDF of {pages:,} text pages": "book.pdf",
        f"{texts:,} text files": "texts",
    }.items():
        first, again = (timed(*OCRDB, "ingest", folder / f"{path}.duckdb", folder / path) for _ in range(2))
        rows.append((name, f"{first.seconds:.0f} s", f"{first.peak_mb:,.0f} MB", f"{again.seconds:.1f} s"))
    print_table(["input", "ingest", "peak memory", "a second run"], rows)


def swelling(folder: Path, size: int = 10_000) -> None:
    text_bytes = write_corpus(folder / "texts.jsonl", size)
    write_corpus(folder / "more.jsonl", 1000, first=size)
    more = (folder / "more.jsonl").read_bytes().splitlines(keepends=True)
    archive = ocrdb.connect(folder / "swelling.duckdb")
    rows = []

    def note(step: str) -> None:
        rows.append((step, f"{archive.path.stat().st_size / 1e6:.0f} MB"))

    archive.ingest(folder / "texts.jsonl")
    note(f"ingest {size:,} documents ({text_bytes / 1e6:.0f} MB of text)")
    for number in range(1, 11):
        archive.train()
        archive.classify()
        if number in (1, 2, 5, 10):
            note(f"train and classify, round {number}")
    for number in range(1, 101):
        (folder / f"{number}.jsonl").write_bytes(b"".join(more[number - 1 :: 100]))
        archive.ingest(folder / f"{number}.jsonl")
        archive.classify()
        if number in (10, 50, 100):
            note(f"ingest and classify 10 more, round {number}")
    archive.compact()
    note("compact")
    print_table(["after", "file"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--folder", type=Path, help="keep the archives here")
    parser.add_argument("--large-inputs", action="store_true")
    parser.add_argument("--swelling", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        if options.large_inputs or options.swelling:
            (large_inputs if options.large_inputs else swelling)(folder)
            return
        runs, sizes = zip(*(measure(folder, size) for size in options.sizes), strict=True)
    rows = [
        (
            name,
            *(f"{run[name].seconds:.1f} s, {run[name].peak_mb:,.0f} MB" for run in runs),
            f"{runs[-1][name].seconds / runs[0][name].seconds:.1f}",
        )
        for name in runs[0]
    ]
    print_table(
        ["command", *(f"{size:,} documents" for size in options.sizes), "growth"],
        [*rows, ("file", *sizes, "")],
    )


if __name__ == "__main__":
    main()
