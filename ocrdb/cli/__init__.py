"""The command line: a thin layer over the API."""

import io
import logging
import os
import sys
from importlib import import_module
from typing import Any

import click

from ocrdb import __version__
from ocrdb.cli.output import printable
from ocrdb.exceptions import OcrdbError, UsageError

# Every click command in these modules is offered, in this order.
_MODULES = (
    "demo",
    "ingest",
    "labels",
    "models",
    "evaluation",
    "search",
    "misreadings",
    "authors",
    "catalog",
    "serve",
    "upkeep",
)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = printable(record.getMessage(), keep="\n\t")
        if progress := sys.modules.get("tqdm"):  # a plain write would tear a progress bar
            progress.tqdm.write(message, file=sys.stderr)
        else:
            click.echo(message, err=True)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UsageError as error:
            raise click.UsageError(printable(str(error), keep="\n\t")) from None
        except BrokenPipeError:
            raise
        except (OcrdbError, OSError) as error:
            raise click.ClickException(printable(str(error), keep="\n\t")) from None


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(__version__, prog_name="ocrdb")
def main() -> None:
    """Index, classify and catalogue scanned documents in one DuckDB file."""
    # The sparse work here gains nothing from BLAS threads, and starting them slows every command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):  # JSON and CSV are UTF-8 in any locale
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("ocrdb")
    log.handlers = [_Messages()]
    log.setLevel(logging.INFO)
    log.propagate = False


for _name in _MODULES:
    for _value in vars(import_module(f"ocrdb.cli.{_name}")).values():
        if isinstance(_value, click.Command):
            main.add_command(_value)
