"""The command that serves the review page and the catalogue services."""

from importlib.util import find_spec
from typing import Any

import click

from ocrdb.exceptions import SetupError

_LIBRARIES = ("fastapi", "jinja2", "psutil", "python_multipart", "uvicorn")


@click.command()
@click.argument("archive", type=click.Path())
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 takes any free port."
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Any but loopback needs a token.",
)
@click.option(
    "--token",
    envvar="OCRDB_TOKEN",
    show_envvar=True,
    help="The token to ask for. Where one is needed and none is given, one is made and printed.",
)
@click.option(
    "--open",
    "open_services",
    type=click.Choice(["oai", "annif"], case_sensitive=False),
    multiple=True,
    help="A catalogue service that needs no token. Repeatable.",
)
@click.option(
    "--allow-host",
    "allow_hosts",
    metavar="NAME",
    multiple=True,
    help="A host name under which the server is reached, as through a proxy. Needs a token. Repeatable.",
)
@click.option("--admin-email", metavar="ADDRESS", help="OAI-PMH: whom harvesters can write to.")
@click.option("--base-url", metavar="URL", help="Where the scans are published, for the links in records.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="Records leave out guesses below this.  [default: 0.8]",
)
def serve(archive: str, **options: Any) -> None:
    """Browse, review and query the archive in a web browser."""
    if missing := [name for name in _LIBRARIES if not find_spec(name)]:
        raise SetupError(
            f"The server needs {', '.join(missing)}. Install them with: pip install 'ocrdb[serve]'"
        )
    from ocrdb.web.server import serve

    serve(archive, **options)
