"""How large a scanned file may be."""

from pathlib import Path

from ocrdb.exceptions import InputError

MAX_PAGES = 50_000
MAX_PIXELS = 600_000_000  # an A4 page at 2,400 dpi has 557 million
WORKING_PIXELS = 40_000_000  # a larger page is scaled down to this before anything else is done


def check_page_count(path: Path, pages: int) -> None:
    if pages == 0:
        raise InputError(path, "the file has no pages")
    if pages > MAX_PAGES:
        raise InputError(path, f"the file has more than {MAX_PAGES:,} pages, which is the limit")


def check_pixels(path: Path, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(
            path, f"an image of {width:,} x {height:,} pixels is past the limit of {MAX_PIXELS:,}"
        )
