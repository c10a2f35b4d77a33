from dataclasses import replace

import pytest
from authors.pages import ABSTRACT, AFFILIATION, BODY, NAMES, PLAIN_ARTICLE, TITLE, article, centred, sheet
from hypothesis import given
from hypothesis import strategies as st

from ocrdb.authors.block_tagger import find_blocks
from ocrdb.authors.crf import Crf
from ocrdb.authors.model import bundled_model
from ocrdb.authors.name_tagger import tag_names
from ocrdb.authors.readings import as_a_name
from ocrdb.authors.typesetting import raised
from ocrdb.exceptions import ArchiveError
from ocrdb.page import Alternative, Page, Word


def names_on(page, least=0.0):
    blocks = find_blocks(bundled_model(), page)
    names = tag_names(bundled_model(), blocks.authors.text, blocks.authors.boxes, blocks.certainty)
    return [name.name for name in names if name.confidence >= least]


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        ("Edith Marlowe and Tomas Brenner", ["Edith Marlowe", "Tomas Brenner"]),
        ("By T. Brenner, M. Okafor & L. Sandoval", ["T. Brenner", "M. Okafor", "L. Sandoval"]),
        ("Edith Marlowe1,2*, Tomas Brenner3†", ["Edith Marlowe", "Tomas Brenner"]),
        ("Dr. Miriam Okafor, MD, PhD; Luis Sandoval, Jr.", ["Miriam Okafor", "Luis Sandoval, Jr."]),
        ("Yi-Fan Lou and Mei-Lin Chao", ["Yi-Fan Lou", "Mei-Lin Chao"]),
        ("E.Marlowe,T.Brenner,M.A.Okafor", ["E.Marlowe", "T.Brenner", "M.A.Okafor"]),
        ("Edith Marlowe Tomas Brenner", ["Edith Marlowe", "Tomas Brenner"]),
        ("par Hélène Duvivier et Jean-Noël de Brac", ["Hélène Duvivier", "Jean-Noël de Brac"]),
        ("Von JÜRGEN ASCHWALD und K. H. LÖBER", ["JÜRGEN ASCHWALD", "K. H. LÖBER"]),
        ("Marlowe, E., Brenner, T. J. and Okafor, M.", ["Marlowe, E.", "Brenner, T. J.", "Okafor, M."]),
        ("Marlowe, Edith; Brenner, Tomas", ["Marlowe, Edith", "Brenner, Tomas"]),
        ("Marlowe E, Brenner TJ, Okafor M", ["Marlowe E", "Brenner TJ", "Okafor M"]),
        ("青木 春菜\u3000石田 透\u3000森 健太郎", ["青木 春菜", "石田 透", "森 健太郎"]),
        ("青木春菜 石田透 森健太郎", ["青木春菜", "石田透", "森健太郎"]),
        ("Edith Marlowe\nUniversity of Aldermouth\nmarlowe@aldermouth.example", ["Edith Marlowe"]),
        ("Edith Marlowe' Tomas Brenner", ["Edith Marlowe", "Tomas Brenner"]),
        ("Edith Marlowe, Edith.Marlowe", ["Edith Marlowe"]),
        ("Edith Marlowe and Aldermouth University", ["Edith Marlowe"]),
        ("the results are shown in the table below", []),
        ("", []),
    ],
)
def test_a_byline_is_cut_into_names(byline, names):
    assert [name.name for name in tag_names(bundled_model(), byline)] == names


@pytest.mark.parametrize("page", [article(), article(medium="scan"), Page(1, "ok", text=PLAIN_ARTICLE)])
def test_all_four_fields_are_found(page):
    blocks = find_blocks(bundled_model(), page)
    assert (blocks.title.text, blocks.abstract.text) == (TITLE, ABSTRACT)
    assert [passage.text for passage in blocks.affiliations] == [AFFILIATION]
    assert names_on(page, least=0.5) == NAMES


def in_columns(page):
    top = page.y
    for column, name in enumerate(NAMES):
        page.y, between = top, (40 + 180 * column, 210 + 180 * column)
        page.put(name, 11, centred=True, between=between, measured=True)
        page.put("University of Aldermouth", 9, centred=True, between=between)


def in_a_stack(page):
    for name in NAMES:
        page.put(name, 11, centred=True, measured=True)
    page.put(AFFILIATION, 9, centred=True)


def with_raised_letters(page):
    page.put(
        ", ".join(name + raised(mark) for name, mark in zip(NAMES, "aba", strict=True)), 11, measured=True
    )
    page.put(raised("a") + AFFILIATION, 9)


@pytest.mark.parametrize("byline", [in_columns, in_a_stack, with_raised_letters])
def test_layouts_of_names(byline):
    assert names_on(article(byline)) == NAMES


def test_only_a_wider_gap_parts_japanese_names():
    def byline(page):
        page.put("青木 春菜    石田 透    森 健太郎", 11, centred=True, measured=True)

    page = article(byline, title="河口における塩性湿地の侵食に関する研究")
    assert "青木 春菜 石田 透 森 健太郎" in page.text
    assert names_on(page) == ["青木 春菜", "石田 透", "森 健太郎"]


def test_advisers_are_not_authors():
    submitted = (
        "A thesis submitted in partial fulfillment of the requirements for the degree of Doctor of Philosophy"
    )
    page = centred(
        TITLE, "by", "Edith Anne Marlowe", submitted, "Advisor:", "Professor Tomas Brenner", "Miriam Okafor"
    )
    assert names_on(page) == ["Edith Anne Marlowe"]


def test_a_form_and_running_text_have_no_authors():
    form = centred(
        "FAX COVER SHEET", "TO: Edith Marlowe", "FROM: Tomas Brenner", "DATE: May 3, 1988", "Pages: 4"
    )
    prose = sheet()
    prose.put(BODY * 2, 10)
    assert names_on(form) == names_on(prose.page()) == []


def test_a_sideways_fax_reads_as_the_upright_page():
    def laid_sideways(box):  # the top of the page is at the left, and pixels are twice as tall as wide
        return box[1], (612 - box[2]) / 2, box[3], (612 - box[0]) / 2

    page = article(in_columns, medium="scan")
    words = [word._replace(box=laid_sideways(word.box), char_boxes=None) for word in page.words]
    fax = replace(page, words=words, unit="pixel", x_dpi=200, y_dpi=100, angle=90)
    assert names_on(fax) == NAMES
    upright, sideways = (find_blocks(bundled_model(), each).title for each in (page, fax))
    assert (sideways.text, sideways.box) == (TITLE, pytest.approx(laid_sideways(upright.box)))


@given(st.text(max_size=80))
def test_any_text_is_tagged_without_failing(text):
    for name in tag_names(bundled_model(), text):
        assert 0 <= name.start < name.end <= len(text) and 0 < name.confidence <= 1
    assert all(name.strip() for name in names_on(Page(1, "ok", text=text)))


_BOXES = st.tuples(*[st.sampled_from([0.0, 1.0, 30.0, 500.0])] * 4)


@given(st.lists(st.builds(Word, st.text(max_size=8), _BOXES, line_no=st.integers(1, 4)), max_size=10))
def test_any_geometry_is_tagged_without_failing(words):
    title = find_blocks(bundled_model(), Page(1, "ok", words=words)).title
    assert title is None or 0 < title.confidence <= 1
    assert all(name.strip() for name in names_on(Page(1, "ok", words=words)))


def test_a_damaged_model_is_refused_before_crfsuite_sees_it():
    with pytest.raises(ArchiveError, match="damaged"):
        Crf(bundled_model().lines.packed[:-100])


def test_a_doubtful_word_takes_the_reading_that_is_a_name():
    def misread(confidence):
        word = Word("Mocre,", confidence=confidence, alternatives=(Alternative("Moore,", 0.2),))
        return as_a_name(word).text

    assert (misread(0.5), misread(0.95)) == ("Moore,", "Mocre,")


def test_letters_that_english_ocr_lacks_are_restored_in_known_names():
    read = [as_a_name(Word(text, confidence=0.9)).text for text in ("Miiller,", "Frangois", "Ishii")]
    assert read == ["Müller,", "François", "Ishii"]
    assert as_a_name(Word("Miiller")).text == "Miiller"  # a text layer means what it says
