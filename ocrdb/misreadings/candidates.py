"""What each suspect term may have been: another word, several words run together, or part of a word."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from ocrdb.misreadings.channel import Channel, Differences
from ocrdb.misreadings.context import Context
from ocrdb.misreadings.lexicon import Lexicon
from ocrdb.misreadings.neighbours import merge_pairs, ranks_within
from ocrdb.misreadings.networks import Network, columns

ALIGNED = 16  # words a term that get a weighted alignment
KEPT = 6  # words a term that are then weighed in context
MARGIN = 11.0  # nats by which a kept word may be worse than the best
EDIT_COST = 5.0
SECOND_READING, OUTLINE, DELETION = range(3)
EDIT_SHARES = np.array([-1, 0.75, 1], np.float32)  # of the cost, by those sources of a pair


def _best_of_each(groups: np.ndarray, costs: np.ndarray, most: int, margin: float = 60.0) -> np.ndarray:
    """The places of the `most` cheapest in each of the sorted groups, if within `margin` of the cheapest."""
    least = np.full(groups[-1] + 1 if len(groups) else 0, np.inf, costs.dtype)
    np.minimum.at(least, groups, costs)
    excess = costs - least[groups]
    places = np.flatnonzero(excess <= margin)
    # Sorting packed numbers is several times faster than an indirect sort.
    packed = np.sort(groups[places] << 44 | (excess[places] * 1000).astype(np.int64) << 28 | places)
    return packed[ranks_within(packed >> 44) < most] & 2**28 - 1


def _near_words(terms: np.ndarray, context: Context, lexicon: Lexicon) -> list[np.ndarray]:
    """Pairs of a term (by its place in `terms`) and a word: both rows, and whether OCR suggested it."""
    spellings = context.spellings.take(terms)
    second_readings = lexicon.rows_of(context.batch.second_reading[terms])
    reread = np.flatnonzero(second_readings >= 0)
    rows, words, source = merge_pairs(
        reread << 32 | second_readings[reread],
        lexicon.by_outline.pairs(spellings),
        lexicon.by_deletion.pairs(spellings),
    )
    # The letters that only one of the two has are a quick estimate of the edits between them.
    seen, meant = spellings.letter_sets()[rows], lexicon.letter_sets[words]
    edits = np.maximum(np.bitwise_count(seen & ~meant), np.bitwise_count(meant & ~seen))
    near = edits <= np.minimum(spellings.lengths // 3 + 1, 4).astype(np.uint8)[rows] + (source == OUTLINE)
    rows, words, source, edits = (
        column[near | (source == SECOND_READING)] for column in (rows, words, source, edits)
    )
    # A word is misread less often than it is read, so it is no rarer than its misreading.
    own = context.lexicon_rows[terms]
    floor, unvetted = np.where(own < 0, -np.inf, lexicon.log_chance[own]), ~context.vetted[terms]
    chance = lexicon.log_chance[words]
    fit = (words != own[rows]) & ((chance >= floor[rows]) | (lexicon.vetted[words] & unvetted[rows]))
    rows, words, source, edits, chance = (column[fit] for column in (rows, words, source, edits, chance))
    costs = EDIT_COST * np.maximum(edits, 1) * EDIT_SHARES[source] - chance
    kept = _best_of_each(rows, costs, ALIGNED)
    return [rows[kept], words[kept], source[kept] == SECOND_READING]


class Choice(NamedTuple):
    """For each term, its likeliest word ("" for none) and the evidence for that word."""

    words: np.ndarray
    evidence: np.ndarray


class Lessons(NamedTuple):
    """What a first pass over a batch teaches the second."""

    channel: Channel
    probabilities: np.ndarray  # that each of the batch's terms is a misreading


class Respellings:
    """Pairs of a suspect term and a word of the lexicon that is spelt much like it."""

    def __init__(
        self, terms: np.ndarray, context: Context, lexicon: Lexicon, shapes: Channel, writers: Channel
    ):
        self.texts, self.count = lexicon.words, len(terms)
        batch, spellings = context.batch, context.spellings.take(terms)
        rows, words, suggested = _near_words(terms, context, lexicon)
        shape_costs = shapes.costs(Differences(spellings.take(rows), lexicon.spellings.take(words)))
        costs = shape_costs - 0.7 * lexicon.log_chance[words] - 2 * EDIT_COST * suggested
        kept = _best_of_each(rows, costs, KEPT, MARGIN)
        self.rows, self.words, self._suggested = rows[kept], words[kept], suggested[kept]
        seen, meant = spellings.take(self.rows), lexicon.spellings.take(self.words)
        self._differences = Differences(seen, meant)
        term, other = terms[self.rows], context.term_of_word[self.words]
        self._others = other
        self._facts = columns(
            shape_costs[kept],
            writers.costs(self._differences),
            cpdist(batch.terms[term], lexicon.words[self.words], scorer=Levenshtein.distance),
            seen.lengths,
            seen.lengths - meant.lengths,
            np.minimum(self._differences.prefix, 4),
            np.minimum(self._differences.suffix, 4),
            lexicon.log_chance[self.words],
            lexicon.zipf[self.words],
            lexicon.vetted[self.words],
            np.log((lexicon.occurrences[self.words] + 0.5) / batch.occurrences[term]),
            np.log1p(context.beside(term, other)),
            context.affinity(context.before[term], other),
            context.affinity(other, context.after[term]),
            np.where(other >= 0, np.abs(batch.printed[term, 0] - batch.printed[other, 0]), 0.3),
        ).astype(np.float16)

    def facts(self, lessons: Lessons | None) -> np.ndarray:
        if lessons is None:
            return self._facts.astype(np.float32)
        word_is_misread = np.append(lessons.probabilities, 0)[self._others]
        return columns(self._facts, lessons.channel.costs(self._differences), word_is_misread)

    def choose(self, ranker: Network, lessons: Lessons | None) -> Choice:
        facts = self.facts(lessons)
        odds = ranker(facts)[:, 0] + 2.0 * self._suggested
        best = _best_of_each(self.rows, -odds, 1, margin=0)
        rows = self.rows[best]
        rivals = np.bincount(self.rows, np.exp(odds), self.count)[rows]
        # Some other word may explain the term as a writer's variant, even if not as a misreading.
        variant = np.full(self.count, 30, np.float32)
        np.minimum.at(variant, self.rows, self._facts[:, 1])
        evidence = np.zeros((self.count, facts.shape[1] + 4), np.float32)
        evidence[rows] = columns(
            np.ones(len(rows)), odds[best], np.exp(odds[best]) / rivals, variant[rows], facts[best]
        )
        words = np.full(self.count, "", dtype=object)
        words[rows] = self.texts[self.words[best]]
        return Choice(words, evidence)


def run_together(terms: np.ndarray, context: Context, lexicon: Lexicon) -> Choice:
    """Each term as several words that lost their spaces."""
    parts, log_chance = lexicon.partition(context.spellings.take(terms))
    used, found = parts >= 0, parts[:, 0] >= 0
    words = np.full(len(terms), "", dtype=object)
    words[found] = [" ".join(lexicon.words[row[row >= 0][::-1]]) for row in parts[found]]
    last, previous = context.term_of_word[parts[:, 0]], context.term_of_word[parts[:, 1]]
    evidence = columns(
        found,
        np.maximum(log_chance, -60),
        used.sum(axis=1),
        np.where(used, lexicon.spellings.lengths[parts], 9).min(axis=1),
        np.where(used, lexicon.zipf[parts], 9).min(axis=1),
        lexicon.zipf[parts[:, 0]],
        lexicon.zipf[parts[:, 1]],
        context.affinity(previous, last),
        context.affinity(context.before[terms], previous),
        context.affinity(last, context.after[terms]),
    )
    return Choice(words, evidence * found[:, None])


def split_off(terms: np.ndarray, context: Context, lexicon: Lexicon) -> Choice:
    """Each term as a fragment that makes a word with the term before or after it."""
    texts = np.append(context.batch.terms, " ")
    before, after = context.before[terms], context.after[terms]
    backwards, forwards = (
        lexicon.rows_of(texts[before] + texts[terms]),
        lexicon.rows_of(texts[terms] + texts[after]),
    )
    leads = (forwards >= 0) & ((backwards < 0) | (forwards < backwards))
    whole, partner = np.where(leads, forwards, backwards), np.where(leads, after, before)
    found = whole >= 0
    evidence = columns(
        found,
        leads,
        lexicon.log_chance[whole],
        lexicon.vetted[whole],
        context.zipf[partner],
        context.spellings.lengths[partner],
    )
    return Choice(np.where(found, lexicon.words[whole], ""), evidence * found[:, None])
