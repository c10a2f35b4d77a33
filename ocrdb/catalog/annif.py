"""The replies of Annif's REST API. Each model is a project."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from ocrdb.archive.database import Database
from ocrdb.archive.file import ArchiveFile
from ocrdb.catalog.subject_fields import Subject

MOST_DOCUMENTS = 32
_TWO_LETTER_CODES = {
    "eng": "en", "fra": "fr", "deu": "de", "jpn": "ja", "spa": "es", "ita": "it", "nld": "nl", "por": "pt",
    "fin": "fi", "swe": "sv", "dan": "da", "nor": "no", "pol": "pl", "rus": "ru", "ces": "cs", "lat": "la",
}  # fmt: skip


class Problem(Exception):
    """A reply in application/problem+json."""

    def __init__(self, status: int, title: str, detail: str) -> None:
        super().__init__(detail)
        self.status = status
        self.body = {"type": "about:blank", "title": title, "status": status, "detail": detail}


def bad_request(detail: str) -> Problem:
    return Problem(400, "Bad Request", detail)


def api_info() -> dict[str, str]:
    return {"title": "Annif REST API", "version": version("ocrdb")}


def list_projects(file: ArchiveFile, only: str | None = None) -> list[dict[str, Any]]:
    with file.read() as db:
        models = db.rows(
            "SELECT model, scheme, method, trained_at, "
            "(SELECT count(*) FROM subjects WHERE scheme = m.scheme) "
            "FROM models AS m WHERE coalesce(model = ?, true) ORDER BY model",
            [only],
        )
        read_in = db.value("SELECT mode(language) FROM pages") or "eng"
    language = _TWO_LETTER_CODES.get(read_in[:3], read_in[:3])
    return [
        {
            "project_id": model,
            "name": f"{model} ({method})",
            "language": language,
            "backend": {"backend_id": method},
            "vocab": {"vocab_id": scheme, "languages": [language], "size": size, "loaded": True},
            "vocab_language": language,
            "is_trained": True,
            "modification_time": trained_at.isoformat() + "+00:00",
        }
        for model, scheme, method, trained_at, size in models
    ]


def show_project(file: ArchiveFile, project_id: str) -> dict[str, Any]:
    for project in list_projects(file, project_id):
        return project
    raise _not_found(project_id)


def suggest(file: ArchiveFile, project_id: str, form: Mapping[str, str]) -> dict[str, Any]:
    if "text" not in form:
        raise bad_request("'text' is a required property of the form")
    [reply] = suggest_batch(file, project_id, {"documents": [{"text": form["text"]}]}, form)
    return {"results": reply["results"]}


def suggest_batch(
    file: ArchiveFile, project_id: str, body: Any, options: Mapping[str, str]
) -> list[dict[str, Any]]:
    documents = body.get("documents") if isinstance(body, dict) else None
    if not isinstance(documents, list):
        raise bad_request("'documents' is a required property, and must be a list")
    if len(documents) > MOST_DOCUMENTS:
        raise bad_request(f"too many items - 'documents' may have {MOST_DOCUMENTS}")
    for document in documents:
        if not isinstance(document, dict) or not isinstance(document.get("text"), str):
            raise bad_request("'text' is a required property of each document, and must be a string")
        if not isinstance(document.get("document_id"), str | None):
            raise bad_request("'document_id' must be a string")
    limit, threshold = _limits(options)
    with file.read() as db:
        if not db.value("SELECT EXISTS (FROM models WHERE model = ?)", [project_id]):
            raise _not_found(project_id)
        language = options.get("language")
        if language and language != show_project(file, project_id)["language"]:
            raise bad_request(f'language "{language}" not supported by vocabulary')
        return [
            {
                "results": _results(db, project_id, document["text"], limit, threshold),
                "document_id": document.get("document_id"),
            }
            for document in documents
        ]


def _limits(options: Mapping[str, str]) -> tuple[int, float]:
    try:
        limit, threshold = int(options.get("limit") or 10), float(options.get("threshold") or 0)
    except ValueError:
        raise bad_request("'limit' must be a whole number, and 'threshold' a number") from None
    if limit < 1 or not 0 <= threshold <= 1:
        raise bad_request("'limit' must be 1 or more, and 'threshold' between 0 and 1")
    return limit, threshold


def _results(db: Database, model: str, text: str, limit: int, threshold: float) -> list[dict[str, Any]]:
    if not text.strip():
        return []
    rows = db.rows(
        "SELECT subject, s.scheme, s.kind, coalesce(s.label, subject), s.notation, c.probability "
        "FROM classify_text($text, model := $model) AS c JOIN subjects AS s USING (subject) "
        "WHERE c.probability >= $threshold ORDER BY c.rank",
        {"text": text.encode(errors="replace").decode(), "model": model, "threshold": threshold},
    )
    return [_result(Subject(*row[:5]), row[5]) for row in rows[:limit]]


def _result(subject: Subject, score: float) -> dict[str, Any]:
    uri = subject.uri or f"urn:ocrdb:subject:{quote(subject.scheme, safe='')}:{quote(subject.label, safe='')}"
    return {"uri": uri, "label": subject.label, "notation": subject.notation, "score": score}


def _not_found(project_id: str) -> Problem:
    return Problem(404, "Project not found", f"Project '{project_id}' not found")
