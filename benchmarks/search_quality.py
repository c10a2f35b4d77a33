"""What search recovers of the documents that exact search misses: python -m benchmarks.search_quality"""

import argparse
import tempfile
from pathlib import Path

import duckdb

import ocrdb
from benchmarks.common import DATA, print_table, read_jsonl
from benchmarks.papers_faxes import write_texts

PRINTED = """
CREATE TEMP TABLE printed AS
SELECT DISTINCT id AS name, unnest(tokenize(truth)) AS word FROM read_json($truth)
"""
QUERIES = """
CREATE TEMP TABLE queries AS
SELECT word, count(*) AS documents FROM printed WHERE regexp_full_match(word, '\\pL{4,}')
GROUP BY word ORDER BY md5(word) LIMIT $queries
"""
SEARCH = """
CREATE TEMP TABLE outcomes AS
WITH hits AS (
    SELECT q.word, d.name, m.misread
    FROM queries AS q, matching_documents(q.word) AS m JOIN document_registry AS d USING (doc_id)
)
SELECT word, name, documents, misread, p.name IS NOT NULL AS relevant
FROM hits FULL JOIN printed AS p USING (word, name) JOIN queries USING (word)
"""
SCORE = """
SELECT
    count(*) FILTER (relevant AND misread IS NOT false) AS missed,
    count(*) FILTER (relevant AND misread) / missed,
    avg(relevant::INTEGER) FILTER (misread IS NOT NULL),
    avg(relevant::INTEGER) FILTER (NOT misread),
    avg(relevant::INTEGER) FILTER (misread)
FROM outcomes WHERE {}
"""
PARTS = {
    "all": "true",
    "words in 3 or more texts": "documents >= 3",
    "words of 6 or more letters": "length(word) >= 6",
    "the evaluation texts": "name LIKE 'eval%'",
}


def score(archive: Path, truth: Path, queries: int) -> list[list[object]]:
    with duckdb.connect(archive, read_only=True) as connection:
        connection.execute(PRINTED, {"truth": str(truth)})
        connection.execute(QUERIES, {"queries": queries})
        connection.execute(SEARCH)
        return [[part, *connection.execute(SCORE.format(test)).fetchall()[0]] for part, test in PARTS.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queries", type=int, default=6000)
    queries = parser.parse_args().queries
    source = DATA / "text" / "icdar2017-pairs.jsonl.gz"
    texts = [{"id": row["id"], "text": row["text"]} for row in read_jsonl(source)]
    with tempfile.TemporaryDirectory() as scratch, ocrdb.connect(Path(scratch) / "icdar.duckdb") as archive:
        archive.ingest(write_texts(texts, Path(scratch) / "ocr.jsonl"))
        rows = [["ingest", *row] for row in score(archive.path, source, queries)]
        archive.errors()
        archive.close()
        rows += [["errors", *row] for row in score(archive.path, source, queries)]
    print_table(
        ["after", "queries and texts", "missed", "recovered", "precision", "of exact hits", "of added hits"],
        rows,
    )


if __name__ == "__main__":
    main()
