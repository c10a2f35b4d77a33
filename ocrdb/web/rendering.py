"""Templates, and what every page needs to render one."""

import re
from typing import Annotated, Any
from urllib.parse import quote, urlencode

import jinja2
from fastapi import Depends, Form, Path, Query, Request
from fastapi.responses import HTMLResponse

from ocrdb.api import Archive, Rows


def _archive(request: Request) -> Archive[Rows]:
    return request.app.state.archive


TheArchive = Annotated[Archive[Rows], Depends(_archive)]
Number = Annotated[int, Path(ge=0, lt=2**31)]  # of a document, page, word or file
PageNo = Annotated[int, Query(alias="page")]
Turns = Annotated[int, Query(ge=0, le=3)]
Field = Annotated[str, Form()]
SearchText = Annotated[str, Query(max_length=2000)]


def own_address(address: str) -> str:
    """The address if it is on this server, or else the first page: a form must not send people away."""
    return address if re.fullmatch(r"/(?![/\\])[!-~]*", address) else "/"


def local_address(request: Request, path: str | None = None, /, **changes: object) -> str:
    """The request's own address, or its query on another path. None drops a parameter."""
    parameters = {key: request.query_params.getlist(key) for key in request.query_params} | changes
    query = urlencode({key: value for key, value in parameters.items() if value is not None}, doseq=True)
    return own_address(quote(path or request.scope["path"]) + (f"?{query}" if query else ""))


def other_document(request: Request, path: str, /, **changes: object) -> str:
    """As `local_address`, without what holds for one document only."""
    return local_address(request, path, page=None, turns=None, **changes)


def _percent(share: float | None) -> str:
    return (
        "–"
        if share is None
        else ">99%"
        if 0.995 <= share < 1
        else "<1%"
        if 0 < share <= 0.005
        else f"{share:.0%}"
    )


def _counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("ocrdb.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "counted": _counted,
    "number": "{:,}".format,
    "percent": _percent,
    "accuracy": lambda share: f"{int(share * 100 + 1e-4)}%",  # rounded down, so that it agrees with its band
    "score": lambda value: "–" if value is None else f"{value:.3f}",
}


def compile_templates() -> None:
    """Do this before the first request, which would otherwise wait for it."""
    for name in _templates.list_templates():
        _templates.get_template(name)


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    html = _templates.get_template(template).render(
        request=request,
        archive_path=request.app.state.archive.path,
        address=lambda *path, **changes: local_address(request, *path, **changes),
        **context,
    )
    return HTMLResponse(html, status)
