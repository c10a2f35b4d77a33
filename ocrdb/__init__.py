"""Index, classify and catalogue scanned documents in one DuckDB file."""

__version__ = "0.1.0"
