import pytest
from authors.pages import NAMES, TITLE, article

from ocrdb.authors.alignment import Record, find_names
from ocrdb.authors.labelling import Byline, char_labels
from ocrdb.authors.training import example_of
from ocrdb.authors.training_table import read_training_table


@pytest.mark.parametrize(
    ("printed", "catalogued", "found"),
    [
        ("by Edith A. Marlowe, PhD", "Marlowe, Edith, 1931-", "Edith A. Marlowe"),
        ("E. MARLOWE and others", "Edith Marlowe", "E. MARLOWE"),
        ("Edlth Mar1owe", "Edith Marlowe", "Edlth Mar1owe"),
        ("Edith Marloweb, T. Brenner", "Edith Marlowe", "Edith Marlowe"),
        ("EdithMarlowe", "Edith Marlowe", "EdithMarlowe"),
        ("edith.marlowe@x.example\nEdith Marlowe", "Edith Marlowe", "Edith Marlowe"),
        ("石田 透 青木 春菜*", "青木春菜", "青木 春菜"),
        ("Tomas Brenner", "Edith Marlowe", None),
    ],
)
def test_a_catalogued_name_is_found_as_printed(printed, catalogued, found):
    [span] = find_names(printed, [catalogued])
    assert (span and printed[slice(*span)]) == found


def test_a_record_labels_lines_and_characters():
    example = example_of(article(), Record(TITLE.upper(), NAMES))
    assert [label for label in example.labels if label != "title-more"][:3] == [
        "title",
        "author",
        "affiliation",
    ]
    assert [example.byline.text[start:end] for start, end in example.byline.spans] == NAMES


def test_what_is_not_on_the_page_is_named():
    example = example_of(article(), Record("Another Work Altogether", [NAMES[0], "Luis Sandoval"]))
    assert example.missing == ["the title", "Luis Sandoval"]


def test_both_tag_sets():
    byline = Byline("Al, Bo", [], [(0, 2), (4, 6)])
    assert char_labels(byline, "2-tag") == list("aaddaa")
    assert char_labels(byline, "2+pos") == ["a1", "a2", "d1", "d2", "a1", "a2"]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Edith Marlowe; Tomas Brenner", ["Edith Marlowe", "Tomas Brenner"]),
        ("Edith Marlowe, Tomas Brenner", ["Edith Marlowe", "Tomas Brenner"]),
        ("Marlowe, Edith and Brenner, Tomas", ["Marlowe, Edith", "Brenner, Tomas"]),
        ("Marlowe, E., Brenner, T. J.", ["Marlowe, E.", "Brenner, T. J."]),
        ("Marlowe, Edith, 1931-", ["Marlowe, Edith, 1931-"]),
        ("青木 春菜、石田 透", ["青木 春菜", "石田 透"]),
        ("", None),
    ],
)
def test_authors_as_people_type_them(tmp_path, cell, names):
    table = tmp_path / "catalogue.csv"
    table.write_text(f'File,Title,Authors\na.pdf,Tides,"{cell}"\n', encoding="utf-8")
    assert read_training_table(table)[0].record == Record("Tides", names)
