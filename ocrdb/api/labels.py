"""Verbs for subjects that people assign."""

from ocrdb.api.base import T, Verbs


class LabelVerbs(Verbs[T]):
    pass
