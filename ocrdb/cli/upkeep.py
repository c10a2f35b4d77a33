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


@archive_command()
@click.option("--check", is_flag=True, help="Verify the archive's invariants too.")
def status(archive: "Archive[Rows]", output: Output, check: bool) -> None:
    """Show what the archive holds, and what could not be read."""
    figures = archive.status()
    faults = archive.check() if check else []
    if check:
        figures |= {"check": "failed" if faults else "passed", "faults": faults}
    output.figures(figures, problems=archive.problems(limit=20))
    if faults:
        raise SystemExit(1)


@archive_command()
def compact(archive: "Archive[Rows]", output: Output) -> None:
    """Give back the disk space of removed documents and replaced models."""
    output.figures(archive.compact()._asdict())
