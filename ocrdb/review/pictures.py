"""Pictures of pages and words, made from the original files and from no others."""

import hashlib
import io
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from ocrdb.archive.database import Database
from ocrdb.page import Box
from ocrdb.readers.scans import render_page
from ocrdb.review.exceptions import NotFound
from ocrdb.review.geometry import Geometry

if TYPE_CHECKING:
    from PIL.Image import Image

Size = Literal["thumbnail", "full"]
_LONGEST_SIDE = {"thumbnail": 400, "full": 2200}
_CROP_HEIGHT = 64


class Original(NamedTuple):
    """A file as it was when it was ingested."""

    path: str
    sha256: str
    bytes: int
    modified_ns: int

    def fault(self) -> str | None:
        """Why the file cannot be shown. Whatever else now lies at its path is not the archive's to serve."""
        path = Path(self.path)
        try:
            status = path.stat()
            if path.is_file() and status.st_size == self.bytes:
                untouched = status.st_mtime_ns == self.modified_ns
                if untouched or _checksum(path, status.st_mtime_ns, status.st_ctime_ns) == self.sha256:
                    return None
        except (FileNotFoundError, NotADirectoryError):
            return "has been moved or deleted"
        except OSError as error:
            return f"cannot be read ({error.strerror})"
        return "has changed since it was ingested"


@lru_cache(maxsize=4096)
def _checksum(path: Path, *_when_changed: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def first_intact(copies: list[Original]) -> Original:
    for copy in copies:
        if not copy.fault():
            return copy
    raise NotFound(
        f"The original, {copies[0].path}, {copies[0].fault()}." if copies else "There is no such file."
    )


def copies_of(db: Database, doc_id: int, file_no: int) -> list[Original]:
    """The identical copies of one of a document's files: its scan, where it has OCR output beside it."""
    return [Original(*row) for row in db.step("review/copies", doc_id=doc_id, file_no=file_no).fetchall()]


class Source(NamedTuple):
    """All that is needed to draw a page after the archive has been closed."""

    copies: list[Original]
    file_page: int
    geometry: Geometry


def source_of(db: Database, doc_id: int, page_no: int, turns: int = 0) -> Source:
    row = db.step("review/page_source", doc_id=doc_id, page_no=page_no).fetchone()
    if row is None:
        raise NotFound("This page has no image.")
    file_no, file_page, *geometry = row
    return Source(copies_of(db, doc_id, file_no), file_page, Geometry(*geometry).turned(turns))


def box_of(db: Database, doc_id: int, page_no: int, token_no: int) -> Box:
    query = "SELECT x0, y0, x1, y1 FROM page_words WHERE doc_id = ? AND page_no = ? AND token_no = ?"
    for x0, y0, x1, y1 in db.rows(query, [doc_id, page_no, token_no]):
        return x0, y0, x1, y1
    raise NotFound("The page has no such word.")


def page_picture(source: Source, size: Size) -> bytes:
    """A JPEG, upright and with square pixels."""
    encode = _thumbnail if size == "thumbnail" else _full_page
    return encode(first_intact(source.copies), source.file_page, source.geometry.quarter_turns)


def word_picture(source: Source, box: Box) -> bytes:
    """The word with a margin, which shows the specks and neighbours that may have misled the OCR."""
    if not (placed := source.geometry.place(box)):
        raise NotFound("This word has no place on the page.")
    return _crop(first_intact(source.copies), source.file_page, source.geometry.quarter_turns, placed)


@lru_cache(maxsize=1024)
def _thumbnail(original: Original, file_page: int, turns: int) -> bytes:
    return _jpeg(_upright(original, file_page, turns, "thumbnail"))


@lru_cache(maxsize=16)
def _full_page(original: Original, file_page: int, turns: int) -> bytes:
    return _jpeg(_upright(original, file_page, turns, "full"))


@lru_cache(maxsize=1024)
def _crop(original: Original, file_page: int, turns: int, placed: Box) -> bytes:
    picture = _upright(original, file_page, turns, "full")
    x0, y0, x1, y1 = (
        min(max(share, 0), 1) * side for share, side in zip(placed, picture.size * 2, strict=True)
    )
    margin = max(3, (y1 - y0) / 4)
    x0, y0 = max(0, x0 - margin), max(0, y0 - margin)
    x1, y1 = min(picture.width, x1 + margin), min(picture.height, y1 + margin)
    width = min(max(1, round(_CROP_HEIGHT * (x1 - x0) / (y1 - y0))), 16 * _CROP_HEIGHT)
    return _jpeg(picture.resize((width, _CROP_HEIGHT), box=(x0, y0, x1, y1)))


def _upright(original: Original, file_page: int, turns: int, size: Size) -> "Image":
    picture = render_page(Path(original.path), file_page, _LONGEST_SIDE[size])
    return picture.rotate(-90 * turns, expand=True)


def _jpeg(picture: "Image") -> bytes:
    stream = io.BytesIO()
    picture.save(stream, "JPEG", quality=85)
    return stream.getvalue()
