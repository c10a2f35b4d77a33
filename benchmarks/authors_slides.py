"""Ohta and Takasu's experiment: given one venue's authors' blocks, the share of names cut exactly right."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from benchmarks.authors_data import items, page_of
from benchmarks.common import print_table
from ocrdb.authors.alignment import align
from ocrdb.authors.char_features import FeatureSet, char_features
from ocrdb.authors.labelling import Byline, TagSet, byline_of, char_labels
from ocrdb.authors.layout import Frame, lines_of
from ocrdb.authors.name_tagger import likely_runs
from ocrdb.authors.training import fit_characters, generated_examples

Tagger = Callable[[Byline], list[bool]]  # whether each character belongs to a name


def hmm(bylines: list[Byline], tag_set: TagSet) -> Tagger:
    """States are tags and emit characters; counts are smoothed by adding a tenth."""
    tagged = [(byline.text, char_labels(byline, tag_set)) for byline in bylines]
    states = sorted({label for _, labels in tagged for label in labels})
    moves = Counter(pair for _, labels in tagged for pair in zip(["", *labels], labels, strict=False))
    emitted = Counter(pair for text, labels in tagged for pair in zip(labels, text, strict=True))
    alphabet = len({sign for _, sign in emitted}) + 1
    totals = np.array(
        [sum(count for (label, _), count in emitted.items() if label == state) for state in states]
    )
    transitions = np.array([[moves[before, state] + 0.1 for state in states] for before in [*states, ""]])
    transitions = np.log(transitions / transitions.sum(axis=1, keepdims=True))

    def viterbi(byline: Byline) -> list[bool]:
        scores, pointers = np.append(np.full(len(states), -np.inf), 0), []
        for sign in byline.text:
            paths = scores[:, None] + transitions
            pointers.append(paths.argmax(axis=0))
            emission = np.log(
                (np.array([emitted[state, sign] for state in states]) + 0.1) / (totals + 0.1 * alphabet)
            )
            scores = np.append(paths.max(axis=0) + emission, -np.inf)
        path = [int(scores.argmax())]
        for pointer in pointers[:0:-1]:
            path.append(pointer[path[-1]])
        return [states[state].startswith("a") for state in reversed(path)]

    return viterbi


def crf(bylines: list[Byline], tag_set: TagSet, feature_set: FeatureSet) -> Tagger:
    model = fit_characters(bylines, tag_set, feature_set)
    return lambda byline: (
        model.marginals(char_features(byline.text, byline.boxes, feature_set), ["a"])[:, 0] >= 0.5
    ).tolist()


def folds_of(collection: str, form: str, venue: str) -> list[list[Byline]]:
    """Five folds: a year each for WISS, every fifth page otherwise. A block needs all its names aligned."""
    folds: list[list[Byline]] = [[] for _ in range(5)]
    for number, item in enumerate(item for item in items(collection) if item.venue.startswith(venue)):
        page = page_of(item, form)
        lines = lines_of(page)
        if byline := byline_of(lines, align(lines, item.record), item.record.authors or [], Frame.of(page)):
            folds[int(item.venue[-1]) % 5 if venue == "WISS" else number % 5].append(byline)
    return folds


def share_right(folds: list[list[Byline]], train: Callable[[list[Byline]], Tagger]) -> str:
    right = total = 0
    for test in folds:
        tagger = train([byline for fold in folds if fold is not test for byline in fold])
        for byline in test:
            right += len({run.span() for run in likely_runs(np.array(tagger(byline)))} & set(byline.spans))
            total += len(byline.spans)
    return f"{right / total:.2%}"


def main() -> None:
    venues = {
        "WISS, text layer": folds_of("japanese", "original", "WISS"),
        "WISS, scanned": folds_of("japanese", "scanned", "WISS"),
        "AISTATS, text layer": folds_of("articles", "original", "AISTATS"),
    }
    generated = [example.byline for example in generated_examples(400) if example.byline]
    settings: dict[str, Callable[[list[Byline], TagSet], Tagger]] = {
        "HMM": hmm,
        "CRF, characters": lambda bylines, tags: crf(bylines, tags, "characters"),
        "CRF, widths": lambda bylines, tags: crf(bylines, tags, "widths"),
        "CRF, both": lambda bylines, tags: crf(bylines, tags, "both"),
        "CRF, full features": lambda bylines, tags: crf(bylines, tags, "full"),
        "CRF, full features, with generated blocks": lambda bylines, tags: crf(
            bylines + generated, tags, "full"
        ),
    }
    counts = [sum(len(byline.spans) for fold in folds for byline in fold) for folds in venues.values()]
    rows = [
        [name, tags, *(share_right(folds, lambda bylines: train(bylines, tags)) for folds in venues.values())]  # noqa: B023
        for name, train in settings.items()
        for tags in ("2-tag", "2+pos")
    ]
    print_table(["tagger", "tag set", *venues], [["names", "", *counts], *rows])


if __name__ == "__main__":
    main()
