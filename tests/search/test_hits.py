import pytest

LINES = [
    ["The", "trains", "ran", "in", "rain."],
    ["Our", "water", "sup-"],
    ["ply", "failed;", "water", "rose"],
]


def hocr_page(lines):
    """A page whose words are 100 units wide and 20 high, in a grid."""
    spans = "".join(
        "<span class='ocr_line'>"
        + "".join(
            f"<span class='ocrx_word' title='bbox {100 * x} {20 * y} {100 * x + 100} {20 * y + 20}'>"
            f"{word}</span> "
            for x, word in enumerate(line)
        )
        + "</span>"
        for y, line in enumerate(lines)
    )
    return f"<div class='ocr_page' title='bbox 0 0 1000 1000'>{spans}</div>"


@pytest.fixture(scope="module")
def archive(new_archive, tmp_path_factory):
    path = tmp_path_factory.mktemp("hocr") / "report.hocr"
    pages = [[["Water", "and", "water"]], LINES, [["東京の水道は完成した"]]]
    path.write_text(f"<html><body>{''.join(map(hocr_page, pages))}</body></html>", encoding="utf-8")
    archive = new_archive()
    archive.ingest(path)
    return archive


def corners(hit):
    return [(box["x0"], box["y0"]) for box in hit["boxes"]]


def test_the_page_with_most_different_hits_is_given(archive):
    hit = archive.search("water rain").iloc[0]
    assert (hit["page_no"], corners(hit)) == (2, [(400, 0), (100, 20), (200, 40)])


def test_a_phrase_is_boxed_across_a_hyphen_and_nowhere_else(archive):
    assert corners(archive.search('"water supply"').iloc[0]) == [(100, 20), (200, 20), (0, 40)]


def test_document_hits_cover_all_pages(archive):
    hits = archive.sql("SELECT page_no, token_no, text FROM document_hits('water', 1)")
    assert hits.values.tolist() == [[1, 1, "Water"], [1, 3, "water"], [2, 7, "water"], [2, 11, "water"]]


def test_japanese_is_boxed_by_character_where_characters_have_boxes(archive):
    assert corners(archive.search("水道").iloc[0]) == [(0, 0)]
    archive.sql(
        "UPDATE page_words SET char_boxes = [[10 * n, 0, 10 * n + 10, 20] FOR n IN range(10)] "
        "WHERE page_no = 3",
        write=True,
    )
    assert list(archive.search("水道").iloc[0]["boxes"]) == [{"x0": 30, "y0": 0, "x1": 50, "y1": 20}]


def test_term_in_context(archive):
    rows = archive.sql(
        "SELECT page_no, token_no, before, text, after, x0 FROM term_in_context('Rain', words := 2)"
    )
    assert rows.values.tolist() == [[2, 5, "ran in", "rain.", "Our water", 400]]


def test_a_snippet_is_cut_around_the_longest_hit(archive_of):
    archive = archive_of(
        long="Große Maße of " * 500 + "a Zeppelin flew " + "far away " * 500,
        japanese="あ" * 500 + "水道" + "い" * 500,
    )
    snippet = archive.search("of zeppelin")["snippet"][0]
    assert snippet.startswith("…") and "Maße of a Zeppelin flew far" in snippet and len(snippet) < 165
    assert archive.search("水道")["snippet"][0] == "…" + "あ" * 60 + "水道" + "い" * 98 + "…"
