"""Every method on the test split of each data set.

python -m benchmarks.classifiers_quality [--sets NAME...] [--methods NAME...] [--keep FOLDER]
"""

from benchmarks.classifiers_data import SETS, archive_of, arguments
from benchmarks.common import print_table

METHODS = {
    "linear": {},
    "linear-folded": {"fold_errors": True},
    "rocchio": {"method": "rocchio"},
    "rocchio-paper": {"method": "rocchio", "calibration": "in-sample", "decide": "expected-f1"},
    "bayes": {"method": "bayes"},
    "bernoulli": {"method": "bernoulli"},
}
MEASURES = {
    "micro F1": "micro_f1",
    "macro F1": "macro_f1",
    "accuracy": "accuracy",
    "F1@5": "f1_at_5",
    "NDCG": "ndcg",
    "calibration error": "calibration_error",
    "found at 95%": "safe_share",
}


def main() -> None:
    parser = arguments(__doc__, SETS)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    options = parser.parse_args()
    rows = []
    for name in options.sets:
        with archive_of(name, options.keep) as archive:
            for method in options.methods:
                archive.train(**METHODS[method])
                scores = archive.evaluate()
                rows.append((name, method, *(getattr(scores, field) for field in MEASURES.values())))
    print_table(["data", "method", *MEASURES], rows)


if __name__ == "__main__":
    main()
