"""Times loading a vocabulary and labels, and completing a subject.

python -m benchmarks.labels_speed [--documents N]
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import ocrdb
from benchmarks.common import DATA, OCRDB, print_table, timed

VOCABULARY = DATA / "library-subjects" / "gnd-vocabulary.tsv"
THESAURUS = DATA / "library-subjects" / "stw-skos.ttl"
RDFLIB = "import rdflib, sys; rdflib.Graph().parse(sys.argv[1])"


def write_inputs(folder: Path, documents: int) -> list[str]:
    """Texts, and two labels for each, by label in capitals and by URI. Gives the vocabulary's labels."""
    subjects = [line.split("\t")[:2] for line in VOCABULARY.read_text("utf-8").splitlines()]
    chance = random.Random(0)
    with (
        (folder / "texts.jsonl").open("w") as texts,
        (folder / "labels.tsv").open("w", encoding="utf-8") as labels,
    ):
        labels.write("file\tsubject\n")
        for number in range(documents):
            box, name = f"box{number // 100}", f"{number % 100:04}"
            texts.write(json.dumps({"id": f"{box}/{name}.tif", "text": f"text {number}"}) + "\n")
            labels.write(f"C:\\Scans\\{box}\\{name}.tif\t{chance.choice(subjects)[0]}\n")
            labels.write(f"C:\\Scans\\{box}\\{name}.tif\t{chance.choice(subjects)[1].upper()}\n")
    return [label for _, label in subjects]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=100_000)
    documents = parser.parse_args().documents
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        labels = write_inputs(folder, documents)
        path = folder / "archive.duckdb"
        timed(*OCRDB, "ingest", path, folder / "texts.jsonl")
        runs = {
            f"`label --vocabulary`, {len(labels):,} subjects": (
                *OCRDB,
                "label",
                path,
                "--vocabulary",
                VOCABULARY,
            ),
            f"`label`, {2 * documents:,} rows with Windows paths": (
                *OCRDB,
                "label",
                path,
                folder / "labels.tsv",
            ),
            "`label`, the same file again": (*OCRDB, "label", path, folder / "labels.tsv"),
            "`label --vocabulary`, STW in SKOS": (
                *OCRDB,
                "label",
                folder / "stw.duckdb",
                "--vocabulary",
                THESAURUS,
            ),
            "rdflib, only parsing STW": (sys.executable, "-c", RDFLIB, THESAURUS),
        }
        rows = [(job, *timed(*command)[:3]) for job, command in runs.items()]
        print_table(["job", "seconds", "CPU seconds", "peak MB"], rows)

        rows = []
        with ocrdb.connect(path) as archive:
            archive.complete_subject("warm")
            for letters in (1, 3, 8):
                seconds = []
                for label in random.Random(letters).sample(labels, 20):
                    started = time.perf_counter()
                    archive.complete_subject(label[:letters])
                    seconds.append(time.perf_counter() - started)
                rows.append((letters, round(1000 * statistics.median(seconds)), round(1000 * max(seconds))))
        print_table(["completion: letters typed", "median ms", "slowest ms"], rows)


if __name__ == "__main__":
    main()
