"""Joins a folder's page images into one document, and gives each document a name of its own."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from ocrdb.ingest.source import Source
from ocrdb.readers.scans import SCAN_SUFFIXES


def group_folders(sources: list[Source], every_folder: bool, known: Collection[Path]) -> list[Source]:
    """Make a document of each folder's pages: in every folder, or in those that already are documents."""
    if not every_folder and not known:
        return sources
    grouped: list[Source] = []
    folders: dict[Path, Source] = {}
    for source in sources:
        path = Path(source.location)
        is_page = source.parts[0].main.role == "ocr" or path.suffix.lower() in SCAN_SUFFIXES - {".pdf"}
        if not is_page or not (every_folder or path.parent in known):
            grouped.append(source)
        elif path.parent in folders:
            folders[path.parent].parts += source.parts
        else:
            folders[path.parent] = Source(str(path.parent), max(1, source.depth - 1), source.parts)
            grouped.append(folders[path.parent])
    return grouped


def tell_apart(sources: list[Source]) -> None:
    """Add parent folders to names until no two are alike."""
    while sources:
        names = [source.names()[:2] for source in sources]
        counts = Counter(name for name, *_ in names)
        sources = [
            source
            for source, (name, *longer) in zip(sources, names, strict=True)
            if counts[name] > 1 and longer
        ]
        for source in sources:
            source.depth += 1
