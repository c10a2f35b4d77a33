"""Verbs that give catalogue records."""

from ocrdb.api.base import T, Verbs


class CatalogVerbs(Verbs[T]):
    pass
