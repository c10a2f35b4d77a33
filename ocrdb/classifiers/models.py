"""The rows of the models table: finding, adding and naming them."""

import json
from dataclasses import asdict, dataclass, fields

from ocrdb.archive.database import Database
from ocrdb.classifiers.settings import Settings
from ocrdb.exceptions import OcrdbError, UsageError


@dataclass(frozen=True)
class Model:
    settings: Settings
    model_id: int
    model: str
    scheme: str
    documents: int
    single_label: bool
    weighting: str
    stemmed: bool
    link: str
    assign_best: bool
    cutoff: float | None = None
    decided_by: str | None = None

    @property
    def is_current(self) -> bool:
        return self.model == self.scheme

    @property
    def detailed(self) -> bool:
        """Whether its features include character grams and the documents' openings."""
        return self.settings.method == "linear" and not self.stemmed


_COLUMNS = ", ".join(field.name for field in fields(Model))


def insert_model(db: Database, model: Model) -> None:
    row = asdict(model) | {"settings": json.dumps(asdict(model.settings))}
    row |= {"method": model.settings.method, "is_current": model.is_current}
    db.execute(f"INSERT INTO models ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()])


def all_models(db: Database) -> list[Model]:
    rows = db.rows(f"SELECT {_COLUMNS} FROM models ORDER BY model")
    return [Model(Settings(**json.loads(settings)), *rest) for settings, *rest in rows]


def find_models(db: Database, name: str | None = None, scheme: str | None = None) -> list[Model]:
    """The named model, or else the own model of one scheme or of every scheme."""
    models = all_models(db)
    found = [
        model
        for model in models
        if (model.model == name if name else model.is_current) and scheme in (None, model.scheme)
    ]
    if found:
        return found
    if not models:
        raise OcrdbError("The archive has no model yet. Run `ocrdb train` first.")
    names = ", ".join(model.model for model in models)
    if name:
        raise OcrdbError(
            f"No model{f' of scheme {scheme}' if scheme else ''} is named {name!r}. Models: {names}."
        )
    raise OcrdbError(
        f"{f'Scheme {scheme} has no' if scheme else 'No scheme has a'} model of its own. "
        f"Run `ocrdb train` without --model, or name one with --model: {names}."
    )


def find_model(db: Database, name: str | None = None, scheme: str | None = None) -> Model:
    """As find_models, taking the default scheme's or else the largest model where there are several."""
    return max(find_models(db, name, scheme), key=lambda model: (model.scheme == "default", model.documents))


def choose_scheme(db: Database, name: str | None = None) -> str:
    """The scheme meant where none is given: the named model's, the default one, or the most used."""
    return (
        db.value("SELECT scheme FROM models WHERE model = ?", [name])
        or db.value(
            """SELECT scheme
            FROM subjects LEFT JOIN (FROM subject_decisions WHERE accepted) USING (subject_id)
            GROUP BY scheme
            ORDER BY scheme IS NOT DISTINCT FROM ? DESC, scheme = 'default' AND count(doc_id) > 0 DESC,
                count(DISTINCT doc_id) DESC, scheme""",
            [name],
        )
        or "default"
    )


def model_id_for(db: Database, name: str, scheme: str) -> int:
    """The number under which to store a model. Retraining keeps it, and the predictions with it."""
    if not name.strip():
        raise UsageError("A model's name cannot be empty.")
    if name != scheme and db.value("SELECT 1 FROM subjects WHERE scheme = ? LIMIT 1", [name]):
        raise UsageError(f"The name {name!r} is kept for that scheme's own model. Choose another --model.")
    known = db.value("SELECT model_id FROM models WHERE model = ?", [name])
    return known or db.value("SELECT coalesce(max(model_id), 0) + 1 FROM models")
