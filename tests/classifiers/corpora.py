"""Small seeded corpora that a classifier can get wrong, and dense matrices of them to check against."""

import random
from collections import Counter

import numpy as np

TOPICS = {
    "water": "river dam reservoir flood pump canal sluice weir spillway aqueduct",
    "roads": "asphalt bridge traffic lane junction paving culvert kerb gravel tunnel",
    "schools": "pupil teacher classroom lesson library exam chalk tuition campus lecture",
    "health": "clinic nurse vaccine fever ward surgeon patient dosage bandage sanitation",
}
COMMON = [
    "the",
    "of",
    "and",
    "to",
    "council",
    "report",
    "meeting",
    "budget",
    "district",
    "committee",
    "approved",
    "minutes",
    "annual",
    "city",
]
_ANY = " ".join(TOPICS.values()).split() + [f"ref{number}" for number in range(120)]


def text_on(subjects, chance):
    words = [word for subject in subjects for word in chance.choices(TOPICS[subject].split(), k=4)]
    words += chance.choices(COMMON, k=chance.randint(4, 14)) + chance.choices(_ANY, k=12)
    chance.shuffle(words)
    return " ".join(words)


def corpus(train=60, test=20, overlapping=False, seed=0, topics=tuple(TOPICS)):
    """Rows of a table of texts. With `overlapping`, every third has two subjects."""
    chance = random.Random(seed)
    rows = []
    for number in range(train + test):
        subjects = {topics[number % len(topics)]}
        if overlapping and number % 3 == 0:
            subjects.add(chance.choice(topics))
        rows.append(
            {
                "id": f"doc-{seed}-{number:03}",
                "text": text_on(sorted(subjects), chance),
                "subjects": sorted(subjects),
                "split": "train" if number < train else "test",
            }
        )
    return rows


def part(rows, split):
    return [row for row in rows if row["split"] == split]


def vocabulary(rows, min_df=1, min_occurrences=1, without=()):
    documents = Counter(word for row in rows for word in set(row["text"].split()))
    occurrences = Counter(word for row in rows for word in row["text"].split())
    kept = [word for word in documents if documents[word] >= min_df and occurrences[word] >= min_occurrences]
    return sorted(set(kept) - set(without))


def counts(rows, words):
    bags = [Counter(row["text"].split()) for row in rows]
    return np.array([[bag[word] for word in words] for bag in bags], float)


def membership(rows, subjects):
    return np.array([[subject in row["subjects"] for subject in subjects] for row in rows])


def matrix(frame, down, across, value):
    """A DataFrame's `value` column as a dense array. `down` and `across` are each (column, its values)."""
    table = frame.pivot(index=down[0], columns=across[0], values=value)
    return table.reindex(index=down[1], columns=across[1]).astype(float).fillna(0).to_numpy()


def by_document(archive, view, rows, subjects, value, model="default"):
    """A column of predictions or held_out_scores, as documents by subjects."""
    frame = archive.sql(f"FROM {view} JOIN documents USING (doc_id) WHERE model = '{model}'")
    return matrix(frame, ("name", [row["id"] for row in rows]), ("subject", subjects), value)
