"""Tesseract's .traineddata files: the network's layers, the characters that it writes and its word list."""

import struct
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ocrdb.ocr.installation import UnsupportedModel

_NETWORK, _WORD_GRAPH, _CHARACTERS, _RECODER = 17, 19, 21, 22
_CONTAINERS = ("Series", "RTLReversed", "TTBReversed", "XYTranspose")
_HAS_LEARNING_RATES, _INT8_WEIGHTS, _DOUBLE_WEIGHTS = 64, 1, 128
_SPECIAL_CHARACTERS = {"NULL": " ", "Joined": "", "|Broken|0|1": ""}


@dataclass
class Layer:
    kind: str
    inputs: int
    shape: tuple[int, ...] = ()
    weights: list[np.ndarray] = field(default_factory=list)  # a row for each output, with the bias last
    children: list["Layer"] = field(default_factory=list)


class _Cursor:
    def __init__(self, data: memoryview) -> None:
        self._data, self._offset = data, 0

    def numbers(self, layout: str) -> tuple[int, ...]:
        values = struct.unpack_from("<" + layout, self._data, self._offset)
        self._offset += struct.calcsize("<" + layout)
        return values

    def array(self, dtype: str, count: int | None = None) -> np.ndarray:
        """The next `count` values or, without a count, a vector that starts with its own."""
        count = self.numbers("I")[0] if count is None else count
        values = np.frombuffer(self._data, dtype, count, self._offset)
        self._offset += values.nbytes
        return values

    def text(self) -> str:
        return self.array("u1").tobytes().decode()


class TrainedData:
    def __init__(self, path: Path) -> None:
        data = memoryview(path.read_bytes())
        offsets = _Cursor(data).array("<i8").tolist()
        starts = [offset for offset in offsets if offset >= 0]
        ends = dict(zip(starts, [*starts[1:], len(data)], strict=True))
        self._entries = {
            entry: data[start : ends[start]] for entry, start in enumerate(offsets) if start >= 0
        }
        if not {_NETWORK, _CHARACTERS, _RECODER} <= self._entries.keys():
            raise UnsupportedModel("it has no LSTM network")

    def network(self) -> tuple[Layer, int]:
        """The outermost layer, and the output that means "no character here"."""
        cursor = _Cursor(self._entries[_NETWORK])
        root = _layer(cursor)
        cursor.text()
        return root, cursor.numbers("4i")[3]

    def characters(self) -> list[str]:
        lines = bytes(self._entries[_CHARACTERS]).decode().split("\n")
        names = [line.split(" ", 1)[0] for line in lines[1 : int(lines[0]) + 1]]
        return [_SPECIAL_CHARACTERS.get(name, name) for name in names]

    def codes(self) -> list[tuple[int, ...]]:
        """The outputs that spell each character: one in an alphabet, several for a Han or Hangul sign."""
        cursor = _Cursor(self._entries[_RECODER])
        return [cursor.numbers(f"{cursor.numbers('bi')[1]}i") for _ in range(cursor.numbers("I")[0])]

    def word_graph(self) -> np.ndarray:
        """The edges of the word list's directed acyclic graph."""
        if _WORD_GRAPH not in self._entries:
            return np.zeros(0, "<u8")
        cursor = _Cursor(self._entries[_WORD_GRAPH])
        cursor.numbers("hi")
        return cursor.array("<u8")


def _layer(cursor: _Cursor) -> Layer:
    if cursor.numbers("b") != (0,):
        raise UnsupportedModel("its layers are in an old format")
    kind = cursor.text()
    training, _, flags, inputs, _, _ = cursor.numbers("bbiiii")
    cursor.text()
    layer = Layer(kind, inputs)
    if training == 1:
        raise UnsupportedModel("it is a training checkpoint")
    if kind in _CONTAINERS:
        layer.children = [_layer(cursor) for _ in range(cursor.numbers("I")[0])]
        if flags & _HAS_LEARNING_RATES:
            cursor.array("<f4")
    elif kind == "Input":
        layer.shape = cursor.numbers("5i")  # batch, height, width, depth, loss
    elif kind in ("Convolve", "Maxpool"):
        layer.shape = cursor.numbers("2i")  # x, y
    elif kind in ("Tanh", "Softmax"):
        layer.weights = [_matrix(cursor)]
    elif kind in ("LSTM", "SummLSTM"):
        (width,) = cursor.numbers("i")
        layer.weights = [_matrix(cursor) for _ in range(4)]  # cell, input, forget, output
        if width != inputs + len(layer.weights[0]):
            raise UnsupportedModel("it has a two-dimensional LSTM")
    else:
        raise UnsupportedModel(f"it has a layer of the kind {kind}")
    return layer


def _matrix(cursor: _Cursor) -> np.ndarray:
    mode, rows, columns = cursor.numbers("Bii")
    if not mode & _DOUBLE_WEIGHTS:
        raise UnsupportedModel("its weights are in an old format")
    # The first value is the matrix's filler, and no weight.
    weights = cursor.array("i1" if mode & _INT8_WEIGHTS else "<f8", 1 + rows * columns)[1:].reshape(
        rows, columns
    )
    if mode & _INT8_WEIGHTS:
        weights = weights * cursor.array("<f8")[:, None]
    return weights.astype(np.float32)
