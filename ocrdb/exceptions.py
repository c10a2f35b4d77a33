"""Failures that are the user's to fix. Each prints as one clear message, never as a traceback."""

from os import PathLike


class OcrdbError(Exception):
    """The job cannot be done as asked; the message says why and what to do."""


class UsageError(OcrdbError):
    """An option or argument has a wrong value."""


class ArchiveError(OcrdbError):
    """The archive is missing, damaged, too new or cannot be written."""


class ArchiveBusy(ArchiveError):
    """Another process held the archive for longer than the caller would wait."""


class SetupError(OcrdbError):
    """A program, language or optional package is not installed."""


class QueryError(OcrdbError):
    """The user's own SQL is wrong."""


class InputError(OcrdbError):
    """A file cannot be read."""

    def __init__(self, path: str | PathLike[str], cause: str) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"
