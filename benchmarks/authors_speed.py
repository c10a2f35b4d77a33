"""Times `ocrdb authors`, whole commands with their start-up, on articles' first pages and on plain text."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.authors_data import items
from benchmarks.common import DATA, OCRDB, print_table, timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=500, help="title pages to tag and to train on")
    parser.add_argument("--no-texts", action="store_true", help="leave out the table of plain OCR texts")
    options = parser.parse_args()
    chosen = (items("articles") + items("japanese"))[: options.pages]
    with tempfile.TemporaryDirectory() as folder:
        archive, texts, table = (
            Path(folder) / name for name in ("pages.duckdb", "texts.duckdb", "train.jsonl")
        )
        rows = [
            {"file": item.path.name, "title": item.record.title, "authors": item.record.authors}
            for item in chosen
        ]
        table.write_text("".join(json.dumps(row) + "\n" for row in rows))
        timed(*OCRDB, "ingest", archive, *(item.path for item in chosen))
        runs = {
            "tag title pages": timed(*OCRDB, "authors", archive, "--json"),
            "run again, nothing new": timed(*OCRDB, "authors", archive, "--json"),
            "train on them, and tag again": timed(*OCRDB, "authors", archive, "--train", table, "--json"),
            "tag with the trained model": timed(*OCRDB, "authors", archive, "--retag", "--json"),
        }
        if not options.no_texts:
            timed(*OCRDB, "ingest", texts, DATA / "text/tobacco-ocr.jsonl.gz")
            runs["tag plain OCR texts"] = timed(*OCRDB, "authors", texts, "--json")
    results = []
    for name, run in runs.items():
        pages = json.loads(run.output)["documents"]
        each = f"{1000 * run.seconds / pages:.1f}" if pages else ""
        results.append(
            [name, pages, f"{run.seconds:.1f}", f"{run.cpu_seconds:.1f}", each, round(run.peak_mb)]
        )
    print_table(["job", "pages", "seconds", "CPU seconds", "ms a page", "peak MB"], results)


if __name__ == "__main__":
    main()
