"""fit_logistic(scores, labels) for SQL."""

import duckdb
import numpy as np
import pyarrow as pa

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.classifiers.logistic import Array, fit_logistic


def _numbers(values: pa.Array) -> Array:
    """A list's values, with NaN for NULL."""
    values = values.cast(pa.float64(), safe=False)
    return values.to_numpy(zero_copy_only=False) if values.null_count else to_numpy(values)


def _fit(score_list: pa.Scalar, label_list: pa.Scalar) -> tuple[float, float]:
    if not score_list.is_valid or not label_list.is_valid:
        return np.nan, np.nan
    if not isinstance(score_list, pa.ListScalar) or not isinstance(label_list, pa.ListScalar):
        raise ValueError("fit_logistic takes two lists, such as list(score), list(label)")
    scores, labels = _numbers(score_list.values), _numbers(label_list.values)
    if len(scores) != len(labels):
        raise ValueError(f"fit_logistic was given {len(scores)} scores and {len(labels)} labels")
    known = np.isfinite(scores) & np.isfinite(labels)
    return fit_logistic(scores[known], labels[known] > 0) if known.any() else (np.nan, np.nan)


def _fit_all(scores: pa.ChunkedArray, labels: pa.ChunkedArray) -> pa.Array:
    a, b = np.array([_fit(*pair) for pair in zip(scores, labels, strict=True)]).reshape(-1, 2).T
    columns = to_arrow(a=a, b=b, missing=np.isnan(a).view(np.int8)).to_batches()[0].columns
    return pa.StructArray.from_arrays(columns[:2], names=["a", "b"], mask=columns[2].cast(pa.bool_()))


def register(connection: duckdb.DuckDBPyConnection) -> None:
    # No parameter types, so that labels may be booleans or numbers.
    connection.create_function(  # type: ignore[call-overload]
        "fit_logistic",
        lambda scores, labels: _fit_all(scores, labels),
        None,
        duckdb.struct_type({"a": "DOUBLE", "b": "DOUBLE"}),
        type="arrow",
        null_handling="special",
    )
