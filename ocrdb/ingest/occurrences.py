"""Runs the SQL tokenizer over many texts at once, with no need of the archive."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database


class Occurrences(NamedTuple):
    """One entry of `term_nos` and `text_nos` for each occurrence of a term, in no particular order."""

    vocabulary: pa.Array
    term_nos: NDArray[Any]
    text_nos: NDArray[Any]


@cache
def _tokenizer() -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect()
    connection.execute(files("ocrdb.sql").joinpath("macros", "01_tokenizer.sql").read_text("utf-8"))
    return connection


def find_occurrences(texts: pa.Table) -> Occurrences:
    """Tokenize the column `text`.

    Splitting at white space in Arrow is several times faster than tokenizing all the text, and leaves
    the tokenizer only the distinct strings.
    """
    with _tokenizer().cursor() as cursor:
        db = Database(cursor, lambda _: None)
        db.execute("SET enable_progress_bar = false")
        with db.arrow(texts=texts.select(["text"])):
            joined = db.table("SELECT join_broken_words(coalesce(text, '')) AS text FROM texts")
        split = pc.ascii_split_whitespace(joined["text"].combine_chunks())
        encoded = split.values.dictionary_encode()
        strings = to_arrow(string_no=np.arange(len(encoded.dictionary), dtype=np.int32))
        with db.arrow(strings=strings.append_column("string", encoded.dictionary)):
            found = db.table("SELECT string_no, unnest(split_terms(string)) AS term FROM strings")
    terms = found["term"].combine_chunks().dictionary_encode()
    terms_of_string = np.bincount(to_numpy(found["string_no"]), minlength=strings.num_rows)
    text_nos = np.repeat(np.arange(len(split), dtype=np.int32), np.diff(to_numpy(split.offsets)))
    term_nos, text_nos = _expand(
        to_numpy(encoded.indices), text_nos, terms_of_string, to_numpy(terms.indices)
    )
    return Occurrences(terms.dictionary, term_nos, text_nos)


def _expand(
    string_nos: NDArray[Any], text_nos: NDArray[Any], terms_of_string: NDArray[Any], term_nos: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Replace each string by its terms, which lie in `term_nos` string by string."""
    starts = np.cumsum(terms_of_string) - terms_of_string
    # Nearly every string is one term, and needs only a look-up.
    only_term = np.full(len(starts), -1, np.int32)
    only_term[terms_of_string == 1] = term_nos[starts[terms_of_string == 1]]
    looked_up = only_term.take(string_nos)
    is_single = looked_up >= 0
    others = np.flatnonzero(~is_single)
    repeats = terms_of_string[string_nos[others]]
    places = np.repeat(starts[string_nos[others]] - np.cumsum(repeats) + repeats, repeats)
    places += np.arange(len(places))
    return (
        np.concatenate([looked_up[is_single], term_nos[places]]),
        np.concatenate([text_nos[is_single], np.repeat(text_nos[others], repeats)]),
    )
