"""The command that exports records."""

import logging
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from ocrdb.catalog.formats import FORMATS
from ocrdb.cli.command import archive_command
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows


@archive_command()
@click.argument("path", metavar="OUTPUT", type=click.Path())
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="What to write (default: by the extension of OUTPUT).",
)
@click.option(
    "--where", metavar="SQL", help="Only the documents that meet this condition on the catalog view."
)
@click.option(
    "--min-confidence",
    metavar="P",
    type=float,
    default=0.8,
    show_default=True,
    help="Withhold what a machine is less sure of than this.",
)
@click.option(
    "--since", metavar="TIME", help="Only what changed after this date or time (ISO 8601; UTC by default)."
)
@click.option(
    "--base-url", metavar="URL", help="Where the scans are published; a link is this and the document's name."
)
@click.option(
    "--names-in-700", is_flag=True, help="Put tagged names in 700, since VuFind does not index 720."
)
@click.option("--collection", metavar="HANDLE", help="The DSpace collection for the new items.")
def export(archive: "Archive[Rows]", output: Output, path: str, **options: Any) -> None:
    """Write catalogue records: MARC, MODS, Dublin Core, DSpace or a table."""
    report = archive.export(path, **options)
    figures = asdict(report)
    for message in report.problems + report.failures:
        logging.getLogger("ocrdb").warning("%s", message)
    if output.format == "text":
        del figures["problems"], figures["failures"]
    output.figures(figures)
    if report.failures:
        raise SystemExit(1)
