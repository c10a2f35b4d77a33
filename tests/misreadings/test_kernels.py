import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from ocrdb.misreadings.channel import Channel, Differences, confusions_between
from ocrdb.misreadings.confusions import ConfusionModel
from ocrdb.misreadings.context import Batch
from ocrdb.misreadings.neighbours import NeighbourIndex, deletion_keys, merge_pairs, outline_keys
from ocrdb.misreadings.spelling import Alphabet

ALPHABET = Alphabet(["abc"])
words = st.text("abcd", min_size=3, max_size=14)
edits = st.lists(
    st.tuples(st.integers(0, 13), st.integers(0, 1), st.sampled_from(["", "a", "x"])), max_size=2
)


def edited(word, changes):
    for place, removed, added in changes:
        word = word[:place] + added + word[place + removed :]
    return word


def cost(channel, seen, meant):
    return channel.costs(Differences(ALPHABET.spell([seen]), ALPHABET.spell([meant])))[0]


def finds(keys, term, word):
    index = NeighbourIndex(ALPHABET.spell([word]), keys)
    return len(merge_pairs(index.pairs(ALPHABET.spell([term])))[0]) == 1


@given(words, edits)
def test_the_index_finds_every_word_within_two_edits(word, changes):
    assert finds(deletion_keys, edited(word, changes), word)


def test_outlines_find_words_of_the_same_shape():
    assert finds(outline_keys(ALPHABET), "wliicli", "which")
    assert not finds(deletion_keys, "wliicli", "which")
    assert not finds(outline_keys(ALPHABET), "whips", "which")


@given(words, edits)
def test_without_rules_the_cost_is_the_edit_distance(word, changes):
    term = edited(word, changes)
    assert cost(Channel(ALPHABET, {}, floor=np.exp(-1)), term, word) == pytest.approx(
        Levenshtein.distance(term, word)
    )


def test_adjacent_edits_are_one_confusion():
    assert confusions_between("rnodcrn", "modern") == [("rn", "m"), ("c", "e")]


def test_a_learnt_confusion_costs_less():
    meant = np.array(["make", "more", "time", "some"], dtype=object)
    model = ConfusionModel()
    model.learn(np.array([word.replace("m", "xq") for word in meant]), meant, np.ones(4), text_words=4)
    channel = model.channel(ALPHABET, Batch(np.arange(4), np.zeros(4), meant, *[None] * 5))
    assert cost(channel, "naxqe", "name") < 0.5 * cost(channel, "nazqe", "name")
