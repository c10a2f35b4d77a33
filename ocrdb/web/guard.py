"""Checks every request before any page sees it, and tells the browser what a response may do."""

from urllib.parse import urlsplit

from fastapi import Request
from fastapi.responses import PlainTextResponse, RedirectResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ocrdb.web.access import Access
from ocrdb.web.rendering import local_address, page

MAX_REQUEST_BYTES = 20 * 2**20
TOO_LARGE = f"The request is larger than the limit of {MAX_REQUEST_BYTES // 2**20} MB."
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app = RequestBodyLimitMiddleware(app, MAX_REQUEST_BYTES)  # counts a body of unstated length
        self.access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        answer = self._refusal(request) or self._token_demand(request) or self.app
        return await answer(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        if not self.access.knows_host(_host_name(request)):
            return PlainTextResponse("Unknown host name. `ocrdb serve --allow-host NAME` adds one.", 400)
        if _is_from_another_site(request):
            return PlainTextResponse("Requests from other web sites are refused.", 403)
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > MAX_REQUEST_BYTES:
            return PlainTextResponse(TOO_LARGE, 413)
        return None

    def _token_demand(self, request: Request) -> Response | None:
        if not self.access.needs_token(request.scope["path"]):
            return None
        address = local_address(request, token=None)
        if request.method == "GET" and self.access.is_token(request.query_params.get("token", "")):
            return signed_in(request, address)
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self.access.is_token(bearer):
            return None
        if self.access.is_session(request.cookies.get(_cookie_name(request), "")):
            return None
        return sign_in_page(request, address if request.method == "GET" else "/")


def sign_in_page(request: Request, back: str, wrong: bool = False) -> Response:
    response = page(request, "sign_in.html", status=401, back=back, wrong=wrong)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def signed_in(request: Request, address: str) -> Response:
    response = RedirectResponse(address, 303)
    session, secure = request.app.state.access.session, request.scope["scheme"] == "https"
    response.set_cookie(_cookie_name(request), session, httponly=True, samesite="lax", secure=secure)
    return response


def _cookie_name(request: Request) -> str:
    """Two archives served from one machine each keep their own cookie."""
    return f"ocrdb-{(request.scope.get('server') or ('', 0))[1]}"


def _host_name(request: Request) -> str:
    host = request.headers.get("host", "")
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == host and "@" not in host else ""


def _is_from_another_site(request: Request) -> bool:
    """A link from elsewhere may open a page, since no GET changes anything. Nothing else may cross."""
    headers = request.headers
    if "origin" in headers and headers["origin"].partition("://")[2].lower() != headers["host"].lower():
        return True
    follows_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and not follows_link
