"""Verbs that measure classifiers, and that choose what to label next."""

import logging
from dataclasses import dataclass, field
from typing import Generic

from ocrdb.api.base import T, Verbs
from ocrdb.exceptions import UsageError

log = logging.getLogger("ocrdb")


@dataclass(frozen=True)
class Evaluation(Generic[T]):
    model: str
    protocol: str
    documents: int
    micro_recall: float
    micro_precision: float
    micro_f1: float
    macro_recall: float
    macro_precision: float
    macro_f1: float
    micro_f_beta: float
    macro_f_beta: float
    accuracy: float
    f1_at_5: float
    ndcg: float
    calibration_error: float
    safe_probability: float | None  # from which 95% of the suggestions were right
    safe_share: float  # of the true labels, that those suggestions find
    thin_subjects: int
    subjects: T = field(repr=False)


class EvaluationVerbs(Verbs[T]):
    def evaluate(
        self,
        model: str | None = None,
        *,
        scheme: str | None = None,
        folds: int | None = None,
        leave_one_out: bool = False,
        where: str | None = None,
        beta: float = 1.0,
        precision: float | None = None,
        decide: str | None = None,
    ) -> Evaluation[T]:
        """Score a model on the test split, or else by cross-validation, and store the result."""
        from ocrdb.classifiers.models import find_model
        from ocrdb.classifiers.predictions import Rule
        from ocrdb.classifiers.rocchio import provide_udf
        from ocrdb.evaluation import protocols

        if folds is not None and leave_one_out:
            raise UsageError("Give --folds or --leave-one-out, not both.")
        if folds is not None and folds < 2:
            raise UsageError(f"--folds must be 2 or more, not {folds}.")
        if not 0 <= beta < float("inf"):
            raise UsageError(f"--beta must be 0 or more, not {beta}.")
        rule = Rule(decide, precision)
        with self.file.write() as db:
            provide_udf(db)
            found = find_model(db, model, scheme)
            if leave_one_out:
                protocols.score_left_out(db, found, rule, where)
                protocol = "leave-one-out"
            elif not folds and protocols.score_test_split(db, found, rule, where):
                protocol = "test split"
            else:
                protocol = f"{protocols.score_folds(db, found, rule, where, folds)} folds"
            evaluation_id = db.value("SELECT coalesce(max(evaluation_id), 0) + 1 FROM evaluations")
            db.step(
                "evaluate/store",
                evaluation_id=evaluation_id,
                model=found.model,
                model_id=found.model_id,
                protocol=protocol,
                decided_by=rule.name_for(found),
                condition=where,
                beta=float(beta),
            )
            [figures] = db.step("evaluate/summary", evaluation_id=evaluation_id).fetchall()
            [(thin, total)] = db.rows(
                "SELECT count_if(thin), count(*) FROM contingency WHERE model = ?", [found.model]
            )
            subjects = self._fetch(db.step("evaluate/subjects", model=found.model))
        if thin:
            log.warning(
                "%d of %d subjects have under 5 training or test documents: their scores say little.",
                thin,
                total,
            )
        return Evaluation(*figures, thin, subjects)  # type: ignore[call-arg]

    def review_queue(self, limit: int = 20, scheme: str | None = None, *, mark: bool = True) -> T:
        """The next documents to label. Unless `mark` is false they are marked as by `mark_reviewed`."""
        from ocrdb.classifiers.models import choose_scheme

        if limit < 1:
            raise UsageError(f"--limit must be 1 or more, not {limit}.")
        with self.file.write() if mark else self.file.read() as db:
            rows = db.rows("FROM review_queue(scheme := ?, size := ?)", [scheme or choose_scheme(db), limit])
            if mark:
                db.step("queue/mark", doc_ids=[row[0] for row in rows])
        return self._table(["doc_id", "name", "reason", "doubt", "place"], rows)

    def mark_reviewed(self, document: str | int) -> None:
        """Note that a document came from the queue. A random one is for testing; others are not scored."""
        from ocrdb.subjects.matching import find_document

        with self.file.write() as db:
            db.step("queue/mark", doc_ids=[find_document(db, document)])

    def unmark_reviewed(self, document: str | int) -> None:
        """Undo `mark_reviewed`, once no review decision on the document remains."""
        from ocrdb.subjects.matching import find_document

        with self.file.write() as db:
            db.step("queue/unmark", doc_id=find_document(db, document))
