"""The list of documents, with search and facets."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import RedirectResponse, Response

from ocrdb.review.listing import Filters, list_documents, neighbour
from ocrdb.web.rendering import Number, PageNo, SearchText, TheArchive, local_address, page

router = APIRouter()


def _filters(
    q: SearchText = "", subject: str = "", author: str = "", folder: str = "", quality: str = ""
) -> Filters:
    return Filters(q.strip(), subject.strip(), author.strip(), folder.rstrip("/"), quality)


TheFilters = Annotated[Filters, Depends(_filters)]


@router.get("/")
def documents(request: Request, archive: TheArchive, filters: TheFilters, page_no: PageNo = 1) -> Response:
    with archive.file.read() as db:
        listing = list_documents(db, filters, page_no)
    return page(request, "browse.html", filters=filters, listing=listing)


@router.get("/list/{doc_id}/{way}")
def step(
    request: Request,
    archive: TheArchive,
    filters: TheFilters,
    doc_id: Number,
    way: Literal["previous", "back", "next"],
) -> Response:
    """Go to a document's neighbour in the list, or else to its own place there."""
    with archive.file.read() as db:
        found, page_no = neighbour(db, filters, doc_id, {"previous": -1, "back": 0, "next": 1}[way])
    if found is not None:
        return RedirectResponse(local_address(request, f"/documents/{found}"), 303)
    listing = local_address(request, "/", page=page_no if page_no > 1 else None, view=None, scheme=None)
    return RedirectResponse(f"{listing}#document-{doc_id}", 303)
