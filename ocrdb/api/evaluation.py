"""Verbs that measure classifiers."""

from ocrdb.api.base import T, Verbs


class EvaluationVerbs(Verbs[T]):
    pass
