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

ALIGNED = 14  # words a term that get a weighted alignment
KEPT = 6  # words a term that are then weighed in context
EDIT_COST = 4.0
SECOND_READING, OUTLINE, DELETION = range(3)


def _best_of_each(groups: np.ndarray, costs: np.ndarray, most: int) -> np.ndarray:
    order = np.argsort(groups * 1024.0 + np.clip(costs, -500, 500), kind="stable")
    return order[ranks_within(groups[order]) < most]


def _near_words(terms: np.ndarray, context: Context, lexicon: Lexicon) -> list[np.ndarray]:
    """Pairs of a term (by its place in `terms`) and a word: both rows, the pair's source, and its edits."""
    batch, spellings = context.batch, context.spellings.take(terms)
    second_readings = lexicon.rows_of(batch.second_reading[terms])
    reread = np.flatnonzero(second_readings >= 0)
    rows, words, source = merge_pairs(
        reread << 32 | second_readings[reread],
        lexicon.by_outline.pairs(spellings),
        lexicon.by_deletion.pairs(spellings),
    )
    # A word is misread less often than it is read, so it is no rarer than its misreading.
    own = context.lexicon_rows[terms[rows]]
    no_rarer = (own < 0) | (lexicon.log_chance[words] >= lexicon.log_chance[own])
    kept = (words != own) & (no_rarer | (lexicon.vetted[words] & ~lexicon.vetted[own]))
    rows, words, source = rows[kept], words[kept], source[kept]
    edits = cpdist(
        batch.terms[terms[rows]], lexicon.words[words], scorer=Levenshtein.distance, dtype=np.int32
    )
    most_edits = np.minimum(spellings.lengths[rows] // 3 + 1, 4) + (source == OUTLINE)
    kept = (edits <= most_edits) | (source == SECOND_READING)
    return [column[kept] for column in (rows, words, source, edits)]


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
        rows, words, source, edits = _near_words(terms, context, lexicon)
        suggested = source == SECOND_READING
        rarity = -lexicon.log_chance[words] - 2 * EDIT_COST * suggested
        rough_costs = EDIT_COST * np.where(source == OUTLINE, np.minimum(edits, 1.5), edits)
        kept = _best_of_each(rows, rarity + rough_costs, ALIGNED)
        shape_costs = shapes.costs(
            Differences(spellings.take(rows[kept]), lexicon.spellings.take(words[kept]))
        )
        best = _best_of_each(rows[kept], shape_costs + 0.7 * rarity[kept], KEPT)
        kept, shape_costs = kept[best], shape_costs[best]

        self.rows, self.words, self._suggested = rows[kept], words[kept], suggested[kept]
        seen, meant = spellings.take(self.rows), lexicon.spellings.take(self.words)
        self._differences = Differences(seen, meant)
        term, other = terms[self.rows], context.term_of_word[self.words]
        self._others = other
        self._facts = columns(
            shape_costs,
            writers.costs(self._differences),
            edits[kept],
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
        best = _best_of_each(self.rows, -odds, 1)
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
