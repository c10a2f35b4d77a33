"""The main path, run on the sample pages."""

import logging
import shutil
from importlib.resources import as_file, files
from pathlib import Path

from ocrdb.api import Archive, Rows
from ocrdb.exceptions import OcrdbError

log = logging.getLogger("ocrdb")

HELD_OUT_PAGES = """
SELECT d.name AS page, left(d.title, 44) AS title, p.subject AS assigned,
    round(p.probability, 2) AS probability,
    CASE WHEN l.subject IS NULL THEN '(no label)' WHEN l.subject = p.subject THEN 'right'
        ELSE 'wrong: ' || l.subject END AS verdict
FROM documents AS d
JOIN predictions AS p USING (doc_id)
LEFT JOIN labels AS l USING (doc_id)
WHERE p.rank = 1 AND NOT p.trained_on
ORDER BY d.name
"""
AUTHORS = """
SELECT person AS author, count(DISTINCT doc_id) AS documents, list(DISTINCT name ORDER BY name) AS read_as
FROM person_documents GROUP BY person ORDER BY documents DESC, person LIMIT 5
"""
MISREADINGS = """
SELECT term AS misreading, likely_word, occurrences FROM error_terms
WHERE probability >= 0.5 AND likely_word IS NOT NULL ORDER BY occurrences DESC, probability DESC, term LIMIT 5
"""
SCORES = "SELECT protocol, averaging, recall, precision, f1 FROM effectiveness WHERE model = 'default'"


def build_demo(folder: Path) -> Archive[Rows]:
    """Copy the sample pages into the folder, and make an archive of them there."""
    archive = Archive[Rows](folder / "demo.duckdb")
    pages, labels = folder / "sample-pages", folder / "sample-labels.csv"
    with as_file(files("ocrdb.fixtures") / "labels.csv") as samples:
        shutil.copytree(samples.with_name("pages"), pages, dirs_exist_ok=True)
        shutil.copyfile(samples, labels)
    log.info("$ ocrdb ingest %s %s", folder / "demo.duckdb", pages)
    if problems := archive.ingest(pages).problems:
        raise OcrdbError(f"{len(problems)} of the sample pages could not be read.")
    log.info("$ ocrdb label %s %s", folder / "demo.duckdb", labels)
    archive.label(labels)
    for verb in (archive.train, archive.classify, archive.evaluate, archive.authors, archive.errors):
        log.info("$ ocrdb %s %s", verb.__name__, folder / "demo.duckdb")
        verb()
    return archive
