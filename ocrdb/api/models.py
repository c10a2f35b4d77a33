"""Verbs that train and apply classifiers."""

from ocrdb.api.base import T, Verbs


class ModelVerbs(Verbs[T]):
    pass
