"""Commands that add and remove documents."""

from typing import TYPE_CHECKING, Any

import click

from ocrdb.cli.command import archive_command
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows


@archive_command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--lang", metavar="NAME", help="Tesseract's language, such as fra or eng+deu (default: eng).")
@click.option("--engine", metavar="NAME", help="batched (the default) or tesseract.")
@click.option("--force-ocr", is_flag=True, help="Ignore PDF text layers and existing OCR files.")
@click.option("--max-pages", type=int, metavar="N", help="Read only each document's first N pages for now.")
@click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Give up on a page after this (default: 180)."
)
@click.option("--jobs", type=int, metavar="N", help="Worker processes (default: one a core).")
@click.option("--scheduler", metavar="ADDRESS", help="Read the pages on this Dask cluster.")
@click.option("--split", metavar="NAME", help="Put these documents in a split, such as test.")
@click.option("--folder-documents", is_flag=True, help="Take each folder of page images as one document.")
@click.option(
    "--scheme", metavar="NAME", help="The scheme of a table's subjects, or the one to take from MARC."
)
@click.option(
    "--match-field", metavar="FIELD", help="MARC: the field that names a record's scan, such as 099a."
)
@click.option("--depth", type=int, metavar="N", help="MARC: cut class numbers to N digits.")
@click.option("--subdivisions", is_flag=True, help="MARC: keep subdivisions in subjects.")
def ingest(archive: "Archive[Rows]", output: Output, paths: tuple[str, ...], **options: Any) -> None:
    """Read scans, PDFs, texts, OCR files and catalogue records into the archive."""
    report = archive.ingest(*paths, **{name: value for name, value in options.items() if value is not None})
    if output.format == "text":
        click.echo(report.summary())
    else:
        output.figures(report.figures())
    if report.problems:
        raise SystemExit(1)


@archive_command()
@click.argument("documents", nargs=-1)
@click.option("--where", metavar="SQL", help="Remove the documents that meet this condition.")
def remove(archive: "Archive[Rows]", output: Output, documents: tuple[str, ...], where: str | None) -> None:
    """Remove documents from the archive. Their files stay."""
    output.figures({"documents_removed": archive.remove(*documents, where=where)})


@archive_command()
@click.argument("folder", type=click.Path())
def relocate(archive: "Archive[Rows]", output: Output, folder: str) -> None:
    """Find originals that have moved to another folder."""
    output.figures(archive.relocate(folder)._asdict())


@archive_command()
@click.argument("others", nargs=-1, required=True, type=click.Path())
def merge(archive: "Archive[Rows]", output: Output, others: tuple[str, ...]) -> None:
    """Add the documents and labels of archives that were ingested apart."""
    output.figures(vars(archive.merge(*others)))
