import pytest

from ocrdb.readers.cells import items_in, split_name
from ocrdb.readers.commas import separators_in


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        (" Letter ;Memo;; Letter", ["Letter", "Memo"]),
        ("Letter||Memo\nReport", ["Letter", "Memo", "Report"]),
        ("Art, Ancient", ["Art, Ancient"]),
        ('["a; b", "c"]', ["a; b", "c"]),
        ("""['a' "it's"]""", ["a", "it's"]),
        ("[a, b c]", ["a", "b c"]),
        ("[draft] and [final]", ["[draft] and [final]"]),
        ("<http://x/1> <http://x/2>", ["http://x/1", "http://x/2"]),
        ("http://x/1, http://x/2;http://x/3,4", ["http://x/1", "http://x/2", "http://x/3,4"]),
        ("Re\u0301sume\u0301\xa0s\0", ["Résumé s"]),
        ("Congress (1st; 1990); R&amp;D; R&D; (x", ["Congress (1st; 1990)", "R&amp;D", "R&D", "(x"]),
        ("#N/A", []),
    ],
)
def test_items(cell, items):
    assert items_in(cell) == items


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["grain,wheat", "cocoa"], True),
        (["Letter, Memo", "Memo"], True),
        (["Art, Ancient", "Law, Ancient", "Art"], False),
        (["1,3-Butadiene"], False),
        (["Paris, France; Art", "France"], False),
    ],
)
def test_commas(cells, expected):
    assert (separators_in("labels.csv", cells) == ",") is expected


def test_a_heading_of_the_vocabulary_is_not_cut_at_its_comma():
    assert "," not in separators_in("labels.csv", ["Paris, France", "France"], known={"paris, france"})


@pytest.mark.parametrize("cell", ["Test", " test. ", "ｔｅｓｔ", "Testing", "test set"])
def test_spellings_of_the_test_split(cell):
    assert split_name(cell) == "test"
