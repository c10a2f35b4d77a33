"""The SQL console. A query runs only on POST, so that a link from another site cannot start one."""

import io
from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import Response
from starlette.background import BackgroundTask

from ocrdb.cells import write_csv
from ocrdb.exceptions import ArchiveBusy, QueryError
from ocrdb.review.console import DOWNLOAD_LIMITS, Limits, prepare_process
from ocrdb.search.cookbook import recipes
from ocrdb.web.rendering import TheArchive, page

router = APIRouter()
_FIRST_QUERY = "SELECT * FROM catalog LIMIT 20"


def _console(
    request: Request, archive: TheArchive, query: str, status: int = 200, **shown: object
) -> Response:
    recipe = next((each for each in recipes() if each.sql.split() == query.split()), None)
    shown = {"recipe": recipe, "answer": None, "error": None, **shown}
    limits = {"limits": Limits(), "download_limits": DOWNLOAD_LIMITS}
    response = page(
        request,
        "console.html",
        status,
        query=query,
        schema=archive.schema(),
        recipes=recipes(),
        **limits,
        **shown,
    )
    response.background = BackgroundTask(prepare_process)
    return response


@router.get("/sql")
def console(request: Request, archive: TheArchive, recipe: int = 0, query: str = _FIRST_QUERY) -> Response:
    chosen = dict(enumerate(recipes(), 1)).get(recipe)
    return _console(request, archive, chosen.sql if chosen else query)


@router.post("/sql")
def run(request: Request, archive: TheArchive, query: Annotated[str, Form()] = "") -> Response:
    try:
        return _console(request, archive, query, answer=archive.guarded_sql(query, Limits()))
    except (QueryError, ArchiveBusy) as error:
        return _console(request, archive, query, 400 if isinstance(error, QueryError) else 503, error=error)


@router.post("/sql.csv")
def download(request: Request, archive: TheArchive, query: Annotated[str, Form()] = "") -> Response:
    try:
        answer = archive.guarded_sql(query, DOWNLOAD_LIMITS)
    except QueryError as error:
        return _console(request, archive, query, 400, error=error)
    if answer.truncated:  # a file that looks whole and is not would mislead
        advice = "Add a LIMIT, or use `ocrdb sql --csv`."
        message = f"The result has more than the limit of {DOWNLOAD_LIMITS.rows:,} rows. {advice}"
        return _console(request, archive, query, 400, error=message)
    text = io.StringIO()
    write_csv(text, answer.columns, answer.rows)
    headers = {"Content-Disposition": 'attachment; filename="query.csv"'}
    return Response(text.getvalue(), media_type="text/csv", headers=headers)
