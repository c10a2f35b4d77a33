"""Verbs for titles and authors."""

from ocrdb.api.base import T, Verbs


class AuthorVerbs(Verbs[T]):
    pass
