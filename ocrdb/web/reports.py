"""The pages on a model's quality and on OCR errors."""

from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import Response

from ocrdb.review.errors import error_overview
from ocrdb.review.progress import progress_of
from ocrdb.review.quality import quality_report
from ocrdb.web.rendering import PageNo, TheArchive, page

router = APIRouter()


@router.get("/quality")
def quality(
    request: Request,
    archive: TheArchive,
    model: str | None = None,
    subject: str | None = None,
    order: Literal["examples", "subject", "precision", "recall", "f1"] = "examples",
    page_no: PageNo = 1,
) -> Response:
    with archive.file.read() as db:
        report = quality_report(db, model, subject, order, page_no)
        progress = progress_of(db, report.model["scheme"] if report.model else None)
    return page(request, "quality.html", report=report, progress=progress, order=order)


@router.get("/errors")
def errors(request: Request, archive: TheArchive, page_no: PageNo = 1) -> Response:
    with archive.file.read() as db:
        report = error_overview(db, page_no)
    return page(request, "errors.html", report=report)
