"""connect() and the verbs."""

from typing import TYPE_CHECKING

from ocrdb.api.authors import AuthorVerbs
from ocrdb.api.base import Rows, StrPath, T
from ocrdb.api.catalog import CatalogVerbs
from ocrdb.api.evaluation import EvaluationVerbs
from ocrdb.api.ingest import IngestVerbs
from ocrdb.api.labels import LabelVerbs
from ocrdb.api.misreadings import MisreadingVerbs
from ocrdb.api.models import ModelVerbs
from ocrdb.api.retraining import RetrainingVerbs
from ocrdb.api.search import SearchVerbs
from ocrdb.api.upkeep import UpkeepVerbs

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Archive", "Rows", "connect"]


class Archive(
    IngestVerbs[T],
    LabelVerbs[T],
    ModelVerbs[T],
    EvaluationVerbs[T],
    SearchVerbs[T],
    MisreadingVerbs[T],
    AuthorVerbs[T],
    CatalogVerbs[T],
    RetrainingVerbs[T],
    UpkeepVerbs[T],
):
    """One archive and all that can be done with it. The file is held only while a verb needs it."""


def connect(path: StrPath, *, wait: float | None = None) -> "Archive[DataFrame]":
    """Open an archive, or name one that `ingest` will create. Rows come back as pandas DataFrames.

    `wait` is how many seconds a verb waits for another process to let go of the file; None has no limit.
    """
    return Archive(path, dataframes=True, wait=wait)
