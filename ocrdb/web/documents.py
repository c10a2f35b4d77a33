"""One document, opened from a list or dealt by the review queue."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Cookie, Query, Request
from fastapi.responses import RedirectResponse, Response

from ocrdb.review.leaves import MOST_CHARACTERS, PAGES_AT_ONCE, open_document
from ocrdb.review.progress import progress_of
from ocrdb.web.rendering import Number, SearchText, TheArchive, Turns, local_address, other_document, page

router = APIRouter()

# Each browser undoes only its own decisions.
Reviewer = Annotated[str, Cookie(alias="ocrdb-reviewer", max_length=64)]
# The documents that this sitting has been through, so that a skipped one stays skipped and Previous works.
Trail = Annotated[str, Query(pattern=r"^([0-9]{1,9}(-[0-9]{1,9}){0,199})?$")]
_TRAIL_LENGTH = 100
_YEAR_SECONDS = 365 * 24 * 3600


def _doc_ids(trail: str) -> list[int]:
    return [int(doc_id) for doc_id in trail.split("-") if doc_id]


def _trail(doc_ids: list[int]) -> str | None:
    return "-".join(map(str, doc_ids[-_TRAIL_LENGTH:])) or None


@router.get("/review")
def queue(
    request: Request, archive: TheArchive, scheme: str = "", seen: Trail = "", reviewer: Reviewer = ""
) -> Response:
    doc_id = archive.next_to_review(scheme=scheme, passed=_doc_ids(seen))
    if doc_id is not None:
        return RedirectResponse(local_address(request, f"/review/{doc_id}"), 303)
    with archive.file.read() as db:
        progress, last_action = progress_of(db, scheme), archive.last_action(reviewer=reviewer)
    return page(request, "queue_end.html", progress=progress, last_action=last_action)


@router.get("/documents/{doc_id}")
@router.get("/review/{doc_id}")
def document(
    request: Request,
    archive: TheArchive,
    doc_id: Number,
    scheme: str = "",
    q: SearchText = "",
    page_no: Annotated[int | None, Query(alias="page")] = None,
    view: str = "image",
    turns: Turns = 0,
    seen: Trail = "",
    reviewer: Reviewer = "",
) -> Response:
    in_queue = request.scope["path"].startswith("/review")
    with archive.file.read() as db:
        document, spread = open_document(db, doc_id, scheme, q.strip(), page_no, turns)
        progress = progress_of(db, document.scheme) if in_queue else None
        last_action = archive.last_action(reviewer=reviewer)
    response = page(
        request,
        "document.html",
        document=document,
        spread=spread,
        queue=progress,
        links=_queue_links(request, doc_id, seen) if in_queue else _list_links(request, doc_id),
        as_text=view == "text",
        turns=turns,
        last_action=last_action,
        pages_at_once=PAGES_AT_ONCE,
        most_characters=MOST_CHARACTERS,
    )
    if not reviewer:
        response.set_cookie("ocrdb-reviewer", secrets.token_hex(8), _YEAR_SECONDS, httponly=True)
    return response


def _queue_links(request: Request, doc_id: int, seen: str) -> dict[str, str]:
    earlier = [each for each in _doc_ids(seen) if each != doc_id]
    links = {"next": other_document(request, "/review", seen=_trail([*earlier, doc_id]))}
    if earlier:
        links["previous"] = other_document(request, f"/review/{earlier[-1]}", seen=_trail(earlier[:-1]))
    return links


def _list_links(request: Request, doc_id: int) -> dict[str, str]:
    return {way: other_document(request, f"/list/{doc_id}/{way}") for way in ("previous", "back", "next")}
