"""The figures behind the pages on quality and on OCR errors, and the console's schema."""

from dataclasses import dataclass, field

from ocrdb.archive.database import Database
from ocrdb.archive.definitions import definitions
from ocrdb.review.exceptions import NotFound
from ocrdb.review.records import Record, paging, records

_SUBJECTS_A_PAGE, _HEAVIEST_TERMS = 25, 15
_TERMS_A_PAGE, _CROPS, _CONFUSIONS, _WORST_PAGES = 15, 3, 20, 16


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


@dataclass
class ErrorOverview:
    totals: Record
    terms: list[Record]
    page_no: int
    pages: int
    confusions: list[Record]
    worst_pages: list[Record]


def quality_report(
    db: Database, model: str | None, subject: str | None, order: str, page_no: int
) -> QualityReport:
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
    return next(iter(records(db.step("review/evaluation", model=model))), None)


def error_overview(db: Database, page_no: int) -> ErrorOverview:
    [totals] = records(db.step("review/error_totals"))
    pages, page_no = paging(totals["error_terms"], _TERMS_A_PAGE, page_no)
    terms = records(db.step("review/error_terms", size=_TERMS_A_PAGE, skip=(page_no - 1) * _TERMS_A_PAGE))
    examples = _examples(db, [row["term"] for row in terms]) if terms else {}
    return ErrorOverview(
        totals,
        [row | {"examples": examples.get(row["term"], [])} for row in terms],
        page_no,
        pages,
        records(db.execute("FROM confusions ORDER BY occurrences DESC, meant, seen LIMIT ?", [_CONFUSIONS])),
        records(db.step("review/worst_pages", most=_WORST_PAGES)),
    )


def _examples(db: Database, terms: list[str]) -> dict[str, list[Record]]:
    doc_ids = [doc_id for (doc_id,) in db.step("review/error_documents", terms=terms, most=_CROPS).fetchall()]
    if not doc_ids:
        return {}
    return dict(db.step("review/error_examples", terms=terms, doc_ids=doc_ids, most=_CROPS).fetchall())


def schema_entries(db: Database) -> list[Record]:
    stored = dict(db.step("review/schema").fetchall())
    entries = [
        {
            "kind": entry.kind,
            "name": entry.name,
            "description": entry.description,
            "columns": stored.get(entry.name)
            or [{"name": name, "type": "", "description": text} for name, text in entry.columns.items()],
        }
        for entry in definitions()
    ]
    return sorted(entries, key=lambda entry: (entry["kind"] == "MACRO", entry["name"]))
