"""Commands that query and look after the file."""

import sys
from typing import TYPE_CHECKING

import click

from ocrdb.cli.command import archive_command
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows


@archive_command()
@click.argument("query", required=False)
@click.option("--write", is_flag=True, help="Let the query change the archive.")
def sql(archive: "Archive[Rows]", output: Output, query: str | None, write: bool) -> None:
    """Run a query, or the SQL on standard input."""
    output.rows(archive.sql(sys.stdin.read() if query is None else query, write=write))
