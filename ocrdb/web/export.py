"""Downloads of catalogue records, for the whole archive or for a list's documents."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import FileResponse, Response
from starlette.background import BackgroundTask

from ocrdb.catalog.formats import FORMATS, format_of
from ocrdb.review.listing import Filters, condition_for, select
from ocrdb.web.browse import TheFilters
from ocrdb.web.rendering import Field, TheArchive, page

router = APIRouter()


@router.get("/export")
def form(request: Request, archive: TheArchive, filters: TheFilters) -> Response:
    with archive.file.read() as db:
        total, _ = select(db, filters)
    context = {"is_filtered": filters != Filters(), "defaults": request.app.state.oai}
    return page(request, "export.html", formats=FORMATS, total=total, **context)


@router.post("/export")
def download(
    archive: TheArchive,
    filters: TheFilters,
    format: Field = "csv",
    min_confidence: Annotated[float, Form()] = 0.8,
    since: Annotated[str | None, Form()] = None,
    base_url: Annotated[str | None, Form()] = None,
) -> Response:
    kind = FORMATS[format_of(Path(), format)]
    with archive.file.read() as db:
        where = condition_for(db, filters)
    folder = tempfile.mkdtemp(prefix="ocrdb-export-")
    output = Path(folder, f"{archive.path.stem}{kind.extension}")
    try:
        archive.export(
            output, format, where=where, min_confidence=min_confidence, since=since, base_url=base_url
        )
    except BaseException:
        shutil.rmtree(folder)
        raise
    return FileResponse(
        output,
        filename=output.name,
        media_type=kind.media_type,
        background=BackgroundTask(shutil.rmtree, folder),
    )
