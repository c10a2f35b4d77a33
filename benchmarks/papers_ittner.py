"""Ittner's tables 1 to 3 on Reuters stories sent as faxes: python -m benchmarks.papers_ittner"""

import argparse
import shutil
import tempfile
from pathlib import Path

import numpy as np

import ocrdb
from benchmarks.common import print_table
from benchmarks.papers_faxes import Story, character_accuracy, choose_stories, read_faxes, write_texts
from benchmarks.papers_scores import Change, assigned_matrix, change, measures

PAPER = {"method": "rocchio", "calibration": "in-sample", "decide": "expected-f1"}
METHODS = {"paper": PAPER | {"min_df": 3}, "default": {}}
CONDITIONS = ("text/text", "text/OCR", "OCR/OCR")
IS_KIND = {"text": "name LIKE 'text/%'", "OCR": "name NOT LIKE 'text/%'"}
NAME = {"text": "text/{}", "OCR": "{}.tif"}
# The paper's bounds of character accuracy. It had no page below C; such pages count only in "all".
GROUPS = {"A": (0.87, np.inf), "B": (0.779, 0.87), "C": (0.306, 0.779)}


class Experiment:
    """One archive that has every story twice: as its true text, and as a fax that was read."""

    def __init__(self, stories: list[Story], folder: Path, scratch: Path) -> None:
        self.archive = ocrdb.connect(shutil.copy(read_faxes(stories, folder), scratch / "both.duckdb"))
        texts = [story | {"id": NAME["text"].format(story["id"])} for story in stories]
        self.archive.ingest(write_texts(texts, scratch / "texts.jsonl"))
        self.tests = [story for story in stories if story["split"] == "test"]
        self.subjects = sorted({subject for story in stories for subject in story["subjects"]})
        self.truth = np.array(
            [[subject in story["subjects"] for subject in self.subjects] for story in self.tests]
        )
        read = dict(self.archive.sql("SELECT name, text FROM pages JOIN documents USING (doc_id)").to_numpy())
        self.accuracy = np.array([character_accuracy(s["text"], read[f"{s['id']}.tif"]) for s in self.tests])

    def run(self, settings: dict[str, object]) -> dict[str, np.ndarray]:
        """What a method assigns to the test stories in each condition."""
        assigned = {}
        for trained, tested_kinds in (("text", ["text", "OCR"]), ("OCR", ["OCR"])):
            self.archive.train(model="trial", where=IS_KIND[trained], **settings)
            for tested in tested_kinds:
                self.archive.evaluate(model="trial", where=IS_KIND[tested])
                names = [NAME[tested].format(story["id"]) for story in self.tests]
                assigned[f"{trained}/{tested}"] = assigned_matrix(self.archive, "trial", names, self.subjects)
        return assigned

    def compare(
        self, assigned: dict[str, np.ndarray], group: str = "all"
    ) -> dict[str, dict[str, float | Change]]:
        """Each condition's measures in one accuracy group, and F1's change from text/text in per cent."""
        chosen = self.in_group(group)
        scores = {name: measures(assigned[name][chosen], self.truth[chosen]) for name in CONDITIONS}
        return {
            name: {measure: float(values[0]) for measure, values in figures.items()}
            | {
                f"{f1} change": change(figures[f1] / scores["text/text"][f1] - 1)
                for f1 in ("micro F1", "macro F1")
            }
            for name, figures in scores.items()
        }

    def in_group(self, group: str) -> np.ndarray:
        low, high = GROUPS.get(group, (0, np.inf))
        return (self.accuracy >= low) & (self.accuracy < high)


def print_comparisons(
    heading: list[str], comparisons: dict[tuple[object, ...], dict], shown: list[str]
) -> None:
    print_table(
        [*heading, "train/test", *(column.replace("change", "change, %") for column in shown)],
        (
            [*key, name, *("" if name == "text/text" and "change" in c else figures[c] for c in shown)]
            for key, conditions in comparisons.items()
            for name, figures in conditions.items()
        ),
    )


def plot(by_group: dict[tuple[str, str], dict], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.4), layout="constrained")
    groups = ["all", *GROUPS]
    for axes, method in zip(figure.subplots(1, 2, sharey=True), METHODS, strict=True):
        for offset, condition, marker in ((-0.1, "text/OCR", "s"), (0.1, "OCR/OCR", "o")):
            value, low, high = np.array([by_group[method, g][condition]["macro F1 change"] for g in groups]).T
            places = np.arange(len(groups)) + offset
            axes.errorbar(places, value, [value - low, high - value], fmt=marker, capsize=3, label=condition)
        axes.axhline(0, color="grey", linewidth=0.8)
        axes.set_xticks(range(len(groups)), ["all pages", "A\n87% and up", "B\n78 to 87%", "C\n31 to 78%"])
        axes.set(title=f"The {method} method".replace("paper", "paper's"), xlabel="Character accuracy")
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].set_ylabel("Change in macro F1 from text/text, %")
    figure.axes[0].legend(title="train/test", frameon=False, loc="lower left")
    figure.savefig(path, dpi=120)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--per-topic", type=int, default=20, help="stories of a topic in each split")
    parser.add_argument(
        "--keep", type=Path, help="keep the faxes and their OCR in this folder, for the next run"
    )
    parser.add_argument("--plot", type=Path, help="write the plot to this file")
    options = parser.parse_args()
    stories = choose_stories(options.per_topic)
    with tempfile.TemporaryDirectory() as scratch:
        experiment = Experiment(stories, options.keep or Path(scratch), Path(scratch))
        runs = {method: experiment.run(settings) for method, settings in METHODS.items()}
        pruned = {
            (method, k): runs[method]
            if settings.get("min_df") == k
            else experiment.run(settings | {"min_df": k})
            for method, settings in METHODS.items()
            for k in (3, 2, 1)
        }
        experiment.archive.close()

    tests = len(experiment.tests)
    print(f"{len(stories) - tests} training and {tests} test pages, {len(experiment.subjects)} topics\n")
    accuracies = {group: experiment.accuracy[experiment.in_group(group)] for group in ("all", *GROUPS)}
    print_table(
        ["group", "test pages", "lowest accuracy", "median", "highest"],
        ([group, len(values), *np.percentile(values, [0, 50, 100])] for group, values in accuracies.items()),
    )
    by_group = {(m, group): experiment.compare(runs[m], group) for m in METHODS for group in accuracies}
    f1 = ["micro F1", "micro F1 change", "macro F1", "macro F1 change"]
    every = ["micro recall", "micro precision", *f1[:2], "macro recall", "macro precision", *f1[2:]]
    print_comparisons(["method"], {(method,): by_group[method, "all"] for method in METHODS}, every)
    print_comparisons(["method", "group"], {key: by_group[key] for key in by_group if key[1] != "all"}, f1)
    print_comparisons(["method", "minimum df"], {key: experiment.compare(pruned[key]) for key in pruned}, f1)

    def ocr_f1(method: str, k: int) -> dict[str, np.ndarray]:
        return measures(pruned[method, k]["OCR/OCR"], experiment.truth)

    print_table(
        ["method", "OCR/OCR micro F1, minimum df 3 against 1, %", "macro F1"],
        ([m, *(change(ocr_f1(m, 3)[f] / ocr_f1(m, 1)[f] - 1) for f in f1[::2])] for m in METHODS),
    )
    if options.plot:
        plot(by_group, options.plot)


if __name__ == "__main__":
    main()
