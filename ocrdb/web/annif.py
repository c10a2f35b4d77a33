"""Annif's REST API over HTTP."""

import json
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from ocrdb.catalog import annif
from ocrdb.exceptions import ArchiveError

router = APIRouter(prefix="/v1", include_in_schema=False)


def _route(method: str, path: str) -> Callable[[Callable[[Request], Awaitable[Any]]], None]:
    """Register a handler whose value is sent as JSON, and whose failures as Annif's problem replies."""

    def register(handler: Callable[[Request], Awaitable[Any]]) -> None:
        @wraps(handler)
        async def reply(request: Request) -> Response:
            try:
                return Response(json.dumps(await handler(request)), media_type="application/json")
            except annif.Problem as error:
                problem = error
            except ArchiveError:
                problem = annif.Problem(503, "Service Unavailable", "The archive cannot be read just now.")
            return Response(json.dumps(problem.body), problem.status, media_type="application/problem+json")

        router.add_api_route(path, reply, methods=method.split(), response_model=None)

    return register


async def _ask(request: Request, answer: Callable[..., Any], *arguments: Any) -> Any:
    return await run_in_threadpool(
        answer, request.app.state.archive.file, *request.path_params.values(), *arguments
    )


@_route("GET", "/")
async def info(request: Request) -> Any:
    return annif.api_info()


@_route("GET", "/projects")
async def projects(request: Request) -> Any:
    return {"projects": await _ask(request, annif.list_projects)}


@_route("GET", "/projects/{project_id}")
async def project(request: Request) -> Any:
    return await _ask(request, annif.show_project)


@_route("POST", "/projects/{project_id}/suggest")
async def suggest(request: Request) -> Any:
    if not request.headers.get("content-type", "").lower().startswith("application/x-www-form-urlencoded"):
        raise annif.bad_request("'text' is a required property, sent as application/x-www-form-urlencoded")
    body = await request.body()
    return await _ask(
        request, annif.suggest, dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
    )


@_route("POST", "/projects/{project_id}/suggest-batch")
async def suggest_batch(request: Request) -> Any:
    try:
        body = json.loads(await request.body())
    except (ValueError, RecursionError):
        raise annif.bad_request("The request body is not valid JSON") from None
    return await _ask(request, annif.suggest_batch, body, request.query_params)


@_route("POST", "/projects/{project_id}/learn")
async def learn(request: Request) -> Any:
    await _ask(request, annif.show_project)
    raise annif.Problem(403, "Forbidden", "Learning is not enabled: label documents and train again")


@_route("GET POST", "/{rest:path}")
async def unknown(request: Request) -> Any:
    raise annif.Problem(404, "Not Found", f"There is no {request.method} {request.url.path}")
