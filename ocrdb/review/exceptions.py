"""Failures that the review page answers in their own way."""

from ocrdb.exceptions import OcrdbError


class NotFound(OcrdbError):
    """The archive has no such document, page, word or file."""
