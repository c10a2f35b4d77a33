"""The default method: support vector machines, Rocchio centroids and labels, weighed out of fold."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ocrdb.archive.arrow import to_arrow, to_numpy
from ocrdb.archive.database import Database
from ocrdb.classifiers.evidence import PRIOR, STIFFNESS, Evidence, Layout
from ocrdb.classifiers.features import FeatureReader, columns
from ocrdb.classifiers.linking import KEPT, link_candidates
from ocrdb.classifiers.logistic import Array, fit_coefficients, log_total
from ocrdb.classifiers.models import Model
from ocrdb.classifiers.scoring import in_threads
from ocrdb.classifiers.settings import LOWEST_THRESHOLD, MOST_SOLVED

MOST_WORDS = 150_000
GRAM_WEIGHT = 0.5
OPENING_WEIGHT = 0.5
# The shares of a subject's own held-out documents that may count as unfamiliar.
UNFAMILIAR = {"similarity_share": 0.2, "score_share": 0.1}
_FITTED_PAIRS = 300_000
_HELD_OUT_CELLS = 250_000_000  # documents times subjects that are worth scoring for calibration


class _HeldOut(NamedTuple):
    documents: Array  # row numbers
    subjects: Array  # documents by candidates
    evidence: Array  # documents by candidates by kinds
    traits: Array  # subjects by traits


def fit(db: Database, model: Model, subjects: int) -> None:
    _store_features(db, model)
    reader = FeatureReader(db, model)
    emphasis = np.where(reader.in_opening, OPENING_WEIGHT, 1).astype(np.float32)
    batches = [(ids, rows.astype(np.float32)) for ids, rows in reader.batches("training")]
    doc_ids = np.concatenate([ids for ids, _ in batches])
    rows = sparse.vstack([rows for _, rows in batches], format="csr")
    del batches
    rows.data *= emphasis[rows.indices]

    subject_ids, examples = columns(db, "SELECT subject_id, members FROM suggestable ORDER BY subject_id")
    documents, labels = columns(db, "FROM examples")
    places = (np.searchsorted(doc_ids, documents), np.searchsorted(subject_ids, labels))
    members = _matrix(np.ones(len(labels)), *places, (len(doc_ids), len(subject_ids)))
    layout = _layout(db, model, reader, subject_ids, examples)

    final, held_out = _learn(db, layout, rows, members)
    coefficients = _weigh(held_out, members, model.link == "softmax")
    _store_model(db, model, final, coefficients, emphasis, subject_ids, examples)
    _store_held_out(db, model, held_out, coefficients, members, doc_ids, subject_ids)


def _store_features(db: Database, model: Model) -> None:
    [(documents, first, last)] = db.rows("SELECT count(*), min(doc_id), max(doc_id) FROM training")
    db.step("train/label_words", scheme=model.scheme, stemmed=model.stemmed, documents=documents)
    db.execute("CREATE OR REPLACE TEMP TABLE batch AS SELECT doc_id FROM training")
    db.step("classify/openings", wanted=model.detailed, first=first, last=last)
    db.step(
        "train/linear_features",
        model_id=model.model_id,
        documents=documents,
        detailed=model.detailed,
        min_df=model.settings.min_df,
        most=MOST_WORDS,
        gram_weight=GRAM_WEIGHT,
    )


def _matrix(values: Array, rows: Array, places: Array, shape: tuple[int, int]) -> sparse.csr_array:
    matrix = sparse.csr_array(
        (values.astype(np.float32), (rows.astype(np.int32), places.astype(np.int32))), shape
    )
    matrix.eliminate_zeros()
    return matrix


def _layout(db: Database, model: Model, reader: FeatureReader, subject_ids: Array, examples: Array) -> Layout:
    size = len(reader.documents)
    parts = columns(
        db,
        """SELECT amount / scale, feature_id, part_id
        FROM feature_parts JOIN model_features USING (feature_id) WHERE model_id = ?""",
        model.model_id,
    )
    labelled, features, weights, shares = map(to_numpy, db.step_table("train/label_weights").columns)
    in_labels = (features, np.searchsorted(subject_ids, labelled), (size, len(subject_ids)))
    commonest = np.argsort(-examples, kind="stable")[: MOST_SOLVED if model.detailed else 0]
    return Layout(
        parts=_matrix(parts[0], parts[1], parts[2], (size, size)),
        # A gram matters only in unknown words, which are about a twentieth of the words.
        reach=np.sqrt(
            reader.documents * np.where(reader.is_word | reader.in_opening, 1, 0.05), dtype=np.float32
        ),
        label_vectors=_matrix(weights, *in_labels),
        label_shares=_matrix(shares, *in_labels),
        solved=commonest[examples[commonest] > 0],
    )


def _learn(
    db: Database, layout: Layout, rows: sparse.csr_array, members: sparse.csr_array
) -> tuple[Evidence, list[_HeldOut]]:
    """The evidence from all documents, and each held-out document's from the other folds."""
    documents, subjects = members.shape
    wanted = max(_HELD_OUT_CELLS // subjects, 2000)
    if len(layout.solved):
        count = min(5 if documents <= 10_000 else 3, documents)
    else:
        count = max(documents // wanted, 8)
    db.step("train/folds", folds=count)
    [folds] = columns(db, "SELECT fold FROM folds ORDER BY doc_id")
    depth = min(subjects, 100 if subjects > MOST_SOLVED else 20 if documents <= 20_000 else KEPT)

    def learn(fold: int) -> Evidence | _HeldOut:
        if fold < 0:
            return Evidence(layout, rows, members, 1)
        seen, unseen = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        evidence = Evidence(layout, rows[seen], members[seen], len(seen) / documents)
        unseen = unseen[:: -(-len(unseen) * depth // (10 * _FITTED_PAIRS))]
        return _HeldOut(unseen, *evidence.candidates(rows[unseen], depth), evidence.traits)

    used = min(max(round(wanted * count / documents), 1), count)
    results = in_threads(learn, [*range(used), -1])
    final = results.pop()
    assert isinstance(final, Evidence)
    return final, [result for result in results if isinstance(result, _HeldOut)]


def _weigh(held_out: list[_HeldOut], members: sparse.csr_array, softmax: bool) -> Array:
    """What each kind of evidence is worth, by one logistic model over all subjects."""
    stride = -(-sum(fold.subjects.size for fold in held_out) // _FITTED_PAIRS)
    designs, targets = [], []
    for fold in held_out:
        subjects, evidence = fold.subjects[::stride], fold.evidence[::stride]
        documents = np.repeat(fold.documents[::stride], subjects.shape[1])
        right = members[documents, subjects.ravel()].reshape(subjects.shape)
        # A choice among candidates teaches nothing if the right one is missing or had no example.
        usable = (right * (1 - fold.traits[subjects, 3])).any(axis=1) if softmax else slice(None)
        design = evidence[usable, :, :, None] * fold.traits[subjects[usable]][:, :, None, :]
        designs.append(design.reshape(*design.shape[:2], PRIOR.size))
        targets.append(right[usable])
    design, target = np.concatenate(designs), np.concatenate(targets).astype(float)
    return fit_coefficients(design, target, PRIOR.ravel(), STIFFNESS.ravel(), softmax).reshape(PRIOR.shape)


def _store_model(
    db: Database,
    model: Model,
    final: Evidence,
    coefficients: Array,
    emphasis: Array,
    subject_ids: Array,
    examples: Array,
) -> None:
    weights, intercepts, label_weights, whole_label_weights = final.combined(coefficients)
    centroids, shares = final.centroids, final.layout.label_shares
    cells = abs(weights) + centroids + shares
    cells.sort_indices()
    features, subjects = cells.tocoo().coords

    def at_cells(matrix: sparse.csr_array) -> Array:
        matrix.sort_indices()
        return np.asarray(matrix[features, subjects])

    fitted_weights = to_arrow(
        feature_id=features,
        subject_id=subject_ids[subjects],
        weight=(at_cells(weights) * emphasis[features]).astype(float).round(6),
        centroid=(at_cells(centroids) * emphasis[features]).round(4) * model.detailed,
        label_share=at_cells(shares),
    )
    fitted_subjects = to_arrow(
        subject_id=subject_ids,
        examples=examples,
        intercept=intercepts,
        label_weight=label_weights,
        whole_label_weight=whole_label_weights,
    )
    with db.arrow(fitted_weights=fitted_weights, fitted_subjects=fitted_subjects):
        db.step("train/store_linear", model_id=model.model_id)


def _calibrate(db: Database, model: Model, scores: Array, right: Array) -> None:
    """Fit the link again on each document's best subjects, which are the ones that people see."""
    design = np.stack([np.ones_like(scores), scores], axis=2)
    a, b = fit_coefficients(design, right.astype(float), np.array([0, 1]), np.array([10, 50]))
    db.execute(
        "UPDATE model_subjects SET a = ?, b = ? WHERE model_id = ?", [float(a), float(b), model.model_id]
    )


def _store_held_out(
    db: Database,
    model: Model,
    held_out: list[_HeldOut],
    coefficients: Array,
    members: sparse.csr_array,
    doc_ids: Array,
    subject_ids: Array,
) -> None:
    """Keep the held-out probabilities, and learn the threshold and what is familiar from them."""
    scores = np.concatenate(
        [(fold.evidence * (fold.traits @ coefficients.T)[fold.subjects]).sum(axis=2) for fold in held_out]
    )
    order = np.argsort(-scores, axis=1, kind="stable")[:, :KEPT]

    def ranked(values: Array) -> Array:
        return np.take_along_axis(values, order, axis=1).ravel()

    depth = order.shape[1]
    documents = np.concatenate([fold.documents for fold in held_out])
    subjects = ranked(np.concatenate([fold.subjects for fold in held_out]))
    if model.link == "logistic":
        right = members[np.repeat(documents, depth), subjects].reshape(-1, depth)
        _calibrate(db, model, ranked(scores).reshape(-1, depth)[:, :5], right[:, :5])
    candidates = to_arrow(
        doc_id=np.repeat(doc_ids[documents], depth),
        subject_id=subject_ids[subjects],
        score=ranked(scores),
        log_total=np.repeat(log_total(scores), depth),
        similarity=ranked(np.concatenate([fold.evidence[:, :, 2] for fold in held_out])),
        rank=np.tile(np.arange(1, depth + 1), len(order)),
        has_words=np.ones(order.size, np.int8),
    )
    with db.arrow(candidates=candidates):
        if model.detailed:
            db.step("train/familiarity", model_id=model.model_id, **UNFAMILIAR)
        link_candidates(db, model)
    db.step("train/store_scores", model_id=model.model_id)
    db.step("train/shared_threshold", model_id=model.model_id, lowest=LOWEST_THRESHOLD)
