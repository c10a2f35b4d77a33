"""Taghva's tables 4, 5 and 7 on real OCR of tobacco documents: python -m benchmarks.papers_taghva"""

import tempfile
from pathlib import Path

import numpy as np

import ocrdb
from benchmarks.common import DATA, print_table, read_jsonl
from benchmarks.papers_scores import assigned_matrix, change, resamples

BAYES = {"method": "bayes", "min_df": 1}
REDUCTIONS = {
    "no pruning": BAYES,
    "document count": BAYES | {"min_df": 4},
    "occurrence count": BAYES | {"min_occurrences": 10},
    "information gain": BAYES | {"max_terms": 10_000},
}
FOLDINGS = {
    "information gain, folded": REDUCTIONS["information gain"] | {"fold_errors": True},
    "default": {},
    "default, folded": {"fold_errors": True},
}


def main() -> None:
    source = DATA / "text" / "tobacco-ocr.jsonl.gz"
    tests = [row for row in read_jsonl(source) if row["split"] == "test"]
    subjects = sorted({row["subjects"][0] for row in tests})
    truth = np.array([[subject in row["subjects"] for subject in subjects] for row in tests])
    right, misspellings = {}, {}
    with tempfile.TemporaryDirectory() as scratch, ocrdb.connect(Path(scratch) / "tobacco.duckdb") as archive:
        archive.ingest(source)
        archive.errors()
        for name, settings in (REDUCTIONS | FOLDINGS).items():
            archive.train(model="trial", **settings)
            archive.evaluate(model="trial")
            right[name] = assigned_matrix(archive, "trial", [row["id"] for row in tests], subjects) & truth
            [misspellings[name]] = archive.sql("FROM model_misspellings WHERE model = 'trial'").itertuples()

    accuracy = {name: resamples(len(tests)) @ hits.any(axis=1) / len(tests) for name, hits in right.items()}

    def print_accuracies(baselines: dict[str, str | None]) -> None:
        rows = [
            [subject, count, *(f"{100 * right[name][:, place].sum() / count:.1f}" for name in baselines)]
            for place, (subject, count) in enumerate(zip(subjects, truth.sum(axis=0), strict=True))
        ]
        rows.append(["all", len(tests), *(f"{100 * accuracy[name][0]:.1f}" for name in baselines)])
        changes = (
            change(accuracy[name] - accuracy[base]) if base else "" for name, base in baselines.items()
        )
        print_table(["class", "documents", *baselines], [*rows, ["change, points", "", *changes]])

    print_accuracies(dict.fromkeys(REDUCTIONS, "no pruning") | {"no pruning": None})
    print_table(
        ["selection", "terms", "misspellings"],
        ([name, f"{row.terms:,}", f"{row.share:.1%}"] for name, row in misspellings.items()),
    )
    print_accuracies(
        {
            "information gain": None,
            "information gain, folded": "information gain",
            "default": None,
            "default, folded": "default",
        }
    )


if __name__ == "__main__":
    main()
