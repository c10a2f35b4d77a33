"""The options of training, and of deciding."""

from dataclasses import dataclass, replace

from ocrdb.exceptions import UsageError

METHODS = ("linear", "rocchio", "bayes", "bernoulli")
CALIBRATIONS = ("left-out", "in-sample")
DECISIONS = ("threshold", "expected-f1")
# Below this, a threshold assigns more by accident than by evidence.
LOWEST_THRESHOLD = 0.1
MOST_SOLVED = 256  # subjects that get a support vector machine in the linear method


def check_choice(option: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise UsageError(f"{option} must be one of {', '.join(choices)}, not {value!r}.")


@dataclass(frozen=True)
class Settings:
    method: str = "linear"
    where: str | None = None
    min_df: int | None = None
    min_occurrences: int | None = None
    max_terms: int | None = None
    fold_errors: bool = False
    calibration: str = "left-out"
    decide: str = "threshold"

    def __post_init__(self) -> None:
        check_choice("--method", self.method, METHODS)
        check_choice("--calibration", self.calibration, CALIBRATIONS)
        check_choice("--decide", self.decide, DECISIONS)
        for name in ("min_df", "min_occurrences", "max_terms"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise UsageError(f"--{name.replace('_', '-')} must be 1 or more, not {value}.")
        if self.calibration == "in-sample" and self.method != "rocchio":
            raise UsageError("--calibration in-sample is an option of --method rocchio.")

    def for_documents(self, documents: int) -> "Settings":
        """These settings with the default pruning filled in."""
        if self.min_df:
            return self
        if self.method == "linear":
            return replace(self, min_df=1 if documents < 1000 else 2)
        return replace(self, min_df=1 if self.min_occurrences or self.max_terms else 3)

    @property
    def reductions(self) -> dict[str, int]:
        return {"min_df": self.min_df or 1, "min_occurrences": self.min_occurrences or 1}
