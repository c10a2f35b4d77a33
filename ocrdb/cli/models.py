"""Commands that train and apply classifiers."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from ocrdb.cli.command import archive_command
from ocrdb.cli.output import Output

if TYPE_CHECKING:
    from ocrdb.api import Archive, Rows

model_option = click.option("--model", metavar="NAME", help="Use this model instead of the scheme's own.")
scheme_option = click.option(
    "--scheme", metavar="NAME", help="The scheme of subjects, where there are several."
)
precision_option = click.option(
    "--precision", type=float, metavar="P", help="Assign only what is right this often, such as 0.95."
)
decide_option = click.option(
    "--decide",
    metavar="RULE",
    help="threshold (each document by itself; the default) or expected-f1 (the best number for the batch).",
)


@archive_command()
@click.option("--model", metavar="NAME", help="Train an experiment, leaving the scheme's own model as it is.")
@scheme_option
@click.option("--method", metavar="NAME", help="linear (the default), rocchio, bayes or bernoulli.")
@click.option("--where", metavar="SQL", help="Learn only from the documents that meet this condition.")
@click.option("--min-df", type=int, metavar="K", help="Drop terms in fewer than K training documents.")
@click.option("--min-occurrences", type=int, metavar="K", help="Drop terms that occur fewer than K times.")
@click.option(
    "--max-terms", type=int, metavar="N", help="Keep the N terms with the highest information gain."
)
@click.option("--fold-errors", is_flag=True, help="Count misread terms as their likely words.")
@click.option("--calibration", metavar="WAY", help="For rocchio: left-out (the default) or in-sample.")
@decide_option
def train(archive: "Archive[Rows]", output: Output, **options: Any) -> None:
    """Learn subjects from the labelled documents."""
    output.figures(
        asdict(archive.train(**{name: value for name, value in options.items() if value is not None}))
    )


@archive_command()
@model_option
@scheme_option
@precision_option
@decide_option
def classify(archive: "Archive[Rows]", output: Output, **options: Any) -> None:
    """Predict the subjects of every document."""
    output.figures(asdict(archive.classify(**options)))


@archive_command()
@click.argument("document")
@click.option("--subject", metavar="NAME", help="Explain this subject instead of the assigned ones.")
@model_option
@click.option("--top", type=int, default=10, metavar="N", help="Show the N largest parts (default 10).")
def explain(archive: "Archive[Rows]", output: Output, **options: Any) -> None:
    """Show the words that earned a document its subjects."""
    output.rows(archive.explain(**options))


@archive_command()
@click.option("--drop", metavar="NAME", help="Delete this model, its predictions and its evaluations.")
def models(archive: "Archive[Rows]", output: Output, drop: str | None) -> None:
    """List the models with their latest scores."""
    if drop is not None:
        archive.drop_model(drop)
    output.rows(archive.models())
