"""From scores to the temporary table `scored`, which holds probabilities and decisions."""

from ocrdb.archive.database import Database
from ocrdb.classifiers.models import Model

KEPT = 10  # subjects for each document, besides the assigned ones


def link_candidates(db: Database, model: Model) -> None:
    """Add the relation `candidates` to the table `scored`, with probabilities and decisions."""
    db.step(
        "classify/link",
        model_id=model.model_id,
        link=model.link,
        assign_best=model.assign_best,
        single_label=model.single_label,
        cutoff=model.cutoff,
    )


def link_pairs(db: Database, model: Model) -> None:
    """The same for the relation `pair_scores`, in which each document has a score for every subject."""
    db.step("train/rank_pairs", model_id=model.model_id, depth=KEPT)
    db.execute("CREATE OR REPLACE TEMP VIEW candidates AS FROM ranked_pairs")
    link_candidates(db, model)
    db.execute("DROP VIEW candidates")


def sample_size(documents: int, subjects: int) -> int:
    """How many training documents to score for every subject in SQL. All, while that is cheap."""
    if documents <= 10_000 and documents * subjects <= 1_000_000:
        return documents
    return min(max(1_000_000 // subjects, 200), 3000)
