"""Naive Bayes as in Taghva and others: the multinomial and the multi-variate model."""

from ocrdb.archive.database import Database
from ocrdb.classifiers.linking import link_pairs, sample_size
from ocrdb.classifiers.models import Model

_STEPS = {"bayes": "train/multinomial", "bernoulli": "train/bernoulli"}


def fit(db: Database, model: Model, subjects: int) -> None:
    db.step("train/word_features", model_id=model.model_id, documents=model.documents, lrc=False)
    db.step("train/bayes_counts", weighting=model.weighting)
    db.step(_STEPS[model.settings.method], model_id=model.model_id)
    score_left_out(db, model, sample_size(model.documents, subjects))
    db.step("train/store_scores", model_id=model.model_id)


def score_left_out(db: Database, model: Model, size: int, skip: int = 0) -> None:
    """Add training documents to `scored`, each with its own counts subtracted. Follows `fit`."""
    db.step("train/sample", size=size, skip=skip)
    db.step("train/left_out_words", weighting=model.weighting, **model.settings.reductions)
    db.step(f"{_STEPS[model.settings.method]}_left_out")
    link_pairs(db, model)
