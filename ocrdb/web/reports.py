"""The pages on a model's quality and on OCR errors."""

from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import Response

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
    report = archive.quality_report(model=model, subject=subject, order=order, page_no=page_no)
    progress = archive.review_progress(scheme=report.model["scheme"] if report.model else None)
    return page(request, "quality.html", report=report, progress=progress, order=order)


@router.get("/errors")
def errors(request: Request, archive: TheArchive, page_no: PageNo = 1) -> Response:
    return page(request, "errors.html", report=archive.error_overview(page_no))
