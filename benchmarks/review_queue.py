"""Labelling Reuters from no labels at all, in the queue's order and at random.

python -m benchmarks.review_queue [--seeds 3] [--round 50]

The archive holds the training stories only. Each model is scored on the test stories in a copy of it.
"""

import argparse
import json
import logging
import random
import shutil
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import ocrdb
from benchmarks.common import DATA, print_table, read_jsonl
from benchmarks.papers_faxes import Story, write_texts

QUEUED = (300, 700, 1000, 1300)
RANDOM = (700, 2000)


class Simulation:
    def __init__(self, folder: Path, pool: list[Story], tests: Path) -> None:
        self.folder, self.tests = folder, tests
        self.truth = {story["id"]: story["subjects"] for story in pool}
        self.archive = ocrdb.connect(folder / "pool.duckdb")
        unlabelled = [{"id": story["id"], "text": story["text"]} for story in pool]
        self.archive.ingest(write_texts(unlabelled, folder / "pool.jsonl"))
        self.done: list[str] = []

    def label(self, names: list[str]) -> None:
        self.done += names
        table = self.folder / f"labels-{len(self.done)}.jsonl"
        table.write_text("".join(json.dumps({"file": n, "subjects": self.truth[n]}) + "\n" for n in names))
        self.archive.label(table)
        self.archive.train()

    def micro_f1(self) -> float:
        self.archive.close()
        with ocrdb.connect(shutil.copy(self.archive.path, self.folder / "scored.duckdb")) as copy:
            copy.ingest(self.tests)
            return copy.evaluate(where=f"doc_id > {len(self.truth)}").micro_f1


def in_queue_order(simulation: Simulation, size: int) -> list[float]:
    """Every label counts, also the fifth that the queue keeps for testing and does not train on."""
    scores = []
    for labels in QUEUED:
        while len(simulation.done) < labels:
            simulation.label(
                list(simulation.archive.review_queue(min(size, labels - len(simulation.done))).name)
            )
            simulation.archive.classify()
        scores.append(simulation.micro_f1())
    return scores


def at_random(simulation: Simulation, size: int) -> list[float]:
    scores = []
    for labels in RANDOM:
        simulation.label(list(simulation.truth)[len(simulation.done) : labels])
        scores.append(simulation.micro_f1())
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--round", type=int, default=50, help="labels between trainings")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    stories = read_jsonl(DATA / "text/reuters.jsonl.gz")
    pool, tests = ([story for story in stories if story["split"] == split] for split in ("train", "test"))
    rows = []
    for order, sizes in ((in_queue_order, QUEUED), (at_random, RANDOM)):
        runs = []
        for seed in range(options.seeds):
            with TemporaryDirectory() as name:
                shuffled = random.Random(seed).sample(pool, len(pool))
                simulation = Simulation(Path(name), shuffled, write_texts(tests, Path(name, "tests.jsonl")))
                runs.append(order(simulation, options.round))
        for labels, scores in zip(sizes, zip(*runs, strict=True), strict=True):
            rows.append([order.__name__.replace("_", " "), labels, mean(scores), min(scores), max(scores)])
    print_table(["order", "labels", "micro F1, mean", "lowest", "highest"], rows)


if __name__ == "__main__":
    main()
