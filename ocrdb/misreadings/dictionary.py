"""The user's own words: names, jargon and spellings that are never errors."""

from collections.abc import Sequence
from pathlib import Path

from ocrdb.archive.database import Database
from ocrdb.exceptions import InputError
from ocrdb.readers.arrays import string_table
from ocrdb.readers.streams import read_lines


def read_dictionaries(db: Database, paths: Sequence[Path]) -> frozenset[str]:
    """Every term of these text files, so a list, a CSV export and running text all serve."""
    terms: set[str] = set()
    for path in paths:
        with db.arrow(lines=string_table(["line"], [(line,) for line in read_lines(path)])):
            found = db.rows("SELECT DISTINCT unnest(split_terms(line)) FROM lines")
        if not found:
            raise InputError(path, "has no words; a dictionary is a text file with a word on each line")
        terms.update(term for (term,) in found)
    return frozenset(terms)


def stored_dictionary(db: Database) -> frozenset[str]:
    return frozenset(term for (term,) in db.rows("SELECT term FROM dictionary_terms"))
