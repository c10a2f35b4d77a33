"""Stops commands at random moments, runs them again, and compares the rows with an undisturbed run's.

python -m benchmarks.crashes [--kills 200] [--interrupts 20] [--full-disks 20]

It needs no data set. A full disk is a limit on the size of any file that the command writes.
"""

import argparse
import json
import random
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from collections import Counter
from importlib.resources import files
from pathlib import Path

import ocrdb
from benchmarks.common import OCRDB, print_table

COMMANDS = ("ingest", "train", "classify", "merge", "compact")
# Times and record_ids differ from run to run by design.
_ROWS = (
    "SELECT doc_id, name, split, title FROM documents",
    "SELECT doc_id, path, sha256 FROM files",
    "FROM pages",
    "FROM tokens",
    "FROM alternatives",
    "FROM term_counts",
    "SELECT doc_id, subject, source FROM labels",
    "SELECT model, method, settings FROM models",
    "SELECT model, subject, term, round(weight, 5) FROM prototypes",
    "SELECT model, doc_id, subject, round(probability, 5), assigned FROM predictions",
)


def contents(path: Path) -> dict[str, object]:
    """A count and a checksum for each kind of row, and the invariants that do not hold."""
    with ocrdb.connect(path) as archive, archive.file.read() as db:
        sums = {query: db.rows(f"SELECT count(*), sum(hash(r)) FROM ({query}) AS r") for query in _ROWS}
        return {**sums, "faults": archive.check()}


class Trials:
    """Each command, the archive that it starts from, and what it ends in when left alone."""

    def __init__(self, folder: Path, scans: int, texts: int, commands: tuple[str, ...] = COMMANDS) -> None:
        self._folder = folder
        self._archive = folder / "run" / "archive.duckdb"
        fixtures = Path(str(files("ocrdb.fixtures") / "pages"))
        (folder / "input").mkdir()
        for scan in sorted(fixtures.iterdir())[:scans]:
            shutil.copy(scan, folder / "input")
        _write_texts(folder / "input" / "texts.jsonl", texts, seed=1)
        _write_texts(folder / "more.jsonl", texts, seed=2)
        self._arguments = {"ingest": [folder / "input"], "merge": [folder / "more.duckdb"]}
        with ocrdb.connect(folder / "more.duckdb") as more:
            more.ingest(folder / "more.jsonl")
        self.seconds, self.expected = {}, {}
        self._before: dict[str, Path | None] = {}
        before = None
        for command in commands:  # each starts from what the one before it left
            self._before[command] = before
            self._reset(command)
            started = time.monotonic()
            subprocess.run(self._words(command), check=True, capture_output=True)
            self.seconds[command] = time.monotonic() - started
            self.expected[command] = contents(self._archive)
            before = Path(shutil.copy(self._archive, folder / f"after-{command}.duckdb"))

    def disturb(self, command: str, how: str, share: float) -> bool:
        """Stop the command `share` of the way through, and check the outcome. False if it had finished."""
        self._reset(command)
        limit = int(share * 1.2 * (self._folder / f"after-{command}.duckdb").stat().st_size)
        with subprocess.Popen(
            self._words(command),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=(lambda: _limit_files(limit)) if how == "full disk" else _heed_interrupts,
        ) as process:
            if how != "full disk":
                time.sleep(share * self.seconds[command])
                process.send_signal(signal.SIGKILL if how == "SIGKILL" else signal.SIGINT)
            _, messages = process.communicate(timeout=300)
        # Until Python has started, nothing of ours can answer a signal.
        if how != "SIGKILL" and "Traceback" in messages and "cli/command.py" in messages:
            raise AssertionError(f"{command}, {how} at {share:.2f}:\n{messages}")
        if self._archive.exists() and (faults := contents(self._archive)["faults"]):
            raise AssertionError(f"{command}, {how} at {share:.2f}: {faults}")
        subprocess.run(self._words(command), check=True, capture_output=True)
        found = contents(self._archive)
        if differing := [query for query in found if found[query] != self.expected[command][query]]:
            raise AssertionError(f"{command}, {how} at {share:.2f}: other rows in {differing}")
        return process.returncode != 0

    def _words(self, command: str) -> list[str]:
        return [*OCRDB, command, str(self._archive), *map(str, self._arguments.get(command, ()))]

    def _reset(self, command: str) -> None:
        shutil.rmtree(self._archive.parent, ignore_errors=True)
        self._archive.parent.mkdir()
        if before := self._before[command]:
            shutil.copy(before, self._archive)


def _limit_files(size: int) -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def _heed_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore them


def _write_texts(path: Path, count: int, seed: int) -> None:
    choose = random.Random(seed)
    with path.open("w") as table:
        for number in range(count):
            subject = number % 5
            words = [f"w{int(choose.paretovariate(0.5)) % 5000 + 7 * subject}" for _ in range(80)]
            row = {"id": f"{seed}-{number}", "text": " ".join(words), "subjects": [f"subject {subject}"]}
            table.write(json.dumps(row) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--interrupts", type=int, default=20)
    parser.add_argument("--full-disks", type=int, default=20)
    options = parser.parse_args()
    choose = random.Random(0)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(Path(folder), scans=4, texts=1500)
        for how, count in {
            "SIGKILL": options.kills,
            "Ctrl-C": options.interrupts,
            "full disk": options.full_disks,
        }.items():
            tally: Counter[str] = Counter()
            for number in range(count):
                try:
                    stopped = trials.disturb(COMMANDS[number % len(COMMANDS)], how, choose.random())
                    tally["stopped" if stopped else "finished"] += 1
                except (AssertionError, subprocess.SubprocessError, ocrdb.OcrdbError) as error:
                    print(error, getattr(error, "stderr", ""), flush=True)
                    tally["failed"] += 1
            rows.append((how, count, tally["stopped"], tally["finished"], tally["failed"]))
    print_table(["disturbance", "trials", "stopped and recovered", "had finished", "failed"], rows)


if __name__ == "__main__":
    main()
