"""Applying a model to the archive's documents."""

from dataclasses import dataclass, replace

from ocrdb.archive.database import Database
from ocrdb.classifiers.models import Model
from ocrdb.classifiers.settings import DECISIONS, check_choice
from ocrdb.exceptions import OcrdbError, UsageError

EXPORTED_PROBABILITY = 0.8  # the default of export --min-confidence
_ALL_PAIRS = 20_000_000


@dataclass(frozen=True)
class Rule:
    """How subjects are assigned. With neither field, as the model was trained to."""

    decide: str | None = None
    precision: float | None = None

    def __post_init__(self) -> None:
        if self.decide:
            check_choice("--decide", self.decide, DECISIONS)
        if self.precision is not None and not 0 < self.precision <= 1:
            raise UsageError(f"--precision must be above 0 and at most 1, not {self.precision}.")
        if self.decide and self.precision:
            raise UsageError("Give --decide or --precision, not both.")

    def name_for(self, model: Model) -> str:
        return f"precision {self.precision}" if self.precision else self.decide or model.settings.decide

    def applied_to(self, db: Database, model: Model) -> Model:
        """The model with `decided_by` and `cutoff` set by this rule."""
        if not self.precision:
            return replace(model, decided_by=self.name_for(model), cutoff=None)
        [(cutoff,)] = db.step(
            "classify/cutoff",
            model_id=model.model_id,
            single_label=model.single_label,
            precision=self.precision,
        ).fetchall()
        if cutoff is None:
            raise OcrdbError(
                f"Model {model.model} reaches precision {self.precision} at no probability, on its held-out "
                "training documents. Ask for less, or label more documents."
            )
        return replace(model, decided_by=self.name_for(model), cutoff=cutoff)


def score_documents(db: Database, model: Model, relation: str) -> None:
    """Make the table `scored` for the documents in a relation with doc_id and length."""
    from ocrdb.classifiers.scoring import Scorer

    db.step("classify/begin")
    if model.decided_by != "expected-f1":
        Scorer(db, model).score(relation)
        return
    # The batch rule sums every probability; beyond what memory holds, the tiny ones are left out.
    pairs = db.value(f"SELECT count(*) FROM {relation}") * db.value(
        "SELECT count(*) FROM model_subjects WHERE model_id = ?", [model.model_id]
    )
    Scorer(db, model).score(relation, floor=0 if pairs <= _ALL_PAIRS else 0.005)
    db.step("classify/expected_f1", model_id=model.model_id, apart=True)


def classify(db: Database, stored: Model, rule: Rule) -> tuple[int, int, int]:
    """Score what is new. Counts the documents scored, given a subject, and changed for export."""
    model = rule.applied_to(db, stored)
    db.step("classify/stale", model_id=model.model_id, all=model.decided_by != stored.decided_by)
    if model.decided_by == "expected-f1" and db.value("SELECT count(*) FROM to_score"):
        db.step("classify/stale", model_id=model.model_id, all=True)
    documents = db.value("SELECT count(*) FROM to_score")
    if not documents:
        return 0, 0, 0
    score_documents(db, model, "to_score")
    changed = _note_changes(db, model)
    db.step("classify/store", model_id=model.model_id)
    db.execute(
        "UPDATE models SET decided_by = ?, cutoff = ? WHERE model_id = ?",
        [model.decided_by, model.cutoff, model.model_id],
    )
    return documents, db.value("SELECT count(DISTINCT doc_id) FROM scored WHERE assigned"), changed


def drop_model(db: Database, model: Model) -> None:
    db.step("classify/stale", model_id=model.model_id, all=True)
    db.step("classify/begin")
    _note_changes(db, model)
    db.step("classify/drop", model_id=model.model_id, model=model.model)
    db.step("train/forget", model_id=model.model_id)


def _note_changes(db: Database, model: Model) -> int:
    if not model.is_current:
        return 0
    db.step("classify/changes", model_id=model.model_id, exported=EXPORTED_PROBABILITY)
    db.touch("SELECT doc_id FROM changed")
    return db.value("SELECT count(*) FROM changed")
