"""Times each page of `ocrdb serve` on a large archive: python -m benchmarks.web_speed [--documents N]

"Idle" is a request after the server has let go of the file, as when someone has been reading a page.
"Busy" is the same request again at once. Each figure is the median of the repeats.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import httpx

import ocrdb
from benchmarks.common import print_table, served
from benchmarks.corpus import write_corpus
from ocrdb.archive.file import LINGER_SECONDS

FIXTURES = Path(__file__).parents[1] / "fixtures"
_TRAINING_DOCUMENTS = 5000
# Made-up names in many spellings: the author facet must have as much to group as in a tagged archive.
_ADD_AUTHORS = """
    INSERT INTO confirmed_authors BY NAME
    SELECT doc_id, author_no, given || ' ' || family AS name, given, family, 'catalog' AS source
    FROM (
        SELECT doc_id, author_no, hash(doc_id, author_no) % 40000 AS person,
            ['Ada', 'A.', 'Ben', 'Carla', 'C.', 'Dev', 'Elin'][1 + (person % 7)::INTEGER] AS given,
            'M' || translate(md5((person // 7)::VARCHAR)[:7], '0123456789', 'aeiourstln') AS family
        FROM document_registry, (VALUES (1), (2)) AS places(author_no)
        WHERE source_table IS NOT NULL
    )
"""


def build(path: Path, documents: int) -> None:
    """Noisy texts and a few scans, classified; half of the texts have no labels, so the queue is long."""
    write_corpus(path.with_suffix(".jsonl"), documents)
    with ocrdb.connect(path) as archive:
        archive.ingest(path.with_suffix(".jsonl"))
        archive.sql("DELETE FROM subject_decisions WHERE doc_id * 2 > ?", [documents], write=True)
        archive.sql(_ADD_AUTHORS, write=True)
        archive.ingest(*sorted((FIXTURES / "pages").iterdir())[:4])
        archive.train(where=f"doc_id <= {_TRAINING_DOCUMENTS}")
        archive.classify()
        archive.evaluate()
        archive.errors()


def requests(path: Path) -> list[tuple[str, str, dict[str, str] | None]]:
    with ocrdb.connect(path) as archive, archive.file.read() as db:
        text = db.value("SELECT max(doc_id) // 3 FROM document_registry")
        scan = db.value("SELECT min(doc_id) FROM files")
    return [
        ("Documents", "/", None),
        ("Documents, last page", "/?page=999999", None),
        ("Documents of a subject and folder", "/?subject=grain&folder=box-0000", None),
        ("Search, rare word", "/?q=sorghum", None),
        ("Search, common words", "/?q=company+said", None),
        ("Search, phrase", '/?q="crude oil"', None),
        ("A text", f"/documents/{text}", None),
        ("A text, with hits", f"/documents/{text}?q=said", None),
        *([("A scan, with hits", f"/documents/{scan}?q=water", None)] if scan else []),
        ("Review: choose the next", "/review", None),
        ("Review: show it", f"/review/{text}", None),
        ("Complete a subject", "/subjects?text=gr", None),
        ("Store a decision", f"/documents/{text}/decisions", {"accept": "grain"}),
        ("Undo it", "/undo", {"back": "/"}),
        ("Quality", "/quality", None),
        ("OCR errors", "/errors", None),
        ("SQL console", "/sql", None),
        ("SQL console, a query", "/sql", {"query": "SELECT subject, count(*) FROM labels GROUP BY ALL"}),
        ("Export form", "/export", None),
    ]


def measure(path: Path, repeats: int) -> None:
    wanted, table = requests(path), []
    with served(path) as (address, _), httpx.Client(base_url=address, timeout=120, trust_env=False) as client:

        def timed(url: str, form: dict[str, str] | None) -> float:
            started = time.perf_counter()
            response = client.request("POST" if form else "GET", url, data=form)
            assert response.status_code in (200, 303), response.text
            return time.perf_counter() - started

        for name, url, form in wanted:
            runs = []
            for _ in range(repeats):
                time.sleep(LINGER_SECONDS + 0.15)
                runs.append((timed(url, form), timed(url, form)))
            table.append(
                [name, *(round(1000 * statistics.median(times)) for times in zip(*runs, strict=True))]
            )
    print_table(["page", "idle, ms", "busy, ms"], table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--archive", type=Path, help="build it here and keep it, or use it if it is there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = options.archive or Path(folder, "archive.duckdb")
        if not path.exists():
            build(path, options.documents)
        measure(path, options.repeats)


if __name__ == "__main__":
    main()
