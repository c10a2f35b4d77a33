"""The forms of a document's panel. Each stores its decision, and sends the browser back to a page."""

from typing import Annotated
from urllib.parse import urlencode, urlsplit

from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel

from ocrdb.readers.cells import items_in
from ocrdb.web.documents import Reviewer
from ocrdb.web.rendering import Field, Number, SearchText, TheArchive, own_address, page
from ocrdb.web.work import WhenIdle

router = APIRouter()


class Decision(BaseModel):
    accept: list[str] = []
    reject: list[str] = []
    no_subject: bool = False
    title: str | None = None
    authors: list[str] = []  # a list, since FastAPI takes a lone empty field for an absent one
    scheme: str = ""
    from_queue: bool = False
    back: str = ""


@router.post("/documents/{doc_id}/decisions", dependencies=[WhenIdle])
def decide(
    archive: TheArchive, doc_id: Number, form: Annotated[Decision, Form()], reviewer: Reviewer = ""
) -> Response:
    authors = [name for field in form.authors for name in items_in(field)] if form.authors else None
    archive.decide(doc_id, **form.model_dump(exclude={"authors", "back"}), authors=authors, reviewer=reviewer)
    return RedirectResponse(own_address(form.back or f"/documents/{doc_id}"), 303)


@router.post("/undo", dependencies=[WhenIdle])
def undo(archive: TheArchive, back: Field = "/", reviewer: Reviewer = "") -> Response:
    """Go to the document whose decision was undone, so that the reviewer sees what changed."""
    address = urlsplit(own_address(back))
    if action := archive.undo(reviewer=reviewer):
        path = f"/{'review' if address.path.startswith('/review') else 'documents'}/{action['doc_id']}"
        if path != address.path:
            kept = [part for part in address.query.split("&") if part.startswith("seen=")]
            address = address._replace(
                path=path, query="&".join([urlencode({"scheme": action["scheme"]}), *kept])
            )
    return RedirectResponse(address.geturl(), 303)


@router.get("/subjects")
def complete(request: Request, archive: TheArchive, text: SearchText = "", scheme: str = "") -> Response:
    subjects = archive.complete_subject(text, scheme=scheme or None, limit=8) if text.strip() else []
    return page(request, "completions.html", text=text.strip(), subjects=subjects)
