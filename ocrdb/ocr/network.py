"""Running one language's network on many lines at once."""

import time
from pathlib import Path

import numpy as np
import onnxruntime

from ocrdb.ocr.model_cache import converted_model

_BATCH_COLUMNS = 4000  # more than this no longer fits the processor's cache, and runs slower
_MAX_PADDING = 0.2


class Network:
    def __init__(self, model_file: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # every batch has another shape
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            converted_model(model_file), options, ["CPUExecutionProvider"]
        )
        self.height: int = self._session.get_inputs()[0].shape[2]

    def run(self, pictures: list[np.ndarray], deadline: float) -> list[np.ndarray]:
        """For each line's picture, the probability of every code at each step along it."""
        results = {}
        waiting = sorted(range(len(pictures)), key=lambda number: pictures[number].shape[1])
        while waiting:
            if time.monotonic() > deadline:
                raise TimeoutError
            numbers = [waiting.pop()]
            width = pictures[numbers[0]].shape[1]
            while (
                waiting
                and len(numbers) * width < _BATCH_COLUMNS
                and pictures[waiting[-1]].shape[1] >= (1 - _MAX_PADDING) * width
            ):
                numbers.append(waiting.pop())
            batch = np.ones((len(numbers), 1, self.height, width), np.float32)
            for row, number in enumerate(numbers):
                batch[row, 0, :, : pictures[number].shape[1]] = pictures[number]
            (output,) = self._session.run(None, {"lines": batch})
            stride = width // len(output)
            for row, number in enumerate(numbers):
                results[number] = output[: pictures[number].shape[1] // stride, row]
        return [results[number] for number in range(len(pictures))]
