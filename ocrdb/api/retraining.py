"""Training again after a review, with the scores before and after."""

import json
from dataclasses import dataclass
from typing import Any

from ocrdb.api.base import T
from ocrdb.api.reviewing import ReviewVerbs
from ocrdb.exceptions import OcrdbError
from ocrdb.review.progress import usual_scheme
from ocrdb.review.quality import latest_evaluation


@dataclass
class Retraining:
    """Each side is the model's row of `evaluations`, with micro_f1, macro_f1, precision and recall."""

    scheme: str
    documents: int
    subjects: int
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    problem: str | None  # why there is no score after


class RetrainingVerbs(ReviewVerbs[T]):
    def retrain(self, *, scheme: str | None = None) -> Retraining:
        """Train a scheme's model with the settings that it has, classify, and score it before and after."""
        with self.file.read() as db:
            scheme = scheme or usual_scheme(db)
            [(settings, decided_by, has_tests)] = db.step("review/training_state", scheme=scheme).fetchall()
        name, _, precision = (decided_by or "").partition(" ")
        rule: dict[str, Any] = {"precision": float(precision)} if precision else {"decide": name or None}
        # On a test split, both models meet the same documents. Folds would only score the new labels twice.
        before, _ = self._scores(scheme, rule, anew=bool(settings and has_tests))
        trained = self._archive.train(scheme=scheme, **json.loads(settings or "{}"))
        self._archive.classify(scheme=scheme, **rule)
        after, problem = self._scores(scheme, rule, anew=True)
        return Retraining(scheme, trained.documents, trained.subjects, before, after, problem)

    def _scores(
        self, scheme: str, rule: dict[str, Any], anew: bool
    ) -> tuple[dict[str, Any] | None, str | None]:
        try:
            if anew:
                self._archive.evaluate(scheme=scheme, **rule)
        except OcrdbError as error:  # too few labels to score is no reason to withhold the model
            return None, str(error)
        with self.file.read() as db:
            return latest_evaluation(db, scheme), None
