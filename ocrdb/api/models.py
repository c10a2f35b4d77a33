"""Verbs that train and apply classifiers."""

import logging
from dataclasses import dataclass

from ocrdb.api.base import T, Verbs
from ocrdb.exceptions import OcrdbError, UsageError

log = logging.getLogger("ocrdb")


@dataclass(frozen=True)
class TrainReport:
    model: str
    scheme: str
    method: str
    documents: int
    subjects: int  # that have examples
    terms: int
    single_label: bool


@dataclass(frozen=True)
class ClassifyReport:
    models: list[str]
    documents: int  # scored in this run
    assigned: int  # of those, the ones that were given a subject
    changed: int  # the ones whose exported subjects changed


class ModelVerbs(Verbs[T]):
    def train(
        self,
        model: str | None = None,
        *,
        scheme: str | None = None,
        method: str = "linear",
        where: str | None = None,
        min_df: int | None = None,
        min_occurrences: int | None = None,
        max_terms: int | None = None,
        fold_errors: bool = False,
        calibration: str = "left-out",
        decide: str = "threshold",
    ) -> TrainReport:
        """Learn from the labelled documents outside the test split. Unnamed, it is the scheme's own model."""
        from ocrdb.classifiers.models import choose_scheme, model_id_for
        from ocrdb.classifiers.rocchio import provide_udf
        from ocrdb.classifiers.settings import Settings
        from ocrdb.classifiers.training import fit_model, select_training

        settings = Settings(
            method, where, min_df, min_occurrences, max_terms, fold_errors, calibration, decide
        )
        with self.file.write() as db:
            if method == "rocchio":
                provide_udf(db)
            if scheme is None:
                scheme = choose_scheme(db, model)
                if scheme != "default":
                    log.info("Training on scheme %s. Choose another with --scheme.", scheme)
            name = scheme if model is None else model
            model_id = model_id_for(db, name, scheme)
            select_training(db, scheme, settings)
            fitted = fit_model(db, model_id, name, scheme, settings)
            subjects = db.value("SELECT count(*) FROM subject_sizes")
            terms = db.value("SELECT count(*) FROM document_frequencies WHERE model = ?", [name])
        return TrainReport(name, scheme, method, fitted.documents, subjects, terms, fitted.single_label)

    def classify(
        self,
        model: str | None = None,
        *,
        scheme: str | None = None,
        precision: float | None = None,
        decide: str | None = None,
    ) -> ClassifyReport:
        """Store predictions for every document that lacks them, by each scheme's own model or a named one."""
        from ocrdb.classifiers.models import find_models
        from ocrdb.classifiers.predictions import Rule, classify

        rule = Rule(decide, precision)
        with self.file.write() as db:
            models = find_models(db, model, scheme)
            counts = [classify(db, found, rule) for found in models]
        return ClassifyReport([found.model for found in models], *map(sum, zip(*counts, strict=True)))

    def classify_text(self, text: str, model: str | None = None) -> T:
        """The best subjects for a text that need not be in the archive."""
        from ocrdb.classifiers.models import find_models

        with self.file.read() as db:
            find_models(db, model)
            return self._fetch(db.execute("FROM classify_text(?, model := ?)", [text, model]))

    def explain(
        self, document: str | int, subject: str | None = None, *, model: str | None = None, top: int = 10
    ) -> T:
        """The largest parts of a document's score for a subject, or for each subject that it is assigned."""
        from ocrdb.classifiers.models import find_models
        from ocrdb.subjects.matching import find_document

        if top < 1:
            raise UsageError(f"--top must be 1 or more, not {top}.")
        with self.file.read() as db:
            find_models(db, model)
            doc_id = find_document(db, document)
            subjects = db.step("classify/to_explain", doc_id=doc_id, subject=subject, model=model).fetchall()
            if not subjects:
                raise OcrdbError(f"The model knows no subject {subject!r}.")
            rows = [
                (*about, *part)
                for about in subjects
                for part in db.step(
                    "classify/explain", doc_id=doc_id, subject=about[0], model=model, top=top
                ).fetchall()
            ]
        return self._table(["subject", "label", "probability", "part", "term", "contribution"], rows)

    def models(self) -> T:
        """Every model, with the figures of its latest evaluation."""
        with self.file.read() as db:
            return self._fetch(db.step("evaluate/models"))

    def drop_model(self, model: str) -> None:
        """Delete a model with its predictions and evaluations."""
        from ocrdb.classifiers.models import find_model
        from ocrdb.classifiers.predictions import drop_model

        if not model:
            raise UsageError("Name the model to drop.")
        with self.file.write() as db:
            drop_model(db, find_model(db, model))
