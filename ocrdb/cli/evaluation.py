"""Commands that measure classifiers, and that choose what to label next."""

from typing import TYPE_CHECKING, Any

import click

from ocrdb.cli.command import archive_command
from ocrdb.cli.models import decide_option, model_option, precision_option, scheme_option
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows

_SUBJECTS_SHOWN = 200


@archive_command()
@model_option
@scheme_option
@click.option("--folds", type=int, metavar="K", help="Cross-validate on the training documents in K folds.")
@click.option("--leave-one-out", is_flag=True, help="Score each training document by a model of the others.")
@click.option("--where", metavar="SQL", help="Score only the documents that meet this condition.")
@click.option(
    "--beta", type=float, default=1.0, metavar="B", help="Also give F-beta, with recall weighted by B."
)
@precision_option
@decide_option
def evaluate(archive: "Archive[Rows]", output: Output, **options: Any) -> None:
    """Score a model on documents that it has not seen."""
    figures = dict(vars(archive.evaluate(**options)))
    subjects = figures.pop("subjects")
    if options["beta"] == 1:
        del figures["micro_f_beta"], figures["macro_f_beta"]
    if output.format != "text":
        output.figures(figures, subjects=subjects)
        return
    probability, share = figures.pop("safe_probability"), figures.pop("safe_share")
    figures["at 95% precision"] = (
        f"{share:.0%} of the labels can be accepted unseen, from probability {probability:.2f}"
        if share
        else "nothing can be accepted unseen"
    )
    output.figures(figures, subjects=subjects._replace(rows=subjects.rows[:_SUBJECTS_SHOWN]))
    if (hidden := len(subjects.rows) - _SUBJECTS_SHOWN) > 0:
        click.echo(f"{hidden} rarer subjects are in --json, and in the contingency view.", err=True)


@archive_command()
@scheme_option
@click.option("--limit", type=int, default=20, metavar="N", help="How many documents (default 20).")
def queue(archive: "Archive[Rows]", output: Output, **options: Any) -> None:
    """Take the next documents to label; every fifth is a random one for testing."""
    output.rows(archive.review_queue(**options))
