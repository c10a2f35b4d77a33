"""Index, classify and catalogue scanned documents in one DuckDB file."""

from typing import TYPE_CHECKING, Any

from ocrdb.exceptions import OcrdbError

if TYPE_CHECKING:
    from ocrdb.api import Archive, connect

__all__ = ["Archive", "OcrdbError", "connect"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `ocrdb --help` and OCR workers never load DuckDB.
    if name in ("Archive", "connect"):
        from ocrdb import api

        return getattr(api, name)
    raise AttributeError(f"module 'ocrdb' has no attribute {name!r}")
