"""Commands that add and remove documents."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from ocrdb.cli.command import archive_command
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows


@archive_command()
@click.argument("paths", nargs=-1, required=True, type=click.Path())
@click.option("--split", metavar="NAME", help="Put these documents in a split, such as test.")
@click.option("--scheme", default="default", metavar="NAME", help="The scheme of the subjects in a table.")
def ingest(archive: "Archive[Rows]", output: Output, paths: tuple[str, ...], **options: Any) -> None:
    """Read folders and files into the archive."""
    output.figures(asdict(archive.ingest(*paths, **options)))
