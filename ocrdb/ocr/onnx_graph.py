"""Tesseract's network as an ONNX graph: a batch of line pictures in, each step's probabilities out."""

import unicodedata
from collections.abc import Iterator
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ocrdb.ocr.installation import UnsupportedModel
from ocrdb.ocr.traineddata import Layer, TrainedData

_ONNX_GATE_ORDER = (1, 3, 2, 0)  # input, output, forget, cell


def build_graph(model: TrainedData, quantised: bool) -> bytes:
    """The input is [line, 1, y, x], from -1 for ink to 1 for paper; the output is [step, line, code]."""
    right_to_left = sum(
        unicodedata.bidirectional(text[0]) in ("R", "AL") for text in model.characters() if text
    )
    if right_to_left > 10:
        raise UnsupportedModel("its script runs from right to left")
    graph = _Graph(quantised)
    layers = list(_flattened(model.network()[0]))
    kinds = [kind for kind, _ in layers]
    rest = set(kinds[5:-1]) - {"LSTM", "RTLReversed LSTM"}
    front = ["Input", "Convolve", "Tanh", "Maxpool", "XYTranspose SummLSTM"]
    if kinds[:5] != front or rest or kinds[-1] != "Softmax":
        raise UnsupportedModel(f"its layers are {', '.join(kinds)}")
    source, window, filters, pool, summary, *recurrent, output = (layer for _, layer in layers)
    _, height, _, depth, _ = source.shape
    if depth != 1 or height == 0:
        raise UnsupportedModel("it does not read grey lines of one height")

    half_x, half_y = window.shape
    weights = filters.weights[0]
    kernel = weights[:, :-1].reshape(-1, 1, 2 * half_x + 1, 2 * half_y + 1).transpose(0, 1, 3, 2)
    value = graph.add("Conv", "lines", kernel, weights[:, -1], pads=[half_y, half_x] * 2)
    # tanh never falls, so pooling before it gives the same values from a ninth of the work.
    value = graph.add("MaxPool", value, kernel_shape=pool.shape[::-1], strides=pool.shape[::-1])
    value = graph.add("Transpose", graph.add("Tanh", value), perm=[2, 3, 0, 1])  # y, x, line, feature
    steps_and_lines = graph.add("Shape", value, start=1, end=3)
    value = graph.lstm(graph.add("Reshape", value, np.array([0, -1, len(weights)])), summary, last_only=True)
    value = graph.add("Reshape", value, graph.add("Concat", steps_and_lines, np.array([-1]), axis=0))
    for kind, layer in zip(kinds[5:-1], recurrent, strict=True):
        value = graph.lstm(value, layer, direction="forward" if kind == "LSTM" else "reverse")
        value = graph.add("Squeeze", value, np.array([1]))
    value = graph.add("MatMul", value, output.weights[0][:, :-1].T)
    value = graph.add("Softmax", graph.add("Add", value, output.weights[0][:, -1]))
    return graph.serialised(height, value)


def _flattened(layer: Layer, wrappers: str = "") -> Iterator[tuple[str, Layer]]:
    if not layer.children:
        yield wrappers + layer.kind, layer
    for child in layer.children:
        yield from _flattened(child, wrappers if layer.kind == "Series" else f"{wrappers}{layer.kind} ")


class _Graph:
    def __init__(self, quantised: bool) -> None:
        self._quantised = quantised
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: str | np.ndarray, output_no: int = 0, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [""] * output_no + [result], **attributes))
        return result

    def lstm(self, value: str, layer: Layer, last_only: bool = False, direction: str = "forward") -> str:
        gates = np.vstack([layer.weights[gate] for gate in _ONNX_GATE_ORDER])
        bias = np.concatenate([gates[:, -1], np.zeros_like(gates[:, -1])])[None]
        options: dict[str, Any] = {
            "hidden_size": len(gates) // 4,
            "direction": direction,
            "output_no": int(last_only),
        }
        if not self._quantised:
            return self.add(
                "LSTM",
                value,
                gates[None, :, : layer.inputs],
                gates[None, :, layer.inputs : -1],
                bias,
                **options,
            )
        # Tesseract's own scale for each row, so that an int8 model's weights come through unchanged.
        scales = np.maximum(np.abs(gates).max(axis=1), 1e-12)[None] / np.float32(127)
        integers = np.round(gates.T / scales).astype(np.int8)[None]
        zeros = np.zeros(scales.shape, np.int8)
        matrices = integers[:, : layer.inputs], integers[:, layer.inputs : -1]
        unused = [""] * 4  # lengths, first output, first state, peepholes
        inputs = [value, *matrices, bias, *unused, scales, zeros, scales, zeros]
        return self.add("DynamicQuantizeLSTM", *inputs, domain="com.microsoft", **options)

    def serialised(self, height: int, output: str) -> bytes:
        source = helper.make_tensor_value_info("lines", TensorProto.FLOAT, ["lines", 1, height, "width"])
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, ["steps", "lines", "codes"])
        graph = helper.make_graph(self._nodes, "tesseract", [source], [result], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()

    def _constant(self, values: np.ndarray) -> str:
        self._constants.append(
            numpy_helper.from_array(np.ascontiguousarray(values), f"constant{len(self._constants)}")
        )
        return self._constants[-1].name
