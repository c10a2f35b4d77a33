"""The web application: the review pages and the catalogue services."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ocrdb.api import Archive, Rows
from ocrdb.api.base import StrPath
from ocrdb.catalog.oai import Repository
from ocrdb.exceptions import ArchiveBusy, ArchiveError, OcrdbError
from ocrdb.review.exceptions import NotFound
from ocrdb.web import annif, browse, console, decisions, documents, export, oai, originals, reports, work
from ocrdb.web.access import Access, service_at
from ocrdb.web.guard import TOO_LARGE, Guard, sign_in_page, signed_in
from ocrdb.web.rendering import Field, own_address, page

WAIT_SECONDS = 4.0  # longer than an ingest holds the file for a batch
_HEADINGS = {404: "Not found", 503: "The archive is busy"}


def create_app(
    path: StrPath,
    access: Access | None = None,
    repository: Repository | None = None,
    wait: float = WAIT_SECONDS,
) -> FastAPI:
    app = FastAPI(openapi_url=None)  # FastAPI's own documentation pages load scripts from the network
    app.state.archive = Archive[Rows](path, wait=wait)
    app.state.access = access or Access()
    app.state.oai = repository or Repository()
    app.state.worker = work.Worker(path)
    app.add_middleware(Guard, access=app.state.access)
    app.mount("/static", StaticFiles(packages=[("ocrdb.web", "static")]))
    app.add_api_route("/sign-in", _sign_in, methods=["POST"])
    for module in (browse, documents, decisions, originals, reports, work, console, export, oai, annif):
        app.include_router(module.router)
    for kind in (OcrdbError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)
    return app


def _sign_in(request: Request, token: Field = "", back: Field = "/") -> Response:
    if request.app.state.access.is_token(token.strip()):
        return signed_in(request, own_address(back))
    return sign_in_page(request, back, wrong=True)


def _explain(request: Request, error: Exception) -> Response:
    status, message, headers = 400, str(error), {}
    match error:
        case HTTPException(status_code=413):
            status, message = 413, TOO_LARGE
        case HTTPException():
            status, message, headers = error.status_code, error.detail, dict(error.headers or {})
        case RequestValidationError():
            message = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
        case NotFound():
            status = 404
        case ArchiveBusy():
            status, headers = 503, {"Retry-After": "3"}
        case ArchiveError():
            status = 500
        case OcrdbError():
            pass
        case _:
            status, message = 500, "This is a fault in ocrdb. The server's terminal has the details."
    response: Response
    if service_at(request.scope["path"]):
        response = JSONResponse({"status": status, "detail": message}, status)
    else:
        heading = _HEADINGS.get(status, "That did not work")
        retries = status == 503 and request.method == "GET"
        response = page(request, "failure.html", status, heading=heading, message=message, retries=retries)
    response.headers.update(headers)
    return response
