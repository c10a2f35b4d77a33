"""The list of documents, with search and facets."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response

from ocrdb.review.listing import Filters
from ocrdb.web.rendering import PageNo, SearchText, TheArchive, page

router = APIRouter()


def _filters(
    q: SearchText = "", subject: str = "", author: str = "", folder: str = "", quality: str = ""
) -> Filters:
    return Filters(q.strip(), subject.strip(), author.strip(), folder.rstrip("/"), quality)


TheFilters = Annotated[Filters, Depends(_filters)]


@router.get("/")
def documents(request: Request, archive: TheArchive, filters: TheFilters, page_no: PageNo = 1) -> Response:
    return page(request, "browse.html", filters=filters, listing=archive.browse(filters, page_no))
