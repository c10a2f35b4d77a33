"""The list of documents, with search and facets."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from ocrdb.review.listing import Filters
from ocrdb.web.rendering import SearchText, TheArchive, page

router = APIRouter()


@router.get("/")
def documents(
    request: Request,
    archive: TheArchive,
    q: SearchText = "",
    subject: str = "",
    author: str = "",
    folder: str = "",
    quality: str = "",
    page_no: Annotated[int, Query(alias="page")] = 1,
) -> Response:
    filters = Filters(q.strip(), subject.strip(), author.strip(), folder.rstrip("/"), quality)
    return page(request, "browse.html", filters=filters, listing=archive.browse(filters, page_no))
