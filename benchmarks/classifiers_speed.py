"""Whole commands beside scikit-learn and Annif.

python -m benchmarks.classifiers_speed [texts] [library] [single] [--documents N] [--annif COMMAND]
"""

import argparse
import json
import re
import shutil
import statistics
import sys
import timeit
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

import ocrdb
from benchmarks.classifiers_data import LIBRARY, archive_of
from benchmarks.common import DATA, OCRDB, Run, print_table, read_jsonl, timed
from benchmarks.corpus import write_corpus

# Omikuji as Bonsai: shallow trees of unbalanced clusters.
ANNIF_PROJECT = """[bonsai]
name=bonsai
language=en
backend=omikuji
analyzer=snowball(english)
vocab=gnd
cluster_balanced=False
cluster_k=100
max_depth=3
"""
# Annif splits sentences with NLTK, which needs these files to exist. Empty ones leave its words the same.
PUNKT_FILES = ("abbrev_types.txt", "collocations.tab", "ortho_context.tab", "sent_starters.txt")


def total(*runs: Run) -> Run:
    seconds, cpu_seconds, peaks, outputs = zip(*runs, strict=True)
    return Run(sum(seconds), sum(cpu_seconds), max(peaks), outputs[-1])


def cell(run: Run) -> str:
    return f"{run.seconds:.1f} s, {run.peak_mb:,.0f} MB"


def texts(folder: Path, options: argparse.Namespace) -> None:
    """Ingest, train and classify; then train and classify again on the stored archive."""
    rows = []
    for method in options.methods:
        documents = options.linear_documents if method == "linear" else options.documents
        source, archive = folder / f"{documents}.jsonl", folder / f"{method}.duckdb"
        if not source.exists():
            write_corpus(source, documents)
        peer = timed(sys.executable, "-m", "benchmarks.classifiers_peers", method, source, folder / "out")
        ingest = timed(*OCRDB, "ingest", archive, source)
        train, classify = (
            timed(*OCRDB, "train", archive, "--method", method),
            timed(*OCRDB, "classify", archive),
        )
        again = timed(*OCRDB, "train", archive, "--method", method)
        whole = total(ingest, train, classify)
        rows.append(
            [method, f"{documents:,}", cell(peer), cell(whole), f"{peer.seconds / whole.seconds:.1f}x"]
            + [" + ".join(f"{run.seconds:.1f}" for run in (ingest, train, classify))]
            + [cell(again), f"{peer.seconds / again.seconds:.1f}x"]
        )
    columns = ["method", "texts", "scikit-learn", "ocrdb", "ratio", "ingest + train + classify"]
    print_table([*columns, "training again", "ratio"], rows)


def by_annif(command: str, folder: Path) -> tuple[Run, Run]:
    punkt = folder / "tokenizers" / "punkt_tab" / "english"
    punkt.mkdir(parents=True)
    for name in PUNKT_FILES:
        (punkt / name).touch()
    (folder / "projects.cfg").write_text(ANNIF_PROJECT)
    env = {"NLTK_DATA": folder, "ANNIF_PROJECTS": folder / "projects.cfg", "ANNIF_DATADIR": folder / "annif"}

    def annif(*words: object) -> Run:
        return timed(command, *words, env={name: str(value) for name, value in env.items()})

    return annif("load-vocab", "gnd", LIBRARY / "gnd-vocabulary.tsv", "--language", "en"), total(
        annif("train", "bonsai", LIBRARY / "tibkat-train.tsv.gz", "--jobs", 0),
        annif("eval", "bonsai", LIBRARY / "tibkat-test.tsv.gz", "--jobs", 0, "--metric", "F1@5"),
    )


def library(folder: Path, options: argparse.Namespace) -> None:
    """Annif reads the texts while it trains and evaluates, so ocrdb's time includes their ingest."""
    archive = folder / "library.duckdb"
    vocabulary = timed(*OCRDB, "label", archive, "--vocabulary", LIBRARY / "gnd-vocabulary.tsv")
    ours = total(
        timed(*OCRDB, "ingest", archive, LIBRARY / "tibkat-train.tsv.gz", "--split", "train"),
        timed(*OCRDB, "ingest", archive, LIBRARY / "tibkat-test.tsv.gz", "--split", "test"),
        timed(*OCRDB, "train", archive),
        timed(*OCRDB, "evaluate", archive, "--json"),
    )
    rows = [["ocrdb", cell(vocabulary), cell(ours), json.loads(ours.output)["f1_at_5"], ""]]
    if options.annif:
        vocabulary, theirs = by_annif(options.annif, folder)
        f1 = float(re.search(r"F1@5:\s*([\d.]+)", theirs.output)[1])
        rows[0][-1] = f"{theirs.seconds / ours.seconds:.1f}x"
        rows.append(["Annif, Omikuji Bonsai", cell(vocabulary), cell(theirs), f1, ""])
    print_table(["TIBKAT", "load the vocabulary", "read, train and evaluate", "F1@5", "ratio"], rows)


def single(folder: Path, options: argparse.Namespace) -> None:
    stories = [row["text"] for row in read_jsonl(DATA / "text/reuters.jsonl.gz")[-50:]]

    def median(call) -> str:
        return (
            f"{1000 * statistics.median(timeit.timeit(lambda t=t: call(t), number=1) for t in stories):.1f}"
        )

    with archive_of("reuters", None) as archive:
        archive.train()
        archive.close()
        path = shutil.copy(archive.path, folder / "reuters.duckdb")
    with ocrdb.connect(path) as archive:
        rows = [["Python", median(archive.classify_text)]]
    with duckdb.connect(path, read_only=True) as plain:
        rows.append(["SQL", median(lambda text: plain.execute("FROM classify_text(?)", [text]).fetchall())])
    print_table(["classify_text with Reuters' model", "median, ms"], rows)


def main() -> None:
    parts = {"texts": texts, "library": library, "single": single}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="all by default")
    parser.add_argument("--methods", nargs="+", default=["rocchio", "bayes", "linear"])
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--linear-documents", type=int, default=20_000, help="its peer is slow")
    parser.add_argument(
        "--annif", default=shutil.which("annif"), help="its command; left out if there is none"
    )
    options = parser.parse_args()
    for part in options.parts or parts:
        with TemporaryDirectory() as folder:
            parts[part](Path(folder), options)


if __name__ == "__main__":
    main()
