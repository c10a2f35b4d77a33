"""All that speaks for or against each suspect term of a batch, as one row of numbers a term."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ocrdb.misreadings.candidates import Choice, Lessons, Respellings, run_together, split_off
from ocrdb.misreadings.channel import Channel
from ocrdb.misreadings.context import Context
from ocrdb.misreadings.lexicon import Lexicon
from ocrdb.misreadings.networks import Network, columns
from ocrdb.misreadings.spelling import LetterModel, letter_runs

TERMS_AT_ONCE = 30_000
THREADS = min(os.cpu_count() or 1, 4)  # NumPy lets them run side by side; each takes some 150 MB
BEYOND_DOUBT = 4.5  # on the Zipf scale
BEYOND_DOUBT_IF_VETTED = 3.5


def _in_parallel(function: Callable[[Any], Any], chunks: Sequence[Any]) -> list[Any]:
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(function, chunks))


def _stacked(choices: list[Choice]) -> Choice:
    return Choice(*(np.concatenate(arrays) for arrays in zip(*choices, strict=True)))


def suspects(context: Context) -> np.ndarray:
    """Which terms could be misreadings."""
    doubtful = context.zipf < np.where(context.vetted, BEYOND_DOUBT_IF_VETTED, BEYOND_DOUBT)
    return context.judgeable & doubtful & ~context.own & (context.spellings.lengths > 1)


class Evidence:
    def __init__(self, terms: np.ndarray, context: Context, lexicon: Lexicon) -> None:
        """`terms` are the rows of the batch that are to be judged."""
        self.terms, self.context, self.alphabet = terms, context, lexicon.alphabet
        self.share_of_suspects = len(terms) / suspects(context).sum()
        self._chunks = np.array_split(terms, len(terms) // TERMS_AT_ONCE + 1)
        channels = Channel.of_shapes(lexicon.alphabet), Channel.of_writers(lexicon.alphabet)
        self.respellings = _in_parallel(
            lambda chunk: Respellings(chunk, context, lexicon, *channels), self._chunks
        )
        self.joined = _stacked(
            _in_parallel(lambda chunk: run_together(chunk, context, lexicon), self._chunks)
        )
        self.split = _stacked([split_off(chunk, context, lexicon) for chunk in self._chunks])
        self._words = context.judgeable & (context.spellings.lengths > 2)
        self._unknown = self._words & ~context.vetted & (context.zipf < 3)
        self._facts = self._own_facts(lexicon)

    def _own_facts(self, lexicon: Lexicon) -> np.ndarray:
        context, terms, batch = self.context, self.terms, self.context.batch
        surprises = _in_parallel(
            lexicon.letters.surprise, [context.spellings.take(chunk) for chunk in self._chunks]
        )
        surprise, oddest_letter = (np.concatenate(part) for part in zip(*surprises, strict=True))
        lengths, occurrences = context.spellings.lengths[terms], batch.occurrences[terms]
        expected = 10 ** (context.zipf[terms] - 9) * lexicon.total
        zipf_or_edge = np.append(context.zipf, 4)
        return columns(
            np.log(lengths),
            np.log(occurrences),
            np.log(batch.documents[terms]),
            np.log(occurrences / (expected + 1)),
            np.log(context.beside(terms, terms)),
            np.full(len(terms), np.log(lexicon.total)),
            context.zipf[terms],
            context.zipf[terms] > 0,
            context.vetted[terms],
            context.alphabetic[terms],
            np.array([term.isascii() for term in batch.terms[terms]]),
            batch.printed[terms],
            surprise,
            surprise / (lengths + 1),
            oddest_letter,
            zipf_or_edge[context.before[terms]],
            zipf_or_edge[context.after[terms]],
            *(np.sqrt(share[terms]) for share in context.surroundings(self._unknown, self._words)),
        )

    def respelt(self, ranker: Network, lessons: Lessons | None) -> Choice:
        return _stacked(_in_parallel(lambda pairs: pairs.choose(ranker, lessons), self.respellings))

    def facts(self, respelt: Choice) -> np.ndarray:
        return columns(self._facts, respelt.evidence, self.joined.evidence, self.split.evidence)

    def company(self, probabilities: np.ndarray) -> np.ndarray:
        """From first guesses for all the batch's terms: do those around a term, and like it, look misread?

        This tells a noisy page from one that is merely old, foreign or technical.
        """
        context, terms = self.context, self.terms
        return columns(
            *(np.sqrt(share[terms]) for share in context.surroundings(probabilities, self._words)),
            *(share[terms] for share in context.surroundings(probabilities, self._unknown)),
            *self._odds_of_letters(probabilities),
        )

    def _odds_of_letters(self, probabilities: np.ndarray) -> list[np.ndarray]:
        """The mean and the highest log odds that other terms with the same three-letter runs are misread."""
        rows, runs = letter_runs(self.context.spellings, LetterModel.ORDER - 1)
        guesses, overall = probabilities[rows], (probabilities.sum() + 0.5) / (len(probabilities) + 1)
        share = (np.bincount(runs, guesses)[runs] - guesses + 3 * overall) / (np.bincount(runs)[runs] + 2)
        odds = np.log(share / (1 - share)) - np.log(overall / (1 - overall))
        starts = np.searchsorted(rows, np.arange(len(probabilities)))
        mean = np.add.reduceat(odds, starts) / (self.context.spellings.lengths + 1)
        return [mean[self.terms], np.maximum.reduceat(odds, starts)[self.terms]]
