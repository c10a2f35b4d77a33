"""Times one peer's searches and prints them as JSON: python search_peers.py fts5|duckdb TEXTS.jsonl FOLDER

It imports nothing of ocrdb's, so that DuckDB's fts extension can run in an environment of its own.
"""

import json
import sqlite3
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

TOP = 20
QUERIES = {
    "rare word": ["zambia", "sorghum", "menthol", "tungsten", "rotterdam"],
    "common word": ["wheat", "tobacco", "agreement", "market", "company"],
    "stopword": ["the", "and", "of"],
    "number": ["1987", "2.5", "100"],
    "three words": ["wheat exports china", "bank interest rates", "cigarette smoking health"],
    "phrase": ['"crude oil"', '"trade deficit"', '"philip morris"'],
    "phrase of stopwords": ['"of the"'],
}
Search = Callable[[str], object]


def milliseconds(search: Search, skipped: tuple[str, ...] = ()) -> dict[str, float]:
    """For each kind, the median over its queries of the median of three runs, after one to warm up."""

    def run(query: str) -> float:
        started = time.perf_counter()
        search(query)
        return 1000 * (time.perf_counter() - started)

    return {
        kind: statistics.median(statistics.median([run(query) for _ in range(4)][1:]) for query in queries)
        for kind, queries in QUERIES.items()
        if kind not in skipped
    }


def fts5(texts: Path, folder: Path) -> dict[str, float]:
    connection = sqlite3.connect(folder / "fts5.sqlite")
    connection.execute("PRAGMA cache_size = -1000000")
    connection.execute("CREATE VIRTUAL TABLE pages USING fts5(id UNINDEXED, text)")
    with connection, texts.open(encoding="utf-8") as lines:
        connection.executemany("INSERT INTO pages VALUES (:id, :text)", map(json.loads, lines))
        connection.execute("INSERT INTO pages(pages) VALUES ('optimize')")
    sql = f"SELECT id, rank, snippet(pages, 1, '', '', '…', 25) FROM pages(?) ORDER BY rank LIMIT {TOP}"
    return milliseconds(
        lambda query: connection.execute(sql, [f'"{query}"' if "." in query else query]).fetchall()
    )


def duckdb_fts(texts: Path, folder: Path) -> dict[str, float]:
    import duckdb
    import duckdb_extension_fts

    connection = duckdb.connect(folder / "fts.duckdb")
    connection.load_extension(str(next(Path(duckdb_extension_fts.__path__[0]).rglob("fts.duckdb_extension"))))
    connection.execute("CREATE TABLE pages AS SELECT id, text FROM read_json(?)", [str(texts)])
    connection.execute(
        "PRAGMA create_fts_index('pages', 'id', 'text', "
        "stemmer = 'none', stopwords = 'none', ignore = '[^a-z0-9]+')"
    )
    sql = (
        "SELECT id, fts_main_pages.match_bm25(id, ?, conjunctive := 1) AS score FROM pages "
        f"WHERE score IS NOT NULL ORDER BY score DESC LIMIT {TOP}"
    )
    return milliseconds(
        lambda query: connection.execute(sql, [query]).fetchall(), ("phrase", "phrase of stopwords")
    )


if __name__ == "__main__":
    peer, texts, folder = sys.argv[1:]
    print(json.dumps({"fts5": fts5, "duckdb": duckdb_fts}[peer](Path(texts), Path(folder))))
