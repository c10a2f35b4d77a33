"""Fits the two tiers: from nothing for the bundled model, or on top of it for a user's pages."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ocrdb.authors.alignment import Record, align
from ocrdb.authors.char_features import FeatureSet, char_features
from ocrdb.authors.crf import Crf
from ocrdb.authors.generated import generated_pages
from ocrdb.authors.labelling import Byline, TagSet, byline_of, char_labels, line_labels, strays_of
from ocrdb.authors.layout import Frame, lines_of
from ocrdb.authors.line_features import line_features
from ocrdb.authors.model import AUTHOR, FIELDS, TITLE, Model, with_opinions
from ocrdb.page import Page

# Generated pages that join a user's own, so that a few pages of one kind do not unteach the other kinds.
_ANCHOR_PAGES = 200


@dataclass
class Example:
    """One page, labelled. `missing` lists what the record has and the page does not."""

    record: Record
    features: list[list[str]] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    byline: Byline | None = None
    missing: list[str] = field(default_factory=list)


def example_of(page: Page, record: Record) -> Example:
    lines = lines_of(page)
    found = align(lines, record)
    if found.missing or not lines:
        return Example(record, missing=found.missing or ["any text"])
    strays = strays_of(lines, found) if len(page.text) % 3 == 0 else []  # on one page in three
    byline = byline_of(lines, found, record.authors or [], Frame.of(page), strays)
    return Example(record, line_features(lines), line_labels(lines, found, record), byline)


def generated_examples(count: int, seed: int = 0) -> list[Example]:
    examples = (example_of(page, record) for page, record in generated_pages(count, seed))
    return [example for example in examples if not example.missing]


def fit_lines(examples: Iterable[Example]) -> Crf:
    sequences = ((example.features, example.labels) for example in examples if example.labels)
    return Crf.fit(sequences, c1=0.05, c2=1.0, iterations=80)


def fit_characters(
    bylines: Iterable[Byline], tag_set: TagSet = "2-tag", feature_set: FeatureSet = "full"
) -> Crf:
    sequences = (
        (char_features(byline.text, byline.boxes, feature_set), char_labels(byline, tag_set))
        for byline in bylines
    )
    return Crf.fit(sequences, c1=0.05, c2=0.3, iterations=80)


def adapt(base: Model, examples: list[Example], tag_set: TagSet = "2-tag") -> tuple[Crf, Crf]:
    """Learn, for lines and for characters, what the bundled model gets wrong on a user's pages."""
    examples = examples + generated_examples(_ANCHOR_PAGES, seed=1)
    lines = Crf.fit(
        (_own_line_sequence(base, example) for example in examples), c1=0.05, c2=1.0, iterations=80
    )
    bylines = [example.byline for example in examples if example.byline]
    sequences = (
        (with_opinions(features, base.characters.marginals(features, ["a"])), char_labels(byline, tag_set))
        for byline in bylines
        for features in [char_features(byline.text, byline.boxes)]
    )
    return lines, Crf.fit(sequences, c1=0.05, c2=1.0, iterations=80)


def _own_line_sequence(base: Model, example: Example) -> tuple[list, list[str]]:
    """Where a record lacks the title or the authors, lines that may hold them are left out, not guessed."""
    probabilities = base.lines.marginals(example.features, FIELDS)
    features = with_opinions(example.features, probabilities)
    unknown = [TITLE] * (example.record.title is None) + [AUTHOR] * (example.record.authors is None)
    labels = [label if label.startswith(FIELDS[:2]) else "other" for label in example.labels]
    kept = [
        at for at, label in enumerate(labels) if label != "other" or probabilities[at, unknown].sum() < 0.05
    ]
    return [features[at] for at in kept], [labels[at] for at in kept]
