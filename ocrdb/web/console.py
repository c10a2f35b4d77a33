"""The SQL console. A query runs only on POST, so that a link from another site cannot start one."""

import io

from fastapi import APIRouter, Request
from fastapi.responses import Response
from starlette.background import BackgroundTask

from ocrdb.cells import write_csv
from ocrdb.exceptions import ArchiveBusy, OcrdbError, QueryError
from ocrdb.review.console import DOWNLOAD_LIMITS, Answer, Limits, prepare_process, run_query
from ocrdb.review.schema import schema_groups
from ocrdb.search.cookbook import recipes
from ocrdb.web.rendering import Field, TheArchive, page

router = APIRouter()
_FIRST_QUERY = (
    "SELECT doc_id, name, title, authors, confirmed_subjects, suggested_subjects\nFROM catalog\nLIMIT 20"
)


def _console(
    request: Request,
    archive: TheArchive,
    query: str,
    answer: Answer | None = None,
    error: OcrdbError | None = None,
) -> Response:
    with archive.file.read() as db:
        schema = schema_groups(db)
    response = page(
        request,
        "console.html",
        503 if isinstance(error, ArchiveBusy) else 400 if error else 200,
        query=query,
        answer=answer,
        error=error,
        schema=schema,
        recipes=recipes(),
        recipe=next((each for each in recipes() if each.sql.split() == query.split()), None),
        limits=Limits(),
        download_limits=DOWNLOAD_LIMITS,
    )
    response.background = BackgroundTask(prepare_process)
    return response


@router.get("/sql")
def console(request: Request, archive: TheArchive, recipe: int = 0, query: str = _FIRST_QUERY) -> Response:
    chosen = dict(enumerate(recipes(), 1)).get(recipe)
    return _console(request, archive, chosen.sql if chosen else query)


@router.post("/sql")
def run(request: Request, archive: TheArchive, query: Field = "") -> Response:
    try:
        answer = run_query(archive.path, query, Limits())
    except (QueryError, ArchiveBusy) as error:
        return _console(request, archive, query, error=error)
    return _console(request, archive, query, answer)


@router.post("/sql.csv")
def download(request: Request, archive: TheArchive, query: Field = "") -> Response:
    try:
        answer = run_query(archive.path, query, DOWNLOAD_LIMITS)
        if answer.truncated:  # a file that looks whole and is not would mislead
            advice = "Add a LIMIT, or use `ocrdb sql --csv`."
            raise QueryError(f"The result has more than the limit of {DOWNLOAD_LIMITS.rows:,} rows. {advice}")
    except (QueryError, ArchiveBusy) as error:
        return _console(request, archive, query, error=error)
    text = io.StringIO()
    write_csv(text, answer.columns, answer.rows)
    headers = {"Content-Disposition": 'attachment; filename="query.csv"'}
    return Response(text.getvalue(), media_type="text/csv", headers=headers)
