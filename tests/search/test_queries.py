import json
import math
import random

import pytest

from ocrdb.exceptions import QueryError, UsageError

TEXTS = {
    "town": "The water supply of the town. Pi is 3.14 and the gen-\ntlemen of the Straße agree.",
    "apart": "Supply the trains with water, 14 tanks of water",
    "tokyo": "東京都 の水道は3月に\n完成した。",
    "kyoto": "京都の道、水道局は11月。３ ﾃﾞｰﾀ",
    "french": "L’été ﬁnit; send an e-mail to O'Brien",
    "russian": "Большой домик и дом",
    "empty": "",
}


@pytest.fixture(scope="module")
def archive(archive_of):
    return archive_of(**TEXTS)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("WATER supply", {"town", "apart"}),
        ('"water supply"', {"town"}),
        ("“water supply”", {"town"}),
        ('"water supply', {"town"}),
        ("water -tanks", {"town"}),
        ('water -"water supply"', {"apart"}),
        ("train* water", {"apart"}),
        ('"the wat*"', {"town"}),
        ("3.14", {"town"}),
        ("14", {"apart"}),
        ('"the gentlemen of the strasse"', {"town"}),
        ('"été finit"', {"french"}),
        ("e-mail O'Brien", {"french"}),
        ('"большой дом"', set()),
        ('"и дом"', {"russian"}),
        ("水道", {"tokyo", "kyoto"}),
        ("京都の水道", {"tokyo"}),
        ("月に完成", {"tokyo"}),
        ("局", {"kyoto"}),
        ("3月", {"tokyo"}),
        ("データ", {"kyoto"}),
        ("water zeppelin", set()),
        ("", set()),
        ("-water", set()),
        ("(*[\\ '; --", set()),
    ],
)
def test_query_finds_exactly_these(archive, query, names):
    found = archive.search(query)
    assert set(found["name"]) == names
    assert all(len(words) for words in found["matched"])


def test_any_word(archive):
    assert list(archive.search("tanks water zeppelin", any_word=True)["name"]) == ["apart", "town"]


def test_scores_are_bm25(archive):
    lengths = dict(
        archive.sql("SELECT name, length FROM text_revisions JOIN documents USING (doc_id)").values
    )
    mean = sum(lengths.values()) / len(lengths)

    def part(name, occurrences):
        idf = math.log(1 + (len(TEXTS) - 2 + 0.5) / (2 + 0.5))
        return idf * occurrences * 2.2 / (occurrences + 1.2 * (0.25 + 0.75 * lengths[name] / mean))

    expected = [part("apart", 2) + part("apart", 1), 2 * part("town", 1)]
    assert list(archive.search("water supply")["score"]) == pytest.approx(expected)


def test_top_skip_and_where(archive):
    assert archive.search("water", top=1, skip=1)[["rank", "name"]].values.tolist() == [[2, "town"]]
    assert list(archive.search("water", top=1, where="name = 'town'")["name"]) == ["town"]
    assert archive.search("water", where="false").empty


def test_the_macro_gives_every_match_but_describes_only_the_first(archive):
    rows = archive.sql("SELECT snippet IS NULL AS bare FROM search('water', described := 1)")
    assert list(rows["bare"]) == [False, True]


def test_bad_arguments_are_named(archive):
    with pytest.raises(UsageError, match="top"):
        archive.search("water", top=0)
    with pytest.raises(QueryError, match="colour"):
        archive.search("water", where="colour = 1")
    with pytest.raises(QueryError, match="at most 126"):
        archive.search(" ".join(f"w{number}" for number in range(127)))


def test_command(archive, cli):
    assert "The water supply" in cli("search", archive.path, "water", "supply", "--exact").stdout
    [hit] = json.loads(cli("search", archive.path, '"water supply"', "--json").stdout)
    assert (hit["name"], hit["page_no"], hit["matched"]) == ("town", 1, ["supply", "water"])


def test_new_documents_are_found_at_once_and_removed_ones_are_not(archive_of, tmp_path):
    archive = archive_of(old="a zeppelin")
    (tmp_path / "new.txt").write_text("another zeppelin")
    archive.ingest(tmp_path / "new.txt")
    archive.remove("old")
    assert list(archive.search("zeppelin")["name"]) == ["new.txt"]


def test_phrases_agree_with_the_tokenizer(archive_of):
    rng = random.Random(0)
    words = ["rain", "Train", "é", "café", "caf", "ﬁt", "ra-\nin", "3", "3.3", "Maß", "ＲＡＩＮ", "ra\xadin"]
    gaps = [" ", " ", "\n", ", ", ". ", " — ", "’", "/"]
    texts = ["".join(rng.choice(words) + rng.choice(gaps) for _ in range(12)) for _ in range(150)]
    archive = archive_of(**{str(number): text for number, text in enumerate(texts)})
    tokenized = archive.sql(
        "SELECT doc_id, ' ' || array_to_string(tokenize(text), ' ') || ' ' FROM pages"
    ).values
    for phrase in ["rain rain", "caf é", "café fit", "3 rain", "rain 3", "mass 3.3", "3 3", "train caf"]:
        expected = {doc_id for doc_id, terms in tokenized if f" {phrase} " in terms}
        found = archive.sql(f"""FROM matching_documents('"{phrase}"', misreadings := false)""")
        assert set(found["doc_id"]) == expected != set(), phrase


def test_folding_is_skipped_only_where_it_changes_nothing(archive):
    changed = archive.sql(
        "SELECT letter FROM (SELECT chr(range::INTEGER) AS letter FROM range(1, 65536) "
        "WHERE range >> 11 <> 27) "
        "WHERE regexp_matches(letter, '[\\pL\\pN\\pM\\p{Cf}]') AND fold_text(letter) <> lower(letter) "
        "AND NOT regexp_matches(letter, foldable_pattern())"
    )
    assert list(changed["letter"]) == []
