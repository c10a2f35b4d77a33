import csv

import pytest
from web.visiting import rows, texts, tree

from ocrdb.exceptions import QueryError
from ocrdb.review.console import Limits, run_query
from ocrdb.search.cookbook import recipes


def test_the_console_shows_the_schema_and_the_cookbook(reader):
    page = tree(reader.get("/sql?recipe=1"))
    assert {"documents", "predictions", "classify_text()"} <= set(texts(page, "//summary/code"))
    assert page.xpath("//textarea")[0].text.strip() == recipes()[0].sql.strip()


def test_rows_are_shown_up_to_the_limit(reader):
    page = tree(
        reader.post("/sql", data={"query": "SELECT range AS n, NULL AS nothing FROM range(1e12::BIGINT)"})
    )
    assert len(page.xpath("//tbody/tr")) == Limits.rows
    assert texts(page, "//tbody/tr[2]/td") == ["1", "NULL"]
    assert "There are more" in page.text_content()


def test_a_download_is_whole_and_holds_no_formula(reader):
    response = reader.post(
        "/sql.csv", data={"query": "SELECT '=1+1' AS a, repeat('é', 2000) AS b FROM range(1500)"}
    )
    assert list(csv.reader(response.text.splitlines())) == [["a", "b"], *[["'=1+1", "é" * 2000]] * 1500]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("DELETE FROM pages", "only reads"),
        ("SELECT 1; COMMIT; SET enable_external_access = true", "only reads"),
        ("EXPLAIN ANALYZE DELETE FROM pages", "read-only"),
        ("EXPLAIN ANALYZE COPY pages TO '{folder}/out.csv'", "disabled"),
        ("FROM read_text('{folder}/private.txt')", "disabled"),
        ("FROM glob('{folder}/*')", "disabled"),
    ],
)
def test_a_query_can_neither_write_nor_read_another_file(untrained, tmp_path, query, cause):
    (tmp_path / "private.txt").write_text("private")
    before = sorted(tmp_path.iterdir())
    with pytest.raises(QueryError, match=cause):
        run_query(untrained.path, query.format(folder=tmp_path), Limits())
    assert sorted(tmp_path.iterdir()) == before
    assert rows(untrained, "SELECT count(DISTINCT doc_id) FROM pages") == [(61,)]


def test_a_query_is_stopped_at_the_time_limit(archive):
    with pytest.raises(QueryError, match="time limit of 0.7"):
        run_query(archive.path, "SELECT sum(hash(range)) FROM range(1e15::BIGINT)", Limits(seconds=0.7))


def test_one_huge_value_is_stopped_at_the_memory_limit(archive):
    with pytest.raises(QueryError, match="memory limit of 200"):
        run_query(archive.path, "SELECT md5(repeat('x', 1000000000))", Limits(megabytes=200, seconds=60))
