"""What search recovers of the documents that exact search misses: python -m benchmarks.search_quality"""

import argparse
import random
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import duckdb

import ocrdb
from benchmarks.common import DATA, print_table, read_jsonl
from benchmarks.papers_faxes import write_texts

Index = dict[str, set[str]]


def index_of(connection: duckdb.DuckDBPyConnection, texts: dict[str, str]) -> Index:
    """The names of the texts that hold each word of four or more letters."""
    index = defaultdict(set)
    for name, words in connection.execute(
        "SELECT name, tokenize(text) FROM (SELECT unnest(?) AS name, unnest(?) AS text)",
        [list(texts), list(texts.values())],
    ).fetchall():
        for word in set(words):
            if len(word) >= 4 and word.isalpha():
                index[word].add(name)
    return index


def score(
    connection: duckdb.DuckDBPyConnection, queries: list[str], truth: Index, joined: Index
) -> list[object]:
    counts: Counter[str] = Counter()
    for word in queries:
        hits = connection.execute(
            "SELECT name, misread FROM matching_documents(?) JOIN document_registry USING (doc_id)", [word]
        ).fetchall()
        exact = {name for name, misread in hits if not misread}
        added = {name for name, misread in hits if misread}
        counts.update(
            missed=len(truth[word] - exact),
            found=len(hits),
            right=len(truth[word] & (exact | added)),
            added=len(added),
            recovered=len(truth[word] & added),
            added_right=len((truth[word] | joined[word]) & added),
        )
    return [
        counts["missed"],
        counts["recovered"] / counts["missed"],
        counts["right"] / counts["found"],
        counts["added_right"] / counts["added"],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queries", type=int, default=1000, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rows = read_jsonl(DATA / "text" / "icdar2017-pairs.jsonl.gz")
    results = []
    with tempfile.TemporaryDirectory() as scratch, ocrdb.connect(Path(scratch) / "icdar.duckdb") as archive:
        archive.ingest(
            write_texts([{"id": r["id"], "text": r["text"]} for r in rows], Path(scratch) / "ocr.jsonl")
        )
        for stage in ("ingest", "errors"):
            if stage == "errors":
                archive.errors()
            archive.close()
            with duckdb.connect(archive.path, read_only=True) as connection:
                truth = index_of(connection, {row["id"]: row["truth"] for row in rows})
                # The transcriptions keep the hyphens of line ends, but not the line ends.
                joined = index_of(
                    connection, {r["id"]: re.sub(r"(?<=\w)[-‐] ?", "", r["truth"]) for r in rows}
                )
                for fewest in (1, 3):
                    words = sorted(word for word, names in truth.items() if len(names) >= fewest)
                    queries = random.Random(options.seed).sample(words, options.queries)
                    results.append([stage, fewest, *score(connection, queries, truth, joined)])
    print_table(
        ["after", "fewest documents", "missed by exact search", "recovered", "precision", "of added alone"],
        results,
    )


if __name__ == "__main__":
    main()
