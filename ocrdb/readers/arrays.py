"""Arrow arrays from Python values. `pyarrow.array` would import pandas, which takes a second."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate

import pyarrow as pa


def integers(values: Iterable[int]) -> pa.Array:
    numbers = array("i", values)
    return pa.Array.from_buffers(pa.int32(), len(numbers), [None, pa.py_buffer(numbers)])


def strings(values: Iterable[str | None]) -> pa.Array:
    """None and the empty string both become null."""
    encoded = [value.encode(errors="replace") if value else b"" for value in values]
    offsets = array("i", accumulate(map(len, encoded), initial=0))
    valid = integers(map(len, encoded)).cast(pa.bool_()).buffers()[1]
    buffers = [valid, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)


def string_lists(lists: Sequence[Sequence[str]]) -> pa.Array:
    offsets = integers(accumulate(map(len, lists), initial=0))
    return pa.ListArray.from_arrays(offsets, strings(item for items in lists for item in items))


def string_table(names: Sequence[str], rows: Sequence[Sequence[str | None]]) -> pa.Table:
    return pa.Table.from_arrays([strings(row[at] for row in rows) for at in range(len(names))], list(names))
