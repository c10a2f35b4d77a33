"""The files that make one document."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal, NamedTuple

Role = Literal["scan", "text", "ocr"]


class FoundFile(NamedTuple):
    path: str  # absolute
    role: Role
    bytes: int
    modified_ns: int


class Part(NamedTuple):
    """A file of pages, with the OCR file that already gives their text if there is one."""

    main: FoundFile
    sidecar: FoundFile | None = None


@dataclass
class Source:
    location: str  # the file, or the folder whose files are the pages
    depth: int  # how many of the location's last parts name the document
    parts: list[Part]

    def files(self) -> list[tuple[int, FoundFile]]:
        """Every file, with its file_no."""
        return [(file_no, file) for file_no, part in enumerate(self.parts, 1) for file in part if file]

    def names(self) -> list[str]:
        """The document's name, then longer ones for where it is taken."""
        folders = PurePath(self.location).parts[1:]
        return ["/".join(folders[-depth:]) for depth in range(self.depth, len(folders) + 1)]
