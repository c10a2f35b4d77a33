import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocrdb.exceptions import InputError
from ocrdb.page import Alternative
from ocrdb.readers.ocr_xml import is_ocr_file, read_ocr_file

ALTO = """<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
<Description><MeasurementUnit>inch1200</MeasurementUnit></Description>
<Styles><TextStyle ID="big" FONTSIZE="18" FONTSTYLE="bold"/></Styles>
<Layout><Page WIDTH="1200" HEIGHT="2400"><PrintSpace>
<TextBlock ID="b"><TextLine/><TextLine><String CONTENT="end"/></TextLine></TextBlock>
<TextBlock ID="a" IDNEXT="b" STYLEREFS="big">
<TextLine><String CONTENT="har" HPOS="120" VPOS="240" WIDTH="120" HEIGHT="120" WC="0.5">
<ALTERNATIVE>bar</ALTERNATIVE></String><HYP CONTENT="&#173;"/></TextLine>
<TextLine><String CONTENT="bour"/></TextLine></TextBlock>
</PrintSpace></Page></Layout></alto>"""
PAGE = """<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
<Page imageWidth="200" imageHeight="400"><ReadingOrder><OrderedGroup>
<RegionRefIndexed index="1" regionRef="b"/><RegionRefIndexed index="0" regionRef="a"/>
</OrderedGroup></ReadingOrder>
<TextRegion id="b"><TextEquiv><Unicode>end</Unicode></TextEquiv></TextRegion>
<TextRegion id="a"><TextLine><Word><Coords points="20,40 40,40 40,60 20,60"/>
<TextEquiv index="2"><Unicode>bar</Unicode></TextEquiv>
<TextEquiv index="1" conf="0.5"><Unicode>har¬</Unicode></TextEquiv></Word></TextLine>
<TextLine><TextEquiv><Unicode>bour</Unicode></TextEquiv></TextLine></TextRegion></Page></PcGts>"""
HOCR = """<html><head><title/></head><body><div class="ocr_page" title="image x.png; bbox 0 0 100 200">
<p class="ocr_par"><span class="ocr_header"><span class="ocrx_word" title="bbox 10 20 20 30; x_wconf 50">
<span class="alternatives"><ins class="alt">har-</ins><del class="alt">bar</del></span></span></span>
<span class="ocr_line">bour&nbsp;</span></p><p class="ocr_par">end</p></div></body></html>"""
ABBYY = """<document xmlns="http://www.abbyy.com/FineReader_xml/FineReader10-schema-v1.xml">
<page width="100" height="200"><block><text><par><line><formatting>
<wordRecVariants><wordRecVariant><variantText>bar<charParams>b</charParams></variantText></wordRecVariant></wordRecVariants>
<charParams l="10" t="20" r="13" b="30" charConfidence="40">h</charParams>
<charParams l="13" t="20" r="16" b="30" charConfidence="60">a</charParams>
<charParams l="16" t="20" r="19" b="30" charConfidence="-1">r</charParams>
<charParams l="19" t="20" r="20" b="30">¬</charParams><charParams> </charParams></formatting></line>
<line><formatting>bo</formatting><formatting>ur</formatting></line></par>
<par><line><formatting>end</formatting></line></par></text></block></page></document>"""
SAMPLES = {"alto": ALTO, "page": PAGE, "hocr": HOCR, "abbyy": ABBYY}


def read(folder, content, image_size=None):
    (folder / "page.xml").write_text(content, encoding="utf-8")
    return read_ocr_file(folder / "page.xml", image_size)


@pytest.mark.parametrize("origin", SAMPLES)
def test_each_format_gives_the_same_page(tmp_path, origin):
    (page,) = read(tmp_path, SAMPLES[origin], (100, 200))
    assert is_ocr_file(tmp_path / "page.xml")
    assert (page.status, page.origin, page.text) == ("ok", origin, "har-\nbour\n\nend")
    assert (page.width, page.height, page.unit) == (100, 200, "pixel")
    assert page.words[0].box == pytest.approx((10, 20, 20, 30))
    assert [word.confidence for word in page.words] == [0.5, None, None]
    assert page.words[0].alternatives == (Alternative("bar", None),)


def test_physical_units_become_points_where_there_is_no_image(tmp_path):
    (page,) = read(tmp_path, ALTO)
    assert (page.width, page.height, page.unit) == (72, 144, "point")
    assert (page.words[0].font_size, page.words[0].bold) == (18, True)


def test_a_line_without_words_shares_out_its_box(tmp_path):
    line = '<span class="ocr_line" title="bbox 0 0 100 10">abcd efghi</span>'
    pages = read(tmp_path, f'<body><div class="ocr_page">{line}</div><div class="ocr_page"></div></body>')
    assert [word.box for word in pages[0].words] == [(0, 0, 40, 10), (50, 0, 100, 10)]
    assert pages[1].status == "blank"


def test_ocropus_measures_from_the_bottom(tmp_path):
    lines = "".join(f'<span class="ocr_line" title="bbox 0 {y} 50 {y + 10}">w</span>' for y in (80, 60, 40))
    content = (
        f'<html><meta name="ocr-system" content="ocropus-0.4"><div class="ocr_page">{lines}</div></html>'
    )
    assert [word.box[1] for word in read(tmp_path, content, (100, 100))[0].words] == [10, 30, 50]


def test_gzipped_and_utf16_files(tmp_path):
    (tmp_path / "a.xml.gz").write_bytes(gzip.compress(ALTO.encode("utf-16")))
    assert is_ocr_file(tmp_path / "a.xml.gz")
    assert read_ocr_file(tmp_path / "a.xml.gz")[0].words[1].text == "bour"


@pytest.mark.parametrize(
    "content", ["<mets><alto/></mets>", "<html><p>ocr_page</p></html>", "<document/>", ""]
)
def test_other_markup_is_not_ocr(tmp_path, content):
    (tmp_path / "other.xml").write_text(content)
    assert not is_ocr_file(tmp_path / "other.xml")


def test_no_entity_or_dtd_is_fetched(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "own.dtd").write_text('<!ENTITY word "private">')
    for doctype in (
        f'<!DOCTYPE PcGts [<!ENTITY word SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>',
        f'<!DOCTYPE PcGts SYSTEM "{(tmp_path / "own.dtd").as_uri()}">',
    ):
        with pytest.raises(InputError, match="never fetched"):
            read(tmp_path, doctype + PAGE.replace("end", "&word;"))


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ALTO[:-30], "not well-formed"),
        (HOCR[:-30], "cut short"),
        ("<alto/>", "has no page"),
        ("<alto>" + "<a>" * 300 + "</a>" * 300 + "</alto>", "256 elements deep"),
        (HOCR.replace("end", "<span>" * 300 + "end" + "</span>" * 300), "256 elements deep"),
        (f'<!DOCTYPE PcGts [<!ENTITY e0 "ha">{LAUGHS}]>' + PAGE.replace("end", "&e9;"), "entities expand"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_fault_is_named(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.sampled_from(list(SAMPLES.values())),
    st.integers(0, 99),
    st.sampled_from(["", "nan", "-5", "1e99", "0", "x y"]),
)
def test_any_value_in_any_attribute_gives_a_sound_page_or_a_refusal(tmp_path_factory, sample, at, value):
    pieces = sample.split('"')
    pieces[at % (len(pieces) // 2) * 2 + 1] = value
    try:
        pages = read(tmp_path_factory.getbasetemp(), '"'.join(pieces), (100, 200))
    except InputError:
        return
    for word in pages[0].words:
        assert word.text.split() == [word.text]
        assert word.confidence is None or 0 <= word.confidence <= 1
        assert word.box is None or (word.box[0] <= word.box[2] < 1e12 and word.box[1] <= word.box[3] < 1e12)


@pytest.mark.parametrize("origin", SAMPLES)
def test_real_producers(public_data, origin):
    for path in (public_data / "formats" / origin).iterdir():
        pages = read_ocr_file(path)
        assert is_ocr_file(path)
        assert {page.origin for page in pages} == {origin}
        assert pages[0].words
