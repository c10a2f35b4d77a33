"""The command that tags titles and authors."""

import logging
from typing import TYPE_CHECKING, Any

import click

from ocrdb.cli.command import archive_command
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows


@archive_command()
@click.option(
    "--train", type=click.Path(), metavar="FILE", help="First learn from a table of file, title and authors."
)
@click.option(
    "--train-confirmed", is_flag=True, help="First learn from reviewed and catalogued titles and authors."
)
@click.option(
    "--tag-set",
    type=click.Choice(["2-tag", "2+pos"]),
    default="2-tag",
    show_default=True,
    help="The character tags to train.",
)
@click.option("--reset", is_flag=True, help="Discard the trained model and use the bundled one.")
@click.option("--retag", is_flag=True, help="Tag every document, not only new and changed ones.")
@click.option("--jobs", type=int, metavar="N", help="Worker processes (default: one a core, up to 8).")
def authors(archive: "Archive[Rows]", output: Output, **options: Any) -> None:
    """Find each document's title, authors, affiliations and abstract."""
    from ocrdb.api import Rows

    result = archive.authors(**options)
    figures = {
        "documents": result.documents,
        "changed": result.changed,
        "titles": result.titles,
        "authors": result.authors,
    }
    if result.trained_on is None:
        output.figures(figures)
        return
    figures |= {
        "trained_on": result.trained_on,
        "unaligned": len(result.unaligned),
        "left_out": result.left_out or 0,
    }
    output.figures(figures, unaligned_rows=Rows(["file", "reason"], list(result.unaligned)))
    if output.format == "csv":
        for name, reason in result.unaligned:
            logging.getLogger("ocrdb").warning("%s: %s", name, reason)
