"""Open a user's file, gzipped or not, so that every way of failing names the file and the cause."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ocrdb.exceptions import InputError

MB = 1 << 20
LONGEST_ROW = 64 * MB
# Text shrinks about five times, and XML up to fifty. Small files may expand as far as they like.
GREATEST_EXPANSION = 500
FREE_EXPANSION = 128 * MB


def suffix_of(path: str | Path) -> str:
    """The suffix that tells the format: `.csv` for `Labels.CSV.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def check_expansion(path: Path, expanded: int) -> None:
    if expanded > FREE_EXPANSION and expanded > GREATEST_EXPANSION * path.stat().st_size:
        raise InputError(path, f"expands to over {GREATEST_EXPANSION} times its size, which is the limit")


class _Expanding(io.RawIOBase):
    """A gzip file's content, up to the limit of expansion."""

    def __init__(self, path: Path, packed: gzip.GzipFile) -> None:
        self.path, self.packed = path, packed

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self.packed.readinto(buffer)
        check_expansion(self.path, self.packed.tell())
        return count


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        if is_gzipped(path):
            with gzip.GzipFile(path) as packed:
                yield io.BufferedReader(_Expanding(path, packed), MB)
        else:
            with path.open("rb") as stream:
                yield stream
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(path, f"damaged gzip file ({error})") from None
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from None


def read_bytes(path: Path, limit: int, advice: str = "split it into smaller files") -> bytes:
    """A whole file, for the formats that cannot be read piece by piece."""
    if is_gzipped(path) or not path.is_file() or path.stat().st_size <= limit:
        with open_bytes(path) as stream:
            if len(content := stream.read(limit + 1)) <= limit:
                return content
    raise InputError(path, f"larger than the limit of {limit // MB} MB; {advice}")


def read_lines(path: Path, errors: str = "strict") -> Iterator[str]:
    """The lines of a UTF-8 file. Every kind of line end becomes a newline."""
    with open_bytes(path) as stream, io.TextIOWrapper(stream, "utf-8-sig", errors) as text:
        try:
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_ROW), ""), 1):
                if len(line) == LONGEST_ROW:
                    raise InputError(path, f"line {number} is over the limit of {LONGEST_ROW // MB} MB")
                yield line
        except UnicodeDecodeError:
            number = next(n for n, line in enumerate(read_lines(path, "replace"), 1) if "\ufffd" in line)
            advice = "UTF-8" if suffix_of(path) != ".csv" else 'UTF-8 (in Excel, as "CSV UTF-8" or xlsx)'
            raise InputError(path, f"line {number} is not UTF-8; save the file as {advice}") from None
