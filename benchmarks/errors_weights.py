"""Trains the networks of `ocrdb errors`, and writes ocrdb/misreadings/networks.json.

    python -m benchmarks.errors_weights FAXES.duckdb WORK_FOLDER

errors_training.py lists the texts. Samples of them stand for archives of every size.
"""

import json
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks import errors_corpora as corpora
from benchmarks.errors_training import Corpus, training_corpora
from ocrdb.archive.database import Database
from ocrdb.misreadings.analysis import Analysis
from ocrdb.misreadings.batches import count_terms, read_batch
from ocrdb.misreadings.candidates import Lessons
from ocrdb.misreadings.confusions import ConfusionModel
from ocrdb.misreadings.context import Context
from ocrdb.misreadings.evidence import Evidence, suspects
from ocrdb.misreadings.judge import Judgement, Outcome
from ocrdb.misreadings.networks import Network


@dataclass
class Sample:
    """One imaginary archive, and the truth about each of its suspect terms."""

    name: str
    evidence: Evidence
    weights: np.ndarray
    is_error: np.ndarray
    meant: list[set[str]]  # the words, and runs of words, that stood where the term was read
    hyphenated: set[str]

    def outcomes(self, respelt: np.ndarray) -> np.ndarray:
        def fits(words: np.ndarray) -> np.ndarray:
            return self.is_error & [word in meant for word, meant in zip(words, self.meant, strict=True)]

        whole = self.evidence.split.words
        terms = self.evidence.context.batch.terms[self.evidence.terms]
        resembles = [
            any(Levenshtein.normalized_similarity(term, word) >= 0.5 for word in meant)
            for term, meant in zip(terms, self.meant, strict=True)
        ]
        errors = [fits(self.evidence.joined.words), fits(respelt), self.is_error & resembles, self.is_error]
        return np.select(
            [fits(whole), *errors],
            [Outcome.SPLIT, Outcome.RUN_TOGETHER, Outcome.MISSPELLING, Outcome.UNKNOWN_WORD, Outcome.GARBAGE],
            np.where([word in self.hyphenated for word in whole], Outcome.FRAGMENT, Outcome.WORD),
        )


def samples_of(corpus: Corpus, db: Database) -> Iterator[Sample]:
    doc_ids = dict(db.rows("SELECT name, doc_id FROM document_registry"))
    both = db.rows(
        "SELECT tokenize(unnest($texts)), tokenize(unnest($truths))",
        {
            "texts": [pair["text"] for pair in corpus.pairs],
            "truths": [pair["truth"] for pair in corpus.pairs],
        },
    )
    true_terms = {term for _, truth in both for term in truth}
    hyphenated = {
        a + b for pair in corpus.pairs for a, b in re.findall(r"(\w+)-\s*(\w+)", pair["truth"].lower())
    }
    meant: dict[str, set[str]] = defaultdict(set)
    for seen_words, true_words in (gap for text, truth in both for gap in corpora.differences(text, truth)):
        for place, term in enumerate(seen_words):
            at = place * len(true_words) // len(seen_words)
            near = true_words[max(at - 3, 0) : at + 5]
            meant[term] |= {
                " ".join(near[start : start + n]) for start in range(len(near)) for n in (1, 2, 3, 4)
            }

    rng = np.random.default_rng(0)
    for size in [None, *corpus.sizes]:
        order = rng.permutation(
            [place for place, (text, _) in enumerate(both) if not size or len(text) <= size]
        )
        order = order[np.cumsum([len(both[place][0]) for place in order]) <= (size or np.inf)]
        if not len(order):
            continue
        chosen = np.sort([doc_ids[corpus.pairs[place]["id"]] for place in order])
        analysis = Analysis(count_terms(db, chosen), frozenset(), corpus.languages)
        context = Context(read_batch(db, chosen, analysis.vocabulary)[0], analysis.lexicon)
        if len(rows := np.flatnonzero(suspects(context))):
            terms = context.batch.terms[rows]
            yield Sample(
                f"{corpus.name} {size}",
                Evidence(rows, context, analysis.lexicon),
                # Small archives and frequent terms give few rows, but matter as much.
                corpus.weight
                * (3 if size and size <= 5_000 else 1)
                * (1 + np.log(context.batch.occurrences[rows])),
                np.array([term not in true_terms for term in terms]),
                [meant.get(term, set()) for term in terms],
                hyphenated,
            )


def fit(facts: list[np.ndarray], labels: list[np.ndarray], weights: list[np.ndarray], units: int) -> Network:
    rows = np.concatenate(facts)
    lowest, highest = np.quantile(rows, [0.0005, 0.9995], axis=0).astype(np.float32)
    rows = np.clip(rows, lowest, highest)
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    model = MLPClassifier((units,), alpha=0.1, batch_size=512, random_state=0)
    standard, weight = (rows - mean) / spread, np.concatenate(weights)
    for rate in (0.01, 0.003, 0.0005):
        model.set_params(warm_start=True, learning_rate_init=rate, max_iter=6)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.fit(standard, np.concatenate(labels), weight / weight.mean())
    (hidden, output), (hidden_biases, output_biases) = model.coefs_, model.intercepts_
    hidden = hidden / spread[:, None]
    return Network(lowest, highest, hidden, hidden_biases - mean @ hidden, output, output_biases)


def fit_ranker(samples: list[Sample], lessons: list[Lessons | None]) -> Network:
    facts, labels, weights = [], [], []
    for sample, learnt in zip(samples, lessons, strict=True):
        first = 0
        for pairs in sample.evidence.respellings:
            errors = sample.is_error[first + pairs.rows]
            rows, words = first + pairs.rows[errors], pairs.texts[pairs.words[errors]]
            facts.append(pairs.facts(learnt)[errors])
            labels.append(np.array([w in sample.meant[r] for r, w in zip(rows, words, strict=True)], bool))
            weights.append(sample.weights[rows])
            first += pairs.count
    return fit(facts, labels, weights, units=24)


def train(samples: list[Sample]) -> dict[str, Network]:
    networks: dict[str, Network] = {}
    weights = [sample.weights for sample in samples]
    runs = [
        Judgement(s.evidence, networks, ConfusionModel(), np.zeros(len(s.evidence.context.zipf)))
        for s in samples
    ]
    networks["first_ranker"] = fit_ranker(samples, [None] * len(samples))
    outcomes = [sample.outcomes(run.first_choice.words) for sample, run in zip(samples, runs, strict=True)]
    networks["first_detector"] = fit([run.first_facts() for run in runs], outcomes, weights, units=32)
    networks["second_ranker"] = fit_ranker(samples, [run.lessons for run in runs])
    outcomes = [sample.outcomes(run.second_choice.words) for sample, run in zip(samples, runs, strict=True)]
    networks["second_detector"] = fit([run.second_facts() for run in runs], outcomes, weights, units=48)
    return networks


def all_samples(sources: list[Corpus], work: Path) -> Iterator[Sample]:
    work.mkdir(parents=True, exist_ok=True)
    for corpus in sources:
        with (
            corpora.archive_of(corpus.pairs, work / f"{corpus.name}.duckdb") as archive,
            archive.file.read() as db,
        ):
            yield from samples_of(corpus, db)


def save(networks: dict[str, Network]) -> None:
    stored = {
        name: {part: np.round(values.astype(float), 5).tolist() for part, values in asdict(network).items()}
        for name, network in networks.items()
    }
    Path(str(files("ocrdb.misreadings") / "networks.json")).write_text(json.dumps(stored) + "\n")


if __name__ == "__main__":
    save(train(list(all_samples(training_corpora(Path(sys.argv[1])), Path(sys.argv[2])))))
