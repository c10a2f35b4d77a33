"""Finds originals that have moved."""

import hashlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ocrdb.archive.file import ArchiveFile
from ocrdb.exceptions import InputError
from ocrdb.ingest.register import as_json


class Relocation(NamedTuple):
    found: int
    still_missing: int


def relocate(file: ArchiveFile, folder: Path) -> Relocation:
    """Point each missing file at one of the same name and contents below the folder."""
    if not folder.is_dir():
        raise InputError(folder, "no such folder")
    with file.read() as db:
        stored = db.rows("SELECT DISTINCT path, bytes, sha256 FROM files ORDER BY path")
    present = {path for path, *_ in stored if Path(path).exists()}
    missing: dict[tuple[str, int], list[tuple[str, str]]] = defaultdict(list)
    for path, size, checksum in stored:
        if path not in present:
            missing[Path(path).name, size].append((path, checksum))
    names = {name for name, _ in missing}
    moves = []
    for candidate in sorted(path for path in folder.rglob("*") if path.name in names) if names else ():
        if str(candidate) in present or not candidate.is_file():
            continue
        status = candidate.stat()
        if wanted := missing.get((candidate.name, status.st_size)):
            with candidate.open("rb") as stream:
                checksum = hashlib.file_digest(stream, "sha256").hexdigest()
            if match := next((entry for entry in wanted if entry[1] == checksum), None):
                wanted.remove(match)
                moves.append({"old": match[0], "new": str(candidate), "modified_ns": status.st_mtime_ns})
    if moves:
        with file.write() as db:
            db.step("documents/relocate", **as_json({"moves": moves}))
    return Relocation(len(moves), sum(map(len, missing.values())))
