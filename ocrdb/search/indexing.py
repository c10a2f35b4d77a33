"""What search needs beside the postings, kept up to date as documents are indexed."""

from importlib.resources import files

from ocrdb.archive.database import Database

# Tesseract's names for the languages that pyspellchecker has a list for.
WORD_LISTS = {
    "ara": "ar",
    "deu": "de",
    "eng": "en",
    "eus": "eu",
    "fas": "fa",
    "fra": "fr",
    "ita": "it",
    "lav": "lv",
    "nld": "nl",
    "por": "pt",
    "rus": "ru",
    "spa": "es",
}


def index_for_search(db: Database) -> None:
    """Index the second readings of changed_documents(doc_id), and store the word list of any new language."""
    db.step("search/second_readings")
    for (language,) in sorted(db.step("search/new_languages").fetchall()):
        if language in WORD_LISTS:
            path = files("spellchecker") / "resources" / f"{WORD_LISTS[language]}.json.gz"
            db.step("search/word_list", language=language, path=str(path))
