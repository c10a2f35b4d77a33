"""What every method's training shares: the documents, the vocabulary and the model's row."""

from importlib import import_module

from ocrdb.archive.database import Database
from ocrdb.archive.selection import select_where
from ocrdb.classifiers.models import Model, insert_model
from ocrdb.classifiers.settings import MOST_SOLVED, Settings
from ocrdb.exceptions import OcrdbError

# Each module has fit(db, model, subjects), and is imported only when its method is used.
_MODULES = {"linear": "linear", "rocchio": "rocchio", "bayes": "bayes", "bernoulli": "bayes"}
_WEIGHTINGS = {"linear": "log", "rocchio": "log", "bayes": "count", "bernoulli": "presence"}
# The linear method holds its examples in memory, so it learns from no more than this.
LINEAR_BUDGET = {"documents": 200_000, "terms": 24_000_000}


def select_documents(db: Database, table: str, condition: str, where: str | None) -> int:
    """Make a table of the `labelled` documents that meet our condition and the user's. Gives their number."""
    db.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM labelled WHERE {condition}")
    if where:
        select_where(db, where)
        db.execute(f"DELETE FROM {table} WHERE doc_id NOT IN (FROM meeting_where)")
    return db.value(f"SELECT count(*) FROM {table}")


def select_training(db: Database, scheme: str, settings: Settings) -> None:
    """Make the table `training`, or say what is lacking."""
    db.step("train/labelled", scheme=scheme)
    if select_documents(db, "training", "NOT is_test", settings.where):
        return
    if not db.value("SELECT count(*) FROM labelled"):
        others = [name for (name,) in db.rows("SELECT DISTINCT scheme FROM labels ORDER BY ALL")]
        raise OcrdbError(
            f"No document has a label in scheme {scheme}. Training needs examples of at least two subjects: "
            + (f"choose --scheme from {', '.join(others)}." if others else "add them with `ocrdb label`.")
        )
    if db.value("SELECT bool_and(is_test) FROM labelled"):
        raise OcrdbError("Every labelled document is in the test split. Label some others to train on.")
    raise OcrdbError(f"No labelled document outside the test split meets --where {settings.where}.")


def fit_model(db: Database, model_id: int, name: str, scheme: str, settings: Settings) -> Model:
    """Learn a model from the documents in `training` and from nothing else, and store it."""
    bayesian = _MODULES[settings.method] == "bayes"
    if bayesian:  # its classes are exhaustive
        db.execute("DELETE FROM training WHERE doc_id NOT IN (SELECT doc_id FROM scheme_labels)")
    [(documents, with_labels, labels, subjects)] = db.step("train/examples").fetchall()
    if subjects < 2:
        only = db.value("SELECT coalesce(label, subject) FROM subjects SEMI JOIN examples USING (subject_id)")
        raise OcrdbError(
            f"The training documents have {f'only one subject, {only}' if only else 'no subject'}. "
            "Training needs examples of at least two: "
            "label some documents with another subject."
        )
    linear, single_label = settings.method == "linear", labels == with_labels == documents
    model = Model(
        settings=settings.for_documents(documents),
        model_id=model_id,
        model=name,
        scheme=scheme,
        documents=documents,
        single_label=single_label,
        weighting=_WEIGHTINGS[settings.method],
        stemmed=linear and _mostly_rare_subjects(db, labels),
        link="softmax" if bayesian or (linear and single_label) else "logistic",
        assign_best=single_label or (settings.method != "rocchio" and with_labels >= 0.98 * documents),
    )
    db.step("train/forget", model_id=model_id)
    insert_model(db, model)
    db.execute("INSERT INTO model_documents SELECT ?, doc_id FROM training ORDER BY doc_id", [model_id])
    if linear:
        db.step("train/thin_out", **LINEAR_BUDGET)
        db.step("train/examples").fetchall()
    _choose_words(db, model)
    db.step("classify/begin")
    import_module(f"ocrdb.classifiers.{_MODULES[settings.method]}").fit(db, model, subjects)
    return model


def _mostly_rare_subjects(db: Database, labels: int) -> bool:
    query = "SELECT sum(members) FROM (FROM subject_sizes ORDER BY members DESC LIMIT ?)"
    return db.value(query, [MOST_SOLVED]) < labels / 2


def _choose_words(db: Database, model: Model) -> None:
    """Make the table `vocabulary`."""
    settings = model.settings
    if settings.fold_errors:
        from ocrdb.misreadings.folding import learn_folds

        with db.arrow(learnt_folds=learn_folds(db, "SELECT doc_id FROM training")):
            db.execute(
                "INSERT INTO model_folds SELECT ?, term, likely_word FROM learnt_folds ORDER BY term",
                [model.model_id],
            )
    merged = settings.fold_errors or model.stemmed
    db.step("train/merged_words" if merged else "train/words", model_id=model.model_id, stemmed=model.stemmed)
    db.step("train/prune", drop_stopwords=settings.method == "rocchio", **settings.reductions)
    if settings.max_terms:
        db.step("train/information_gain", max_terms=settings.max_terms)
    if db.value("SELECT count(*) FROM vocabulary"):
        return
    if not db.value("SELECT count(*) FROM word_frequencies"):
        raise OcrdbError(
            "The training documents have no text. `ocrdb status` shows which pages were not read."
        )
    raise OcrdbError(
        f"No word of the {model.documents} training documents is left after pruning "
        f"(--min-df {settings.min_df}). Label more documents, or lower --min-df or --min-occurrences."
    )
