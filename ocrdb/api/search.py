"""Verbs that find documents."""

from ocrdb.api.base import T, Verbs


class SearchVerbs(Verbs[T]):
    pass
