"""The whole `ocrdb ingest` beside the tesseract command and OCRmyPDF, on the transcribed pages.

python -m benchmarks.ocr_speed [--pages N] [--ocrmypdf COMMAND] [--ocrmypdf-pages N]
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

import duckdb
import pypdfium2 as pdfium
from PIL import Image

from benchmarks.common import OCRDB, print_table, timed
from benchmarks.ocr_sets import SETS, pages, truth, word_f1

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
ONE_THREAD = {"OMP_THREAD_LIMIT": "1"}
UNTAGGED_DPI = 90  # the forms have no tag, and are 1,000 pixels for 11 inches


def spread(files: list[Path], count: int) -> list[Path]:
    return files if count >= len(files) else [files[place * len(files) // count] for place in range(count)]


def by_ocrdb(files: list[Path], folder: Path) -> tuple[float, list[str]]:
    archive = folder / f"{len(files)}.duckdb"
    seconds = timed(*OCRDB, "ingest", archive, *files, "--jobs", CORES).seconds
    with duckdb.connect(archive, read_only=True) as db:
        rows = db.execute("SELECT parse_filename(path), text FROM files JOIN pages USING (doc_id)").fetchall()
    return seconds, [dict(rows)[file.name] or "" for file in files]


def by_tesseract(files: list[Path]) -> tuple[float, list[str]]:
    def read(file: Path) -> str:
        command = ["tesseract", str(file), "stdout"]
        return subprocess.run(
            command, capture_output=True, text=True, check=True, env=os.environ | ONE_THREAD
        ).stdout

    started = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        texts = list(pool.map(read, files))
    return time.perf_counter() - started, texts


def by_ocrmypdf(command: str, files: list[Path], folder: Path) -> tuple[float, list[str]]:
    """All pages in one PDF, made before the clock starts, and only text as output: its fastest way."""
    document = pdfium.PdfDocument.new()
    for file in files:
        with Image.open(file) as picture:
            x_dpi, y_dpi = (float(each) for each in picture.info.get("dpi", (UNTAGGED_DPI,) * 2))
            width, height = 72 * picture.width / x_dpi, 72 * picture.height / y_dpi
            image = pdfium.PdfImage.new(document)
            image.set_bitmap(pdfium.PdfBitmap.from_pil(picture.convert("L")))
        image.set_matrix(pdfium.PdfMatrix().scale(width, height))
        page = document.new_page(width, height)
        page.insert_obj(image)
        page.gen_content()
    document.save(folder / "pages.pdf")
    options = ["--jobs", CORES, "--optimize", 0, "--output-type", "none", "--sidecar", folder / "pages.txt"]
    seconds = timed(command, *options, folder / "pages.pdf", "-", env=ONE_THREAD).seconds
    return seconds, (folder / "pages.txt").read_text(encoding="utf-8").split("\f")[: len(files)]


def figures(files: list[Path], seconds: float, texts: list[str]) -> tuple[int, float, float]:
    return (
        len(files),
        len(files) / seconds,
        mean(word_f1(text, truth(file)) for text, file in zip(texts, files, strict=True)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pages", type=int, default=75, help="from each set, evenly spread (the largest has 178)"
    )
    parser.add_argument(
        "--ocrmypdf", default=shutil.which("ocrmypdf"), help="its command; left out if there is none"
    )
    parser.add_argument("--ocrmypdf-pages", type=int, default=20)
    options = parser.parse_args()
    rows = []
    for name in SETS:
        files = spread(pages(name), options.pages)
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "warm").mkdir()
            by_ocrdb(files[:1], Path(folder) / "warm")  # the model is converted once for each machine
            by_tesseract(files[:1])
            results = {
                "tesseract": figures(files, *by_tesseract(files)),
                "ocrdb ingest": figures(files, *by_ocrdb(files, Path(folder))),
            }
            if options.ocrmypdf:
                some = spread(files, options.ocrmypdf_pages)
                results["OCRmyPDF"] = figures(some, *by_ocrmypdf(options.ocrmypdf, some, Path(folder)))
        for program, (count, speed, f1) in results.items():
            rows.append((name, program, count, f"{speed:.1f}", f"{speed / results['tesseract'][1]:.1f}x", f1))
    print_table(["set", "program", "pages", "pages a second", "against tesseract", "word F1"], rows)


if __name__ == "__main__":
    main()
