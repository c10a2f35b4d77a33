import json

import pytest
from authors.pages import BODY, NAMES, PLAIN_ARTICLE
from authors.test_command import rows

from ocrdb.authors import training
from ocrdb.authors.invented import Inventor
from ocrdb.exceptions import ArchiveError, OcrdbError


def docket(number):
    """A house style that the bundled model takes for a form."""
    random = Inventor(number)
    title, name = random.title(), f"{random.listed('given')} {random.listed('family')}"
    head = f"WORKS DOCKET\nDate: May {number}, 1988\nTo: {random.person()}\nFrom: {name}"
    text = f"{head}\n\n{title}\n\nCode: {number}\n{BODY}"
    return {"id": f"docket-{number}", "text": text}, title, name


DOCKETS = [docket(number) for number in range(1, 13)]
UNSEEN = "SELECT a.name FROM authors a JOIN documents d USING (doc_id) WHERE d.name = '{}' ORDER BY author_no"


@pytest.fixture
def dockets(new_archive, monkeypatch):
    monkeypatch.setattr(training, "_ANCHOR_PAGES", 40)
    return new_archive([row for row, _, _ in DOCKETS] + [{"id": "tides", "text": PLAIN_ARTICLE}])


def test_a_table_teaches_a_house_style_and_unteaches_nothing(dockets, tmp_path, cli):
    dockets.authors()
    assert rows(dockets, UNSEEN.format("docket-12")) == []
    dockets.confirm_authors("docket-1", ["Reviewed Name"])
    table = tmp_path / "catalogue.tsv"
    lines = [f"{row['id']}\t{title}\t{', '.join(name.split()[::-1])}" for row, title, name in DOCKETS[:10]]
    lines += ["docket-11\tAnother Work Altogether\tSandoval, Luis", "lost.pdf\tTides\tMarlowe, Edith"]
    table.write_text("\n".join(["Our catalogue", "File\tTitle\tAuthors", *lines]), encoding="utf-8")

    figures = json.loads(cli("authors", dockets.path, "--train", table, "--json").stdout)
    assert (figures["trained_on"], figures["unaligned"], figures["documents"]) == (10, 2, 13)
    assert figures["unaligned_rows"] == [
        {"file": "lost.pdf", "reason": "no such document"},
        {"file": "docket-11", "reason": "not found on the page: the title; Sandoval, Luis"},
    ]
    assert rows(dockets, UNSEEN.format("docket-12")) == [(DOCKETS[11][2],)]
    assert rows(dockets, "SELECT title FROM documents WHERE name = 'docket-12'") == [(DOCKETS[11][1],)]
    assert rows(dockets, UNSEEN.format("tides")) == [(name,) for name in NAMES]
    assert rows(dockets, UNSEEN.format("docket-1")) == [("Reviewed Name",)]

    assert dockets.authors(reset=True).documents == 13
    assert rows(dockets, UNSEEN.format("docket-12")) == []


def test_confirmed_authors_alone_can_train_with_positions(dockets):
    for row, _, name in DOCKETS[:10]:
        dockets.confirm_authors(row["id"], [name])
    assert dockets.authors(train_confirmed=True, tag_set="2+pos").trained_on == 10
    assert rows(dockets, UNSEEN.format("docket-12")) == [(DOCKETS[11][2],)]
    assert rows(dockets, "SELECT tag_set, len(trained_on) FROM author_model") == [("2+pos", 10)]

    dockets.sql("UPDATE author_model SET lines = lines[:200]", write=True)
    with pytest.raises(ArchiveError, match="--reset"):
        dockets.authors()
    assert dockets.authors(reset=True).documents == 13


def test_nothing_to_train_on_changes_nothing(dockets, tmp_path):
    table = tmp_path / "catalogue.csv"
    table.write_text("file,title,authors\nlost.pdf,Tides,Edith Marlowe\n")
    with pytest.raises(OcrdbError, match=r"(?s)catalogue.csv: nothing to train on.*lost.pdf"):
        dockets.authors(train=table)
    with pytest.raises(OcrdbError, match="no title or author is confirmed"):
        dockets.authors(train_confirmed=True)
    assert rows(dockets, "FROM author_model") == []
