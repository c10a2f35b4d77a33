import pytest

FILLER = " and more" * 30
TEXTS = {
    "exact": "the computer price" + FILLER,
    "lookalike": "cornputer cornputer prize",
    "digit": "c0mputer pricc",
    "broken": "a com-puter here",
    "joined": "thecomputer",
    "apart": "puter and com",
    "word": "a commuter, two computers, pride",
    "elsewhere": "cornputer price, and then a computer",
}


@pytest.fixture(scope="module")
def archive(archive_of):
    return archive_of(**TEXTS)


def test_misreadings_are_found_with_no_analysis_and_rank_below_exact_hits(archive):
    found = archive.search("computer")
    assert list(found["name"][:2]) == ["elsewhere", "exact"]
    assert set(found["name"][found["misread"]]) == {"lookalike", "digit", "broken", "joined"}
    assert found["score"].is_monotonic_decreasing
    assert list(found.set_index("name")["matched"]["digit"]) == ["c0mputer"]


def test_real_words_are_not_misreadings(archive):
    assert set(archive.search("price")["name"]) == {"exact", "elsewhere", "digit"}


def test_a_lost_or_added_accent_is_a_misreading(archive_of):
    archive = archive_of(plain="a general resume", accented="un général, a résume")
    assert archive.search("général")[["name", "misread"]].values.tolist() == [
        ["accented", False],
        ["plain", True],
    ]
    assert list(archive.search("resume")["name"]) == ["plain", "accented"]


def test_two_common_words_are_not_a_broken_rare_one(archive_of):
    archive = archive_of(town="at Menin", **{f"crowd{number}": "men in hats" for number in range(20)})
    assert list(archive.search("menin")["name"]) == ["town"]


def test_exact_leaves_them_out(archive):
    assert set(archive.search("computer", exact=True)["name"]) == {"exact", "elsewhere"}


def test_a_phrase_may_hold_misreadings(archive):
    found = archive.search('"computer price"')
    assert dict(zip(found["name"], found["misread"], strict=True)) == {
        "exact": False,
        "digit": True,
        "elsewhere": True,
    }


def test_a_misreading_excludes_nothing(archive):
    assert set(archive.search("prize -computer")["name"]) == {"lookalike"}


def test_error_terms_and_the_users_dictionary_outrank_spelling(archive_of):
    archive = archive_of(far="vvatcx", name="Watex", judged="watcr")
    assert "name" in set(archive.search("water")["name"])
    archive.sql(
        "INSERT INTO error_terms (term, likely_word, probability, documents, occurrences, kind, certainty) "
        "VALUES ('vvatcx', 'water', 0.9, 1, 1, 'misspelling', 0.9); "
        "INSERT INTO dictionary_terms VALUES ('watex')",
        write=True,
    )
    assert set(archive.search("water")["name"]) == {"far", "judged"}


def test_second_readings_are_found_and_boxed(archive_of, tmp_path):
    (tmp_path / "page.xml").write_text(
        "<alto xmlns='http://www.loc.gov/standards/alto/ns-v3#'><Layout><Page WIDTH='99' HEIGHT='99'>"
        "<PrintSpace><TextBlock><TextLine><String CONTENT='boat' HPOS='5' VPOS='6' WIDTH='10' HEIGHT='10'>"
        "<ALTERNATIVE>heat</ALTERNATIVE></String></TextLine></TextBlock></PrintSpace></Page></Layout></alto>"
    )
    archive = archive_of(sure="boat")
    archive.ingest(tmp_path / "page.xml")
    [hit] = archive.search("heat").itertuples()
    assert (hit.name, hit.misread, hit.boxes[0]["x0"]) == ("page.xml", True, 5)
