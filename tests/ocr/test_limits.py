import json
import os
import shutil
import struct
import subprocess
import sys
import zlib

import psutil
import pytest
from ingest.samples import rows
from ocr.pdfs import SCAN, text, write_pdf
from ocr.sheets import TEXT, letters, read, saved, sheet
from PIL import Image

from ocrdb.ingest.workers import ONE_THREAD
from ocrdb.readers.scan_limits import MAX_PAGES
from ocrdb.readers.scans import ENGINES, count_pages

PAGE, _ = sheet()
CAPPED_READER = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
from ocrdb.readers.scans import ReadOptions, read_page
pages = {path.name: read_page(path, 1, ReadOptions()) for path in pathlib.Path(sys.argv[1]).iterdir()}
json.dump({name: [page.status, page.text or page.reason] for name, page in pages.items()}, sys.stdout)
"""


def png_that_claims(path, width, height):
    content = saved(PAGE, path).read_bytes()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    path.write_bytes(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])


def tiff_of_one_pixel_pages(path, count):
    tags = {256: 1, 257: 1, 258: 8, 262: 1, 273: 8, 279: 1}
    frame = struct.pack("<H", len(tags)) + b"".join(struct.pack("<HHII", t, 4, 1, v) for t, v in tags.items())
    starts = [10 + number * (len(frame) + 4) for number in range(1, count)]
    frames = b"".join(frame + struct.pack("<I", start) for start in [*starts, 0])
    path.write_bytes(b"II*\0\x0a\0\0\0\xff\xff" + frames)


def test_huge_pages_are_read_or_refused_within_a_gigabyte(tmp_path):
    poster = Image.new("1", (14_000, 10_000), 1)
    poster.paste(sheet(size=300)[0].convert("1", dither=Image.Dither.NONE), (2000, 2000))
    saved(poster, tmp_path / "poster.tif", compression="group4")
    write_pdf(tmp_path / "poster.pdf", "20 0 0 20 0 0 cm " + SCAN, PAGE, page="/MediaBox [0 0 14400 14400]")
    png_that_claims(tmp_path / "vast.png", 100_000, 100_000)
    write_pdf(tmp_path / "vast.pdf", SCAN, PAGE, claimed_size=(60_000, 60_000))
    tiff_of_one_pixel_pages(tmp_path / "endless.tif", MAX_PAGES + 1)
    command = [sys.executable, "-c", CAPPED_READER, tmp_path]
    pages = json.loads(subprocess.check_output(command, env=os.environ | ONE_THREAD))
    assert letters(pages.pop("poster.tif")[1]) == letters(pages.pop("poster.pdf")[1]) == letters(TEXT)
    assert pages == {
        "vast.png": ["failed", "an image of 100,000 x 100,000 pixels is past the limit of 600,000,000"],
        "vast.pdf": ["failed", "an image of 60,000 x 60,000 pixels is past the limit of 600,000,000"],
        "endless.tif": ["failed", "the file has more than 50,000 pages, which is the limit"],
    }


@pytest.mark.parametrize("engine", ENGINES)
def test_a_page_past_the_time_limit_fails_and_says_so(engine, tmp_path):
    page = read(saved(PAGE, tmp_path / "a.png"), engine=engine, time_limit=1e-6)
    assert (page.status, page.reason) == ("failed", "OCR passed the time limit of 1e-06 seconds")


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.tif", "a.webp", "a.jp2"])
def test_an_image_that_is_cut_short_fails_as_damaged(name, tmp_path):
    path = saved(PAGE, tmp_path / name)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    page = read(path)
    assert page.status == "failed" and "damaged" in page.reason


def test_a_tiff_that_is_cut_short_keeps_its_whole_pages(tmp_path):
    path = saved(PAGE, tmp_path / "a.tif", save_all=True, append_images=[PAGE])
    path.write_bytes(path.read_bytes()[:-5000])
    assert count_pages(path) == 2
    assert [read(path, page_no).status for page_no in (2, 1)] == ["failed", "ok"]


def test_a_tesseract_that_hangs_or_dies_costs_one_page(archive, cli, tmp_path, monkeypatch):
    scans, stand_in = tmp_path / "scans", tmp_path / "tesseract"
    scans.mkdir()
    stand_in.write_text(f"""#!/bin/sh
        case "$1" in --*) ;; *)
            mkdir "{tmp_path}/died" 2>/dev/null && kill -KILL $$
            mkdir "{tmp_path}/hung" 2>/dev/null && echo $$ > "{tmp_path}/hung/pid" && exec sleep 600
        esac
        exec {shutil.which("tesseract")} "$@"
    """)
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    saved(PAGE, scans / "a.tif", save_all=True, append_images=[PAGE])
    write_pdf(scans / "b.pdf", text("Annual report"))
    result = cli("ingest", archive.path, scans, "--engine", "tesseract", "--jobs", 1, "--time-limit", 2)
    assert result.exit_code == 1
    assert "a.tif, page 1: Tesseract was killed by signal 9" in result.stderr
    assert "a.tif, page 2: OCR passed the time limit of 2 seconds" in result.stderr
    assert rows(archive, "SELECT text FROM pages WHERE status = 'ok'") == [("Annual report",)]
    assert not psutil.pid_exists(int((tmp_path / "hung" / "pid").read_text()))
    assert archive.ingest(scans, jobs=1).pages_read == 2
    assert rows(archive, "SELECT text FROM pages WHERE origin = 'tesseract'") == [(TEXT,), (TEXT,)]


def test_max_pages_reads_the_start_of_every_document(archive, tmp_path):
    for name in ("a.pdf", "b.tif"):
        first, *rest = (sheet(f"Chapter {number}")[0] for number in ("one", "two", "three"))
        saved(first, tmp_path / name, save_all=True, append_images=rest)
    report = archive.ingest(tmp_path, max_pages=2, jobs=1)
    assert (report.pages_read, report.pages_pending) == (4, 2)
    found = "SELECT page_no, status, text, count(*) FROM pages GROUP BY ALL ORDER BY ALL"
    assert rows(archive, found) == [
        (1, "ok", "Chapter one", 2),
        (2, "ok", "Chapter two", 2),
        (3, "pending", "", 2),
    ]
    assert archive.ingest(tmp_path, jobs=1).pages_read == 2
    assert rows(archive, found)[2] == (3, "ok", "Chapter three", 2)
