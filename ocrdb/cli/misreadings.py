"""The command that analyses OCR errors."""

import logging
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from ocrdb.cli.command import archive_command
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows


@archive_command()
@click.option(
    "--dictionary",
    metavar="FILE",
    multiple=True,
    help="Your own words, which are never errors. May be repeated.",
)
@click.option(
    "--truth", metavar="PATH", help="Transcriptions to measure against: a folder, a file or a table."
)
@click.option("--rebuild", is_flag=True, help="Analyse the whole archive, even if little of it is new.")
def errors(
    archive: "Archive[Rows]", output: Output, dictionary: tuple[str, ...], truth: str | None, rebuild: bool
) -> None:
    """Find misread words, and estimate each page's accuracy."""
    figures = asdict(archive.errors(dictionary, truth, rebuild))
    problems = figures.pop("problems")
    for problem in problems:
        logging.getLogger("ocrdb").error("%s", problem)
    output.figures(
        figures, commonest_errors=archive.commonest_errors(), confusions=archive.commonest_confusions()
    )
    if problems:
        raise SystemExit(1)
