"""Converted models, kept in the user's cache folder so that each is converted once."""

import hashlib
import struct
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from ocrdb.ocr.installation import UnsupportedModel

_CONVERTER = [Path(__file__).with_name(name) for name in ("onnx_graph.py", "traineddata.py")]


def converted_model(model_file: Path, quantised: bool = True) -> bytes:
    """The ONNX graph of a .traineddata file. Raises UnsupportedModel."""
    try:
        status = model_file.stat()
    except OSError as error:
        raise UnsupportedModel("its file cannot be found") from error
    key = hashlib.sha256(repr((str(model_file), status.st_size, status.st_mtime_ns, quantised)).encode())
    for source in _CONVERTER:
        key.update(source.read_bytes())
    cached = platformdirs.user_cache_path("ocrdb") / f"{model_file.stem}-{key.hexdigest()[:16]}.model"
    with suppress(OSError):
        content = cached.read_bytes()
        if hashlib.sha256(content[32:]).digest() == content[:32]:
            return content[32:]
    graph = _convert(model_file, quantised)
    with suppress(OSError):  # without a cache, each process converts for itself
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=cached.parent, delete=False) as draft:
            draft.write(hashlib.sha256(graph).digest() + graph)
        Path(draft.name).replace(cached)
    return graph


def _convert(model_file: Path, quantised: bool) -> bytes:
    from ocrdb.ocr.onnx_graph import build_graph
    from ocrdb.ocr.traineddata import TrainedData

    try:
        return build_graph(TrainedData(model_file), quantised)
    except (OSError, ValueError, struct.error) as error:
        raise UnsupportedModel(f"its file cannot be understood ({error})") from error
