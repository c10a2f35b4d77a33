"""What the review page shows."""

from ocrdb.api.base import T, Verbs


class BrowsingVerbs(Verbs[T]):
    pass
