"""Milliseconds a query, beside SQLite's FTS5 and DuckDB's fts: python -m benchmarks.search_speed"""

import argparse
import json
import statistics
import sys
import tempfile
import timeit
from pathlib import Path

import ocrdb
from benchmarks import search_peers
from benchmarks.common import print_table, timed
from benchmarks.corpus import write_corpus

# Plain texts have no boxes, and fetching them is part of a search on scans.
LAY_OUT = """
INSERT INTO page_words (doc_id, page_no, token_no, text, x0, y0, x1, y1)
SELECT doc_id, page_no, token_no, text, token_no % 12 * 140 + doc_id % 97 AS x, token_no // 12 * 30 AS y,
       x + 12 * length(text), y + 24
FROM tokens
ORDER BY doc_id, token_no;
UPDATE pages SET has_words = true;
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--errors", action="store_true", help="run `ocrdb errors` before searching")
    parser.add_argument("--fts-python", help="a Python that has the package duckdb-extension-fts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ocrdb.connect(Path(scratch) / "search.duckdb") as archive:
        texts = Path(scratch) / "texts.jsonl"
        write_corpus(texts, options.documents)
        archive.ingest(texts)
        archive.sql(LAY_OUT, write=True)
        if options.errors:
            archive.errors()
        archive.close()
        columns = {
            "ocrdb": search_peers.milliseconds(archive.search),
            "ocrdb, exact": search_peers.milliseconds(lambda query: archive.search(query, exact=True)),
        }
        similar = statistics.median(
            timeit.timeit(lambda doc_id=doc_id: archive.similar(doc_id), number=1) for doc_id in range(1, 12)
        )
        archive.close()
        peers = {"SQLite FTS5": ("fts5", sys.executable), "DuckDB fts": ("duckdb", options.fts_python)}
        for name, (peer, python) in peers.items():
            if python:
                columns[name] = json.loads(timed(python, search_peers.__file__, peer, texts, scratch).output)
    print(f"{options.documents:,} one-page documents; milliseconds for the best {search_peers.TOP}\n")
    rows = [
        [kind, *(f"{times[kind]:.1f}" if kind in times else "" for times in columns.values())]
        for kind in search_peers.QUERIES
    ]
    print_table(
        ["query", *columns],
        [*rows, ["similar documents", f"{1000 * similar:.1f}", *[""] * (len(columns) - 1)]],
    )


if __name__ == "__main__":
    main()
