"""Pairs scans with OCR files of the same stem, beside them or in a sibling folder."""

import logging
import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ocrdb.readers.ocr_xml import OCR_SUFFIXES, is_ocr_file
from ocrdb.readers.scans import SCAN_SUFFIXES

log = logging.getLogger("ocrdb")


class _Listing(NamedTuple):
    scans: dict[str, list[str]]  # file names by stem
    markup: dict[str, list[str]]
    folders: list[str]


def _stem(name: str) -> str:
    """page1 for page1.tif, page1.alto.xml and page1.tif.hocr.gz."""
    stem = name.lower().removesuffix(".gz")
    while (cut := stem.rfind(".")) > 0 and (stem[cut:] in OCR_SUFFIXES or stem[cut:] in SCAN_SUFFIXES):
        stem = stem[:cut]
    return stem


class Sidecars:
    def __init__(self) -> None:
        self._listings: dict[Path, _Listing] = {}
        self._markup_folders: dict[Path, dict[str, list[Path]]] = {}

    def of(self, scan: Path) -> list[Path]:
        """The scan's OCR files, the one to use first."""
        stem, folder = _stem(scan.name), scan.parent
        beside = [folder / name for name in self._listing(folder).markup.get(stem, ())]
        if found := list(filter(is_ocr_file, beside)):
            return found
        found = list(filter(is_ocr_file, self._markup_below(folder.parent).get(stem, ())))
        if found:
            # Volumes often number their pages alike, and the wrong text is worse than a second OCR.
            siblings = self._listing(folder.parent).folders
            if sum(stem in self._listing(folder.parent / name).scans for name in siblings) > 1:
                log.warning("%s is not used for %s: scans in several folders have its stem.", found[0], scan)
                return []
        return found

    def _markup_below(self, parent: Path) -> dict[str, list[Path]]:
        """Markup files by stem, in those of the parent's folders that have no scans of their own."""
        if parent not in self._markup_folders:
            found = self._markup_folders[parent] = defaultdict(list)
            for folder in self._listing(parent).folders:
                listing = self._listing(parent / folder)
                if not listing.scans:
                    for stem, names in listing.markup.items():
                        found[stem] += [parent / folder / name for name in names]
        return self._markup_folders[parent]

    def _listing(self, folder: Path) -> _Listing:
        if folder not in self._listings:
            listing = self._listings[folder] = _Listing({}, {}, [])
            with suppress(OSError):  # a sibling that cannot be listed has nothing to offer
                for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
                    suffix = "." + entry.name.lower().removesuffix(".gz").rpartition(".")[2]
                    if entry.name.startswith("."):
                        continue
                    if entry.is_dir():
                        listing.folders.append(entry.name)
                    elif suffix in SCAN_SUFFIXES:
                        listing.scans.setdefault(_stem(entry.name), []).append(entry.name)
                    elif suffix in OCR_SUFFIXES and entry.is_file():
                        listing.markup.setdefault(_stem(entry.name), []).append(entry.name)
        return self._listings[folder]
