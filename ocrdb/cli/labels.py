"""Commands for subjects that people assign."""

import logging
from typing import TYPE_CHECKING, Any

import click

from ocrdb.cli.command import archive_command
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows


@archive_command()
@click.argument("files", nargs=-1, type=click.Path(), metavar="[FILE...]")
@click.option("--from-folders", is_flag=True, help="Label each document with the name of its folder.")
@click.option(
    "--folder-level", type=int, metavar="N", help="Use the Nth folder below the ingested one instead."
)
@click.option("--vocabulary", type=click.Path(), metavar="FILE", help="Subjects in TSV, CSV, xlsx or SKOS.")
@click.option("--language", metavar="CODE", help="The vocabulary's language for labels (default: en).")
@click.option("--scheme", metavar="NAME", help="The subjects' scheme. For MARC: take only this scheme.")
@click.option("--kind", metavar="KIND", help="topic (the default), genre or class-number.")
@click.option("--split", metavar="NAME", help="Put the labelled documents in this split, such as test.")
@click.option("--separator", metavar="CHARS", help="What parts the subjects in a cell (default: ; or |).")
@click.option(
    "--match-field",
    metavar="TAG[SUBFIELD]",
    help="MARC: the field that names each record's document, such as 099a (default: 001 or 856 $u).",
)
@click.option("--depth", type=int, metavar="N", help="MARC: cut class numbers to N digits (Dewey: 3).")
@click.option("--subdivisions", is_flag=True, help="MARC: keep subdivisions in subjects.")
def label(archive: "Archive[Rows]", output: Output, files: tuple[str, ...], **options: Any) -> None:
    """Take subjects from tables, MARC records or folders."""
    from ocrdb.api import Rows
    from ocrdb.subjects.report import UnmatchedRow

    report = archive.label(*files, **options)
    figures = {name: value for name, value in vars(report).items() if isinstance(value, int)}
    if output.format == "text":
        always = ("rows", "matched", "unmatched", "labels_added", "labels_removed") if report.rows else ()
        figures = {name: value for name, value in figures.items() if value or name in always}
    output.figures(figures, unmatched_rows=Rows(list(UnmatchedRow._fields), list(report.unmatched_rows)))
    log = logging.getLogger("ocrdb")
    if output.format == "csv":  # which has room for the figures alone
        for row in report.unmatched_rows:
            log.warning("%s %s: %s: %s", *row)
    for failure in report.failures:
        log.error("%s", failure)
    if report.rows and not report.matched:
        log.error(
            "Nothing matched. `ocrdb sql ARCHIVE 'SELECT name FROM documents'` lists the documents' names."
        )
    if report.failures or (report.rows and not report.matched):
        raise SystemExit(1)
