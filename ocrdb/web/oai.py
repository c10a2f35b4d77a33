"""OAI-PMH over HTTP."""

from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from ocrdb.catalog.oai import Repository
from ocrdb.exceptions import ArchiveError

LONGEST_REQUEST = 1 << 16
router = APIRouter(include_in_schema=False)


@router.api_route("/oai", methods=["GET", "POST"])
async def oai(request: Request) -> Response:
    state = request.app.state
    repository = getattr(state, "oai", None) or Repository()
    form = await request.body()
    if len(form) > LONGEST_REQUEST:
        return Response(
            f"The request is over the limit of {LONGEST_REQUEST:,} bytes.", 413, media_type="text/plain"
        )
    try:
        pairs = request.query_params.multi_items() + parse_qsl(
            form.decode(errors="replace"), keep_blank_values=True
        )
        url = str(request.url.replace(query=""))
        reply = await run_in_threadpool(repository.answer, state.archive.file, url, pairs)
    except ArchiveError:  # the protocol's way of asking a harvester to come back
        return Response("The archive cannot be read just now.", 503, {"Retry-After": "30"}, "text/plain")
    return Response(reply, media_type="text/xml")
