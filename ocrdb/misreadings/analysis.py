"""One pass over some documents, in bounded memory. Each term is judged in the first batch that has it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from ocrdb.archive.arrow import to_arrow
from ocrdb.misreadings.batches import Pages, Vocabulary
from ocrdb.misreadings.channel import confusions_between
from ocrdb.misreadings.confusions import ConfusionModel
from ocrdb.misreadings.context import Batch, Context
from ocrdb.misreadings.evidence import Evidence, suspects
from ocrdb.misreadings.judge import Judgement, Verdicts
from ocrdb.misreadings.lexicon import Lexicon
from ocrdb.misreadings.networks import trained_networks
from ocrdb.misreadings.wordlists import languages_of, word_list
from ocrdb.readers.arrays import strings

LEAST_PROBABILITY = 0.1
FLAGGED = 0.5
GARBAGE_SHARE = 0.6  # of a term's characters are taken for wrong where its word is unknown


class Findings(NamedTuple):
    terms: pa.Table
    pages: pa.Table


def wrong_characters(terms: np.ndarray, words: np.ndarray, certainty: np.ndarray) -> np.ndarray:
    """How many characters of each term are wrong, if it is a misreading."""
    edits = np.minimum(cpdist(terms, words, scorer=Levenshtein.distance), 3)
    return certainty * edits + (1 - certainty) * GARBAGE_SHARE * np.fromiter(map(len, terms), int)


class Analysis:
    def __init__(
        self, vocabulary: Vocabulary, own_words: frozenset[str], languages: Mapping[str, float] | None = None
    ) -> None:
        self.vocabulary = vocabulary
        self.languages = languages or languages_of(vocabulary.commonest)
        total = int(vocabulary.occurrences.sum(dtype=np.int64))
        self.lexicon = Lexicon(word_list(self.languages, own_words), vocabulary.commonest, total)
        self.model = ConfusionModel()
        # One row a term of the vocabulary, and a last for terms that came after it was counted.
        self.judged = np.r_[np.zeros(len(vocabulary.keys), bool), True]
        self.probability = np.zeros(len(self.judged), np.float32)
        self.wrong = np.zeros(len(self.judged), np.float16)

    def remember(self, rows: np.ndarray, probability: np.ndarray, wrong: np.ndarray) -> None:
        """Keep the verdicts on these rows of the vocabulary, for the pages still to come."""
        kept = (probability >= LEAST_PROBABILITY) & (rows >= 0)
        self.probability[rows[kept]], self.wrong[rows[kept]] = probability[kept], wrong[kept]

    def examine(self, batch: Batch, pages: Pages, rows: np.ndarray) -> Findings:
        context = Context(batch, self.lexicon)
        new = np.flatnonzero(suspects(context) & ~self.judged[rows])
        if len(new):
            evidence = Evidence(new, context, self.lexicon)
            verdicts = Judgement(evidence, trained_networks(), self.model, self.probability[rows]).verdicts()
        else:
            verdicts = Verdicts(
                *(np.empty(0, kind) for kind in (np.float32, object, object, np.float32, bool))
            )
        self.judged[rows] = True
        kept = (verdicts.probability >= LEAST_PROBABILITY) | verdicts.is_fragment
        new, verdicts = new[kept], Verdicts(*(column[kept] for column in verdicts))
        terms = batch.terms[new]
        self.remember(
            rows[new], verdicts.probability, wrong_characters(terms, verdicts.likely_word, verdicts.certainty)
        )
        return Findings(_term_table(terms, verdicts), self._page_table(context, pages, rows))

    def _page_table(self, context: Context, pages: Pages, rows: np.ndarray) -> pa.Table:
        def by_page(of_terms: np.ndarray) -> np.ndarray:
            return np.bincount(context.batch.pages, of_terms[context.batch.tokens], len(pages.doc_id))

        probability = self.probability[rows]
        return to_arrow(
            doc_id=pages.doc_id,
            page_no=pages.page_no,
            words=by_page(context.judgeable),
            error_words=by_page(probability >= FLAGGED),
            characters=pages.characters,
            wrong_characters=np.minimum(
                by_page(probability * self.wrong[rows]) + pages.strays, pages.characters
            ),
        )


def _term_table(terms: np.ndarray, verdicts: Verdicts) -> pa.Table:
    misread = (
        " >" if kind == "split" else word and ";".join(map(">".join, confusions_between(term, word)))
        for term, word, kind in zip(terms, verdicts.likely_word, verdicts.kind, strict=True)
    )
    table = to_arrow(probability=verdicts.probability, certainty=verdicts.certainty)
    texts: list[Iterable[str]] = [terms, verdicts.likely_word, verdicts.kind, misread]
    for name, column in zip(("term", "likely_word", "kind", "misread"), texts, strict=True):
        # Splitting one long string is much faster than encoding each short one.
        table = table.append_column(
            name, pc.split_pattern(strings(["\n".join(column) + "\n"]), "\n").values[: len(terms)]
        )
    return table
