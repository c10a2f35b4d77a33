"""The argument and options that every command shares."""

import functools
import logging
from collections.abc import Callable
from typing import Any

import click

from ocrdb.cli.output import Output


def format_options() -> list[click.Parameter]:
    return [
        click.Option(["--json", "as_json"], is_flag=True, help="Print the result as JSON."),
        click.Option(["--csv", "as_csv"], is_flag=True, help="Print the result as CSV."),
    ]


def output_for(as_json: bool, as_csv: bool) -> Output:
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    return Output("json" if as_json else "csv" if as_csv else "text")


def archive_command(name: str | None = None) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command of `function(archive, output, ...)`, with ARCHIVE, --json, --csv and --show-sql."""

    def decorate(function: Callable[..., None]) -> click.Command:
        @functools.wraps(function)
        def run(archive: str, as_json: bool, as_csv: bool, show_sql: bool, **options: Any) -> None:
            from ocrdb.api import Archive, Rows

            logging.getLogger("ocrdb.sql").setLevel(logging.DEBUG if show_sql else logging.INFO)
            with Archive[Rows](archive) as opened:
                function(opened, output_for(as_json, as_csv), **options)

        command = click.command(name)(run)
        command.params = [
            click.Argument(["archive"], type=click.Path()),
            *command.params,
            *format_options(),
            click.Option(["--show-sql"], is_flag=True, help="Show each SQL step as it runs."),
        ]
        return command

    return decorate
