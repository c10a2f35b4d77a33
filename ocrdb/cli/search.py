"""Commands that find documents."""

from typing import TYPE_CHECKING, Any

import click

from ocrdb.cli.command import archive_command
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows

# Boxes are for programs, and would bury the snippet in a terminal.
SHOWN = ["rank", "name", "page_no", "score", "misread", "snippet"]


@archive_command()
@click.argument("query", nargs=-1, required=True)
@click.option("--top", type=int, default=20, show_default=True, help="How many documents to give.")
@click.option("--skip", type=int, default=0, help="Leave out this many of the best, to see the next ones.")
@click.option("--where", metavar="SQL", help="Search only the documents that meet this condition.")
@click.option("--exact", is_flag=True, help="Leave misreadings out.")
@click.option("--any-word", is_flag=True, help="Find documents with any of the words, not only all.")
def search(archive: "Archive[Rows]", output: Output, query: tuple[str, ...], **options: Any) -> None:
    """Find words, "phrases" and their misreadings.

    A * ends a prefix, and a - starts a word to exclude: 'reserv* "water supply" -dam'.
    """
    found = archive.search(" ".join(query), **options)
    if output.format == "text":
        found = found._replace(
            columns=SHOWN, rows=[tuple(row[name] for name in SHOWN) for row in found.dicts()]
        )
    output.rows(found)


@archive_command()
@click.argument("document")
@click.option("--top", type=int, default=10, show_default=True, help="How many documents to give.")
def similar(archive: "Archive[Rows]", output: Output, document: str, top: int) -> None:
    """Find related documents, and second scans of one."""
    output.rows(archive.similar(document, top=top))
