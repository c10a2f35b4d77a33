"""Runs the application until Ctrl-C."""

import logging
import socket
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

import uvicorn

from ocrdb.api import Archive, Rows
from ocrdb.api.base import StrPath
from ocrdb.catalog.oai import Repository
from ocrdb.exceptions import ArchiveBusy, OcrdbError
from ocrdb.review.listing import Filters, list_documents
from ocrdb.web.access import Access, is_loopback
from ocrdb.web.app import create_app
from ocrdb.web.rendering import compile_templates

log = logging.getLogger("ocrdb")


def serve(
    path: StrPath,
    *,
    host: str = "127.0.0.1",
    port: int = 8765,
    token: str | None = None,
    open_services: Iterable[str] = (),
    allow_hosts: Iterable[str] = (),
    **repository: Any,
) -> None:
    """`repository` takes the fields of ocrdb.catalog.oai.Repository; one that is None keeps its default."""
    access = Access.for_binding(host, token, open_services, allow_hosts)
    app = create_app(
        path, access, Repository(**{name: value for name, value in repository.items() if value is not None})
    )
    _warm_up(app.state.archive)
    compile_templates()
    with _listen(host, port) as listener:
        name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        # A token that the user chose is theirs to keep out of logs.
        query = f"?{urlencode({'token': access.token})}" if access.token and not token else ""
        log.info(
            "Serving %s at http://%s:%d/%s (Ctrl-C stops it)", path, name, listener.getsockname()[1], query
        )
        if not is_loopback(host):
            log.warning(
                "Other machines can connect, with the token. Plain HTTP hides nothing from the network."
            )
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _warm_up(archive: Archive[Rows]) -> None:
    """Report a wrong path now, and spare the first visitor the imports and the grouping of authors."""
    with suppress(ArchiveBusy), archive.file.read() as db:
        list_documents(db, Filters(), 1)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise OcrdbError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host."
        ) from None
