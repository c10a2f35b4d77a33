"""The hybrid vector-logistic classifier of Ittner, Lewis and Ahn (1995)."""

from ocrdb.archive.database import Database
from ocrdb.classifiers.linking import link_pairs, sample_size
from ocrdb.classifiers.models import Model
from ocrdb.classifiers.settings import LOWEST_THRESHOLD

BETA = 16.0
GAMMA = 4.0
OWN_FIT = 5  # examples that a subject needs for a calibration of its own


def provide_udf(db: Database) -> None:
    """Call this before a transaction's first query: it sees only the functions registered by then."""
    db.execute("SELECT 'fit_logistic'")


def fit(db: Database, model: Model, subjects: int) -> None:
    left_out = model.settings.calibration == "left-out"
    given = {"model_id": model.model_id, "documents": model.documents, "beta": BETA, "gamma": GAMMA}
    db.step("train/word_features", lrc=True, **given)
    db.step("train/rocchio_prototypes", **given)
    db.step("train/sample", size=sample_size(model.documents, subjects), skip=0)
    db.step("train/rocchio_similarities", left_out=int(left_out), **given)
    db.step("train/rocchio_calibration", own_fit=OWN_FIT if left_out else 1, **given)
    db.step("train/rocchio_thresholds", lowest=LOWEST_THRESHOLD, **given)
    if not left_out:
        db.step("train/rocchio_similarities", left_out=1, **given)
    link_pairs(db, model)
    db.step("train/store_scores", **given)
