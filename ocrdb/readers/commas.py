"""Tells whether a table's commas part subjects ("grain, wheat") or lie inside them ("Art, Ancient")."""

import logging
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from ocrdb.readers.cells import SEPARATORS

log = logging.getLogger("ocrdb")


def separators_in(path: Path, cells: Iterable[str], known: Collection[str] = ()) -> str:
    """The characters that part this table's subjects. A judgement on commas is never made in silence.

    Commas part subjects if the table uses no other separator and, in most cells that have them, either no
    space follows or what follows is a subject elsewhere. `known` holds a vocabulary's names, in lower case.
    """
    leading, with_commas = set(), []
    for line in (line.strip() for cell in cells for line in cell.splitlines()):
        if line.startswith(("[", "<", "http")):
            continue
        first, *rest = (part.strip() for part in line.lower().split(","))
        leading.add(first)
        if line.lower() in known:
            continue
        if any(separator in line for separator in SEPARATORS):
            return SEPARATORS
        if rest:
            with_commas.append((line, rest))
    lists = [
        line
        for line, rest in with_commas
        if re.search(r"[^\d\s],\S", line) or any(part in leading or part in known for part in rest)
    ]
    advice = "If that is wrong, load it with `ocrdb label --separator`"
    if 2 * len(lists) > len(with_commas):
        log.warning("%s: commas were taken to part subjects, as in %r. %s ';'.", path, min(lists), advice)
        return ","
    if with_commas:
        log.warning("%s: %r was taken for one subject. %s ','.", path, min(with_commas)[0], advice)
    return SEPARATORS
