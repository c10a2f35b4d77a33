"""Ways to score documents that a model has not seen. Each leaves `tested` and `scored` for the measures."""

from dataclasses import replace

from tqdm import tqdm

from ocrdb.archive.database import Database
from ocrdb.classifiers import bayes
from ocrdb.classifiers.linking import sample_size
from ocrdb.classifiers.models import Model
from ocrdb.classifiers.predictions import Rule, score_documents
from ocrdb.classifiers.training import fit_model, select_documents, select_training
from ocrdb.exceptions import OcrdbError, UsageError

DEFAULT_FOLDS = 5
MOST_RETRAININGS = 100
_TRIAL_ID = 0  # of the models of folds, which are never committed
_NOT_CHOSEN = "doc_id NOT IN (SELECT doc_id FROM queue_choices WHERE reason = 'chosen')"


def score_test_split(db: Database, model: Model, rule: Rule, where: str | None) -> bool:
    """Apply the stored model to the test split. False where that has no document to score."""
    db.step("train/labelled", scheme=model.scheme)
    unseen = f"""is_test AND {_NOT_CHOSEN}
        AND doc_id NOT IN (SELECT doc_id FROM model_documents WHERE model_id = {model.model_id})"""
    if not select_documents(db, "tested", unseen, None):
        return False
    if not select_documents(db, "tested", unseen, where):
        raise OcrdbError(f"No labelled document of the test split meets --where {where}.")
    score_documents(db, rule.applied_to(db, model), "tested")
    return True


def score_folds(db: Database, model: Model, rule: Rule, where: str | None, folds: int | None) -> int:
    """Train anew without each fold, and score it. Gives the number of folds."""
    documents = _select(db, model, where)
    if folds and folds > documents:
        raise UsageError(f"--folds {folds} is more than the {documents} training documents.")
    folds = folds or min(DEFAULT_FOLDS, documents)
    db.step("train/examples")
    db.step("train/folds", folds=folds)
    db.execute("CREATE OR REPLACE TEMP TABLE dealt AS FROM training JOIN folds USING (doc_id)")
    db.step("classify/begin")
    db.execute("CREATE OR REPLACE TEMP TABLE all_scored AS FROM scored")
    for fold in tqdm(range(folds), unit="fold", disable=None, leave=False):
        db.execute("CREATE OR REPLACE TEMP TABLE training AS FROM dealt WHERE fold <> ?", [fold])
        db.execute("ALTER TABLE training DROP fold")
        db.execute(
            """CREATE OR REPLACE TEMP TABLE held_out AS
            FROM dealt SEMI JOIN tested USING (doc_id) WHERE fold = ?""",
            [fold],
        )
        try:
            trial = rule.applied_to(db, _fit_trial(db, model))
        except OcrdbError as error:
            raise OcrdbError(
                f"Too few labelled documents for {folds} folds. Without one of them: {error}"
            ) from None
        score_documents(db, trial, "held_out")
        db.execute("INSERT INTO all_scored FROM scored")
    db.execute("CREATE OR REPLACE TEMP TABLE scored AS FROM all_scored")
    db.step("train/forget", model_id=_TRIAL_ID)
    return folds


def score_left_out(db: Database, model: Model, rule: Rule, where: str | None) -> None:
    """Score each document by a model of all the others."""
    settings = model.settings
    if settings.max_terms or settings.fold_errors:
        learnt = (
            "Information gain has seen each document's label"
            if settings.max_terms
            else ("The folded misreadings were learnt from every document")
        )
        raise UsageError(f"{learnt}, so leaving one out would flatter the model. Use --folds instead.")
    documents = _select(db, model, where)
    if settings.method not in ("bayes", "bernoulli"):
        if documents > MOST_RETRAININGS:
            raise UsageError(
                f"--leave-one-out would train the {settings.method} method {documents} times, and "
                f"{MOST_RETRAININGS} is the limit. Use --folds, or a bayes or bernoulli model."
            )
        score_folds(db, model, rule, where, documents)
        return
    if rule.precision:
        raise UsageError("--precision is learnt from every document's label. Use --folds with it.")
    trial = rule.applied_to(db, _fit_trial(db, model))
    size = sample_size(documents, db.value("SELECT count(*) FROM subject_sizes"))
    db.step("classify/begin")
    for skip in tqdm(range(0, documents, size), unit="batch", disable=None, leave=False):
        bayes.score_left_out(db, trial, size, skip)
    if trial.decided_by == "expected-f1":
        db.step("classify/expected_f1", model_id=_TRIAL_ID, apart=False)
    db.step("train/forget", model_id=_TRIAL_ID)


def _fit_trial(db: Database, model: Model) -> Model:
    return fit_model(db, _TRIAL_ID, "", model.scheme, replace(model.settings, where=None))


def _select(db: Database, model: Model, where: str | None) -> int:
    """Make `training`, and `tested` of those of them that may be scored. Gives the size of `training`."""
    select_training(db, model.scheme, model.settings)
    if not select_documents(
        db, "tested", f"doc_id IN (SELECT doc_id FROM training) AND {_NOT_CHOSEN}", where
    ):
        raise OcrdbError(
            f"No training document meets --where {where}."
            if where
            else "The review queue chose every labelled document, and scores on those would mislead. "
            "Go on labelling: every fifth document in the queue is a random one for testing."
        )
    return db.value("SELECT count(*) FROM training")
