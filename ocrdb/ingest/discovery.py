"""Walks the given paths, and tells documents from tables and strays."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ocrdb.exceptions import InputError
from ocrdb.ingest.sidecars import Sidecars
from ocrdb.ingest.source import FoundFile, Part, Role, Source
from ocrdb.readers.marc import is_marc
from ocrdb.readers.ocr_xml import is_ocr_file
from ocrdb.readers.scans import SCAN_SUFFIXES
from ocrdb.readers.streams import suffix_of
from ocrdb.readers.texts import is_table

_TEXT_SUFFIXES = (".txt", ".text")
_SYSTEM_FILES = re.compile(
    r"(?i)[.~].*|(eh)?thumbs\.db|desktop\.ini|icon\r|__macosx|@eadir|\$recycle\.bin|system volume information"
    r"|.*\.(wal|spool|waiting|lock|tmp)"
)
# What lies among scans without being a document. Anything else that cannot be read is a failure.
_STRAYS = re.compile(
    r"(?i)(readme|licen[cs]e|copying|bagit|bag-info|(tag)?manifest-\w+|md5sums|sha\d*sums)(\.txt|\.md)?"
    r"|.*\.(duckdb|ddb|db|sqlite|md|md5|sha\d*|sfv|log|ini|cfg|toml|ya?ml|xml|xsd|xmp|mets|ttl|rdf|nt|lnk|url"
    r"|bak|py|sh|bat|sql|css|js|part|crdownload)"
)


@dataclass
class Found:
    sources: list[Source] = field(default_factory=list)
    tables: list[Path] = field(default_factory=list)
    catalogues: list[Path] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)
    failures: list[InputError] = field(default_factory=list)


def absolute(path: str | os.PathLike[str]) -> Path:
    """The path as the archive stores it. A link to a file keeps its own name and folder."""
    path = Path(path).expanduser()
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def discover(roots: Sequence[Path], archive: Path) -> Found:
    found = Found()
    sidecars = Sidecars()
    paired: set[Path] = set()
    seen: set[Path] = set()
    # Opening the archive as an ordinary file, even through a link, would drop DuckDB's lock.
    own = archive.stat() if archive.exists() else None
    for root in roots:
        for path, status in _files(root, found, set()):
            if path in seen or (own and os.path.samestat(status, own)):
                continue
            seen.add(path)
            if not (role := _sort(path, path == root, found)):
                continue
            ocr_files = sidecars.of(path) if role == "scan" else []
            paired.update(ocr_files)
            part = Part(
                FoundFile(str(path), role, status.st_size, status.st_mtime_ns),
                _ocr_file(ocr_files[0]) if ocr_files else None,
            )
            found.sources.append(Source(str(path), max(1, len(path.parts) - len(root.parts)), [part]))
    if paired:
        found.sources = [source for source in found.sources if Path(source.location) not in paired]
    if found.sources:
        # Among scans, a catalogue export is their labels file.
        found.skipped += [path for path in found.catalogues if path not in roots]
        found.catalogues = [path for path in found.catalogues if path in roots]
    return found


def _ocr_file(path: Path) -> FoundFile:
    status = path.stat()
    return FoundFile(str(path), "ocr", status.st_size, status.st_mtime_ns)


def _sort(path: Path, named: bool, found: Found) -> Role | None:
    """The role of a document's file. Other files are put where they belong in `found`."""
    suffix = suffix_of(path)
    is_stray = not named and _STRAYS.fullmatch(path.name)
    if suffix in SCAN_SUFFIXES:
        return "scan"
    if suffix in _TEXT_SUFFIXES and not is_stray:
        return "text"
    if is_table(path):
        found.tables.append(path)
    elif is_marc(path):
        found.catalogues.append(path)
    elif is_ocr_file(path):
        return "ocr"
    elif is_stray:
        found.skipped.append(path)
    else:
        return "scan"  # fax servers write TIFFs under all sorts of names, so the reader decides
    return None


def _files(path: Path, found: Found, visited: set[Path]) -> Iterator[tuple[Path, os.stat_result]]:
    try:
        str(path).encode()
        status = path.stat()
        if stat.S_ISREG(status.st_mode):
            yield path, status
        elif not stat.S_ISDIR(status.st_mode):
            found.failures.append(InputError(path, "not an ordinary file"))
        elif (real := path.resolve()) not in visited:  # links may form a loop
            visited.add(real)
            for name in sorted((child.name for child in path.iterdir()), key=natural_order):
                if not _SYSTEM_FILES.fullmatch(name):
                    yield from _files(path / name, found, visited)
    except UnicodeEncodeError:
        shown = os.fsencode(path).decode(errors="backslashreplace")
        found.failures.append(InputError(shown, "the name is not UTF-8; rename it"))
    except OSError as error:
        found.failures.append(InputError(path, error.strerror or str(error)))


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Puts page2 before page10."""
    pieces = re.split(r"([0-9]+)", name.lower())
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name
