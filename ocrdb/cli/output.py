"""Prints a command's result as a table, JSON or CSV."""

import json
import re
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal

from ocrdb.cells import json_value, write_csv

if TYPE_CHECKING:
    from ocrdb.api import Rows

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WIDEST_PADDING = 80  # one long cell should not widen every row


def printable(text: str, keep: str = "") -> str:
    """Spell out control characters, so that a file's name or text cannot steer the terminal."""
    return _CONTROL.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


@dataclass(frozen=True)
class Output:
    format: Literal["text", "json", "csv"]

    def rows(self, result: "Rows") -> None:
        """Print rows. In JSON they are a list of objects."""
        if self.format == "json":
            self._json(result.dicts())
        elif self.format == "csv":
            write_csv(sys.stdout, result.columns, result.rows)
        elif result.columns:
            print(_table(result.columns, result.rows))

    def figures(self, figures: Mapping[str, Any], **tables: "Rows") -> None:
        """Print named figures, then tables. JSON has all in one object; CSV has the figures as one row."""
        if self.format == "json":
            self._json({**figures, **{name: table.dicts() for name, table in tables.items()}})
        elif self.format == "csv":
            write_csv(sys.stdout, list(figures), [list(figures.values())])
        else:
            shown = {name: value for name, value in figures.items() if value not in (None, [], (), {})}
            width = max(map(len, shown), default=0)
            for name, value in shown.items():
                print(f"{name.replace('_', ' '):<{width}}  {_cell(value)}")
            for table in tables.values():
                if table.rows:
                    print(f"\n{_table(table.columns, table.rows)}")

    def _json(self, value: Any) -> None:
        print(json.dumps(json_value(value), ensure_ascii=False, indent=2 if sys.stdout.isatty() else None))


def _cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case " ":  # as in a confusion, where it would look like nothing
            return "(space)"
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.3g}" if 0 < abs(value) < 0.001 else str(round(value, 4))
        case list() | tuple():
            return ", ".join(
                f"[{_cell(item)}]" if isinstance(item, list | tuple) else _cell(item) for item in value
            )
        case dict():
            return "{" + ", ".join(f"{_cell(key)}: {_cell(item)}" for key, item in value.items()) + "}"
    return printable(str(value))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") - bool(unicodedata.combining(c)) for c in text)


def _table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    laid_out = []
    for place, name in enumerate(columns):
        cells = [printable(name), *(_cell(row[place]) for row in rows)]
        width = min(max(map(_width, cells)), _WIDEST_PADDING)
        cells.insert(1, "-" * width)
        numeric = any(type(row[place]) in (int, float, Decimal) for row in rows)
        gaps = (" " * (width - _width(cell)) for cell in cells)
        laid_out.append(
            [gap + cell if numeric else cell + gap for cell, gap in zip(cells, gaps, strict=True)]
        )
    return "\n".join("  ".join(line).rstrip() for line in zip(*laid_out, strict=True))
