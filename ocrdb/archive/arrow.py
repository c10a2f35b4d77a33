"""NumPy to Arrow and back. pyarrow's own constructors import pandas, which slows every command."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def to_arrow(**columns: NDArray[Any]) -> pa.Table:
    """A table that shares these numeric arrays' memory."""
    arrays = [
        pa.Array.from_buffers(
            pa.from_numpy_dtype(column.dtype), len(column), [None, pa.py_buffer(np.ascontiguousarray(column))]
        )
        for column in columns.values()
    ]
    return pa.Table.from_arrays(arrays, names=list(columns))


def to_numpy(column: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    """A read-only view of a numeric column without nulls."""
    if not len(column):
        return np.empty(0, column.type.to_pandas_dtype())
    return np.from_dlpack(column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column)
