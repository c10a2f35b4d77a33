"""Verbs that analyse OCR errors."""

from ocrdb.api.base import T, Verbs


class MisreadingVerbs(Verbs[T]):
    pass
