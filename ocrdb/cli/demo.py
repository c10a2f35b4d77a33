"""The demo command."""

import shlex
import sys
from pathlib import Path

import click

from ocrdb.cli.command import format_options, output_for

_QUERY = "SELECT subject, count(*) AS pages FROM predictions WHERE assigned GROUP BY ALL ORDER BY ALL"


@click.command(params=format_options())
@click.argument("folder", default="ocrdb-demo", type=click.Path(file_okay=False, path_type=Path))
def demo(folder: Path, as_json: bool, as_csv: bool) -> None:
    """Read, classify and tag sixty sample faxes, in FOLDER (default: ocrdb-demo)."""
    from ocrdb.api import demo

    output = output_for(as_json, as_csv)
    with demo.build_demo(folder) as archive:
        authors, misreadings, pages, scores = map(
            archive.sql, (demo.AUTHORS, demo.MISREADINGS, demo.HELD_OUT_PAGES, demo.SCORES)
        )
    if as_csv:
        output.rows(pages)
    elif as_json:
        output.figures(
            {"archive": archive.path}, authors=authors, misreadings=misreadings, pages=pages, scores=scores
        )
    else:
        for heading, rows in {
            "Authors found on the pages (all invented)": authors,
            "OCR errors found without a transcription": misreadings,
            "Subjects of the pages that the model did not train on": pages,
            "Held-out scores": scores,
        }.items():
            click.secho(f"\n{heading}", bold=True)
            output.rows(rows)
        program = shlex.quote(sys.argv[0]) if Path(sys.argv[0]).stem == "ocrdb" else "ocrdb"
        path = shlex.quote(str(folder / archive.path.name))
        click.secho("\nNow try", bold=True)
        click.echo(f'{program} sql {path} "{_QUERY}"\n{program} serve {path}')
