"""The figures behind the page on a model's quality."""

from dataclasses import dataclass, field

from ocrdb.archive.database import Database
from ocrdb.review.exceptions import NotFound
from ocrdb.review.records import Record, first_record, paging, records

_SUBJECTS_A_PAGE, _HEAVIEST_TERMS = 25, 15


@dataclass
class QualityReport:
    models: list[Record]
    model: Record | None = None
    evaluation: Record | None = None
    curve: list[Record] = field(default_factory=list)
    calibration: list[Record] = field(default_factory=list)
    subjects: list[Record] = field(default_factory=list)
    page_no: int = 1
    pages: int = 1
    chosen: Record | None = None  # the subject shown in detail
    terms: list[Record] = field(default_factory=list)


def quality_report(
    db: Database, model: str | None, subject: str | None, order: str, page_no: int
) -> QualityReport:
    """A model's latest evaluation, with a page of its subjects and one of them in detail."""
    models = records(
        db.execute("FROM models ORDER BY is_current DESC, model <> 'default', documents DESC, model")
    )
    report = QualityReport(models, next((row for row in models if model in (None, row["model"])), None))
    if not report.model:
        if model:
            raise NotFound(f"No model is named {model!r}.")
        return report
    name = report.model["model"]
    report.evaluation = latest_evaluation(db, name)
    if not report.evaluation:
        return report
    report.curve = records(db.execute("FROM precision_recall WHERE model = ? ORDER BY threshold", [name]))
    report.calibration = records(db.execute("FROM calibration_bins WHERE model = ? ORDER BY bin", [name]))
    total = db.value(
        "SELECT count(*) FROM evaluation_counts WHERE evaluation_id = ?", [report.evaluation["evaluation_id"]]
    )
    report.pages, report.page_no = paging(total, _SUBJECTS_A_PAGE, page_no)
    stretch = {"size": _SUBJECTS_A_PAGE, "skip": (report.page_no - 1) * _SUBJECTS_A_PAGE}
    report.subjects = records(db.step("review/subject_scores", model=name, order=order, **stretch))
    named = records(db.execute("FROM subject_scores WHERE subject = ?", [subject]))
    if chosen := next(iter(named + report.subjects), None):
        report.chosen = chosen
        report.terms = records(
            db.step("review/heaviest_terms", model=name, subject=chosen["subject"], most=_HEAVIEST_TERMS)
        )
    return report


def latest_evaluation(db: Database, model: str) -> Record | None:
    return first_record(db.step("review/evaluation", model=model))
