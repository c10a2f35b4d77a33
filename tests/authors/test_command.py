import json
from pathlib import Path

import pytest
from authors.pages import ABSTRACT, AFFILIATION, BODY, NAMES, PLAIN_ARTICLE, TITLE

from ocrdb.authors import pipeline
from ocrdb.exceptions import QueryError, UsageError

FIXTURES = Path(__file__).parents[2] / "fixtures"


def rows(archive, query):
    with archive.file.read() as db:
        return db.rows(query)


def names(archive):
    return [name for (name,) in rows(archive, "SELECT name FROM authors ORDER BY doc_id, author_no")]


@pytest.fixture
def tagged(new_archive):
    archive = new_archive([{"id": "tides", "text": PLAIN_ARTICLE}, {"id": "prose", "text": BODY}])
    archive.authors()
    return archive


def test_the_command_fills_authors_and_fields(new_archive, cli, monkeypatch):
    monkeypatch.setattr(pipeline, "BATCH_DOCUMENTS", 2)
    texts = ["", BODY, PLAIN_ARTICLE]
    archive = new_archive([{"id": str(number), "text": text} for number, text in enumerate(texts)])
    figures = json.loads(cli("authors", archive.path, "--json").stdout)
    assert (figures["documents"], figures["authors"]) == (3, 3)
    assert rows(archive, "SELECT family, given, confirmed FROM authors WHERE author_no = 3") == [
        ("van Raman", "Priya", False)
    ]
    found = rows(archive, "SELECT title, abstract, affiliations FROM documents WHERE name = '2'")
    assert found == [(TITLE, ABSTRACT, AFFILIATION)]


def test_workers_store_what_one_process_does(new_archive, monkeypatch):
    texts = [PLAIN_ARTICLE.replace("Edith", given) for given in ("Ada", "Miriam", "Luis", "Anna")]
    archive = new_archive([{"id": str(number), "text": text} for number, text in enumerate([*texts, BODY])])
    archive.authors(jobs=1)
    for name, value in (("BATCH_DOCUMENTS", 2), ("STORED_TOGETHER", 4), ("WORTH_WORKERS", 1)):
        monkeypatch.setattr(pipeline, name, value)
    result = archive.authors(retag=True, jobs=2)
    assert (result.documents, result.changed, result.authors) == (5, 0, 12)


def test_a_scan_gets_boxes_around_its_names(archive):
    archive.ingest(FIXTURES / "pages/report-01.tif", jobs=1)
    archive.authors()
    assert [name.split()[0] for name in names(archive)] == ["Edith", "Tomas"]
    inside = """SELECT t.text FROM tokens AS t JOIN tagged_authors AS a USING (doc_id, page_no)
        WHERE author_no = 1
            AND (t.x0 + t.x1) / 2 BETWEEN a.x0 AND a.x1 AND (t.y0 + t.y1) / 2 BETWEEN a.y0 AND a.y1
        ORDER BY token_no"""
    assert rows(archive, inside) == [("Edith",), ("Marlowe",)]


def test_it_looks_past_a_blank_page_and_a_cover_sheet(archive, tmp_path):
    cover = "FAX COVER SHEET\n\nTO: Luis Sandoval\nFROM: Miriam Okafor\nDATE: May 3, 1988\nPages: 3\n"
    (tmp_path / "fax.txt").write_text(f"{cover}\f\n\f{PLAIN_ARTICLE}")
    archive.ingest(tmp_path / "fax.txt")
    archive.authors()
    assert names(archive) == NAMES
    assert rows(archive, "SELECT DISTINCT page_no FROM tagged_authors") == [(3,)]


def test_only_new_and_changed_documents_are_tagged(archive, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(PLAIN_ARTICLE + name)
    archive.ingest(tmp_path)
    assert archive.authors().documents == 2
    assert archive.authors().documents == 0
    (tmp_path / "b.txt").write_text(PLAIN_ARTICLE.replace("Edith Marlowe", "Luis Sandoval"))
    archive.ingest(tmp_path)
    result = archive.authors()
    assert (result.documents, result.changed) == (1, 1)
    assert names(archive) == [*NAMES, "Luis Sandoval", *NAMES[1:]]


def test_the_same_result_leaves_changed_at_alone(tagged):
    before = rows(tagged, "SELECT changed_at FROM documents ORDER BY doc_id")
    result = tagged.authors(retag=True)
    assert (result.documents, result.changed) == (2, 0)
    assert rows(tagged, "SELECT changed_at FROM documents ORDER BY doc_id") == before


def test_a_decision_outlives_tagging_and_can_be_withdrawn(tagged):
    title = "SELECT title, title_confirmed FROM documents WHERE name = 'tides'"
    changed = "SELECT changed_at FROM documents WHERE name = 'tides'"
    before = rows(tagged, changed)
    tagged.confirm_title("tides", "Tides'; --")
    tagged.confirm_authors("tides", ["Sandoval, Luis"])
    after = rows(tagged, changed)
    tagged.confirm_authors("tides", ["Sandoval, Luis"])
    tagged.authors(retag=True)
    assert before < after == rows(tagged, changed)
    assert rows(tagged, title) == [("Tides'; --", True)]
    assert rows(tagged, "SELECT family, given, confirmed FROM authors") == [("Sandoval", "Luis", True)]
    tagged.confirm_authors("tides", [])
    assert names(tagged) == []
    tagged.confirm_title("tides", None)
    tagged.confirm_authors("tides", None)
    assert (rows(tagged, title), names(tagged)) == ([(TITLE, False)], NAMES)
    with pytest.raises(UsageError):
        tagged.confirm_title("tides", "  ")


def test_users_can_call_tag_authors(archive):
    query = """SELECT n.family, substr(byline, n.start, n.length)
        FROM (SELECT 'by Ada van Dijk and Wei Li*' AS byline, unnest(tag_authors(byline)) AS n)"""
    assert rows(archive, query) == [("van Dijk", "Ada van Dijk"), ("Li", "Wei Li")]
    assert rows(archive, "SELECT tag_authors(NULL), tag_authors('')") == [(None, [])]
    for argument, message in (("7", "takes a text"), ("repeat('a', 30000), NULL", "at most 20,000")):
        with pytest.raises(QueryError, match=message):
            archive.sql(f"SELECT tag_authors({argument})")


def test_tag_authors_takes_a_whole_page_too(tagged):
    query = """SELECT substr(text, n.start, n.length)
        FROM (SELECT text, unnest(tag_authors(text)) AS n FROM pages) ORDER BY n.start"""
    assert rows(tagged, query) == [(name,) for name in NAMES]
