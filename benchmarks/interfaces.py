"""Times each feature through each interface: python -m benchmarks.interfaces [--archive LARGE.duckdb]

The tiny archive is the demo's, and the large one that of benchmarks.web_speed. The command line's time
is the whole process. Python and HTTP are called on an open archive, and SQL is a plain DuckDB client.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import httpx

import ocrdb
from benchmarks.common import OCRDB, print_table, served, timed
from benchmarks.web_speed import build

_TEXT = "The river rose after heavy rain, and wheat exports fell as the port closed for a week."
_REPEATS = 5


class Feature(NamedTuple):
    name: str
    command: list[object] | None
    python: Callable[[Any], object]
    sql: str | None = None
    http: str | tuple[str, dict[str, str]] | None = None  # an address to get, or one and a form to post


def features(name: str, subject: str, output: Path) -> list[Feature]:
    def query(title: str, sql: str, http: Any = None) -> Feature:
        return Feature(title, ["sql", sql], lambda a: a.sql(sql), sql, http or ("/sql", {"query": sql}))

    hundred = "doc_id <= 100"
    return [
        query("count documents", "SELECT count(*) FROM documents"),
        query("one row of catalog", "FROM catalog WHERE doc_id = 7"),
        query("subjects' sizes", "SELECT subject, count(*) FROM predictions WHERE assigned GROUP BY ALL"),
        query("a term in context", "FROM term_in_context('water') LIMIT 20"),
        query(
            "classify a text",
            f"FROM classify_text('{_TEXT}')",
            ("/v1/projects/default/suggest", {"text": _TEXT}),
        ),
        Feature("status", ["status"], lambda a: a.status()),
        Feature(
            "search", ["search", "water"], lambda a: a.search("water"), "FROM search('water')", "/?q=water"
        ),
        Feature("similar", ["similar", name], lambda a: a.similar(name), "FROM similar_documents(7)"),
        Feature(
            "explain",
            ["explain", name],
            lambda a: a.explain(name),
            f"FROM explain_subject(7, '{subject}')",
            "/documents/7",
        ),
        Feature(
            "review queue",
            ["queue"],
            lambda a: a.review_queue(mark=False),
            "FROM review_queue(size := 20)",
            "/review",
        ),
        Feature(
            "accept a subject",
            None,
            lambda a: a.accept(name, subject),
            http=("/documents/7/decisions", {"accept": subject}),
        ),
        Feature(
            "100 MARC records",
            ["export", output, "--where", hundred],
            lambda a: a.export(output, where=hundred),
            http="/oai?verb=ListRecords&metadataPrefix=marc21",
        ),
        Feature("classify, nothing new", ["classify"], lambda a: a.classify()),
    ]


def milliseconds(action: Callable[[], object]) -> int:
    """The median, after one call to warm up."""
    times = []
    for _ in range(_REPEATS + 1):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return round(1000 * statistics.median(times[1:]))


def measure(path: Path, output: Path) -> dict[str, list[int | None]]:
    """Each feature's times by command line, Python, SQL and HTTP."""
    with ocrdb.connect(path) as archive, archive.file.read() as db:
        [(name, subject)] = db.rows(
            "SELECT name, subject FROM predictions JOIN documents USING (doc_id) "
            "WHERE doc_id = 7 AND rank = 1"
        )
    wanted = features(name, subject, output)

    def column(field: str, run: Callable[[Any], object]) -> list[int | None]:
        calls = (getattr(feature, field) for feature in wanted)
        return [call and milliseconds(lambda call=call: run(call)) for call in calls]

    def request(call: Any) -> None:
        response = client.get(call) if isinstance(call, str) else client.post(call[0], data=call[1])
        assert response.status_code in (200, 303), response.text

    columns = [column("command", lambda words: timed(*OCRDB, words[0], path, *words[1:]))]
    with ocrdb.connect(path) as archive:
        columns.append(column("python", lambda call: call(archive)))
    with duckdb.connect(path, read_only=True) as plain:
        columns.append(column("sql", lambda sql: plain.execute(sql).fetchall()))
    with served(path) as (address, _), httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
        columns.append(column("http", request))
    return {feature.name: times for feature, *times in zip(wanted, *columns, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archive", type=Path, help="build the large one here, or use it if it is there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = options.archive or Path(folder, "large.duckdb")
        if not path.exists():
            build(path, 100_000)
        timed(*OCRDB, "demo", folder)
        tiny, large = (measure(each, Path(folder, "out.mrc")) for each in (Path(folder, "demo.duckdb"), path))
    print(f"ocrdb --help: {milliseconds(lambda: timed(*OCRDB, '--help'))} ms\n")
    print_table(
        ["ms, tiny / large", "command line", "Python", "SQL", "HTTP"],
        [
            (name, *("" if a is None else f"{a} / {b}" for a, b in zip(tiny[name], large[name], strict=True)))
            for name in tiny
        ],
    )


if __name__ == "__main__":
    main()
