import gzip

import pymarc
import pytest
from catalog.records import LEADER, record, write
from hypothesis import given
from hypothesis import strategies as st

from ocrdb.catalog.facts import ImportOptions, facts_of
from ocrdb.catalog.marc_writers import iso2709, marcxml
from ocrdb.exceptions import InputError
from ocrdb.readers.marc import is_marc, read_marc
from ocrdb.readers.marc_record import Record, value

GOOD = [record(f"001 r{n}", f"245 00 $aTitle {n}.").as_marc() for n in (1, 2, 3)]


def numbers(path):
    return [reading.record and reading.record.control("001") for reading in read_marc(path)]


def with_name(name, coding):
    """A record whose leader has this coding and whose 100 $a has these bytes."""
    marc = record("001 r1", "100 1  $a" + "?" * len(name)).as_marc().replace(b"?" * len(name), name)
    return marc[:9] + coding + marc[10:]


@pytest.mark.parametrize(
    ("name", "coding", "expected", "warning"),
    [
        ("Müller".encode(), b"a", "Müller", ""),
        (b"M\xe8uller", b" ", "Müller", ""),
        (b"&#x0E25;x", b" ", "\u0e25x", ""),
        ("Müller".encode(), b" ", "Müller", "says MARC-8, but it is UTF-8"),
        (b"M\xe8uller", b"a", "Müller", "read as MARC-8"),
        (b"\x1b(NbUJDA\x1b(B", b"a", "Буйда", "read as MARC-8"),
        (b"M\xfcller", b"a", "M\ufffdller", "not UTF-8 and were lost (in 100)"),
        (b"M\xfcller", b" ", "M ller", "not MARC-8 and may be wrong (in 100)"),
    ],
)
def test_the_bytes_decide_the_encoding_and_doubt_is_reported(tmp_path, name, coding, expected, warning):
    [reading] = read_marc(write(tmp_path / "a.mrc", with_name(name, coding)))
    assert value(reading.record.tagged("100")[0], "a") == expected
    assert warning in reading.problem and bool(warning) == bool(reading.problem)


@pytest.mark.parametrize(
    "damaged", [GOOD[1][:40], GOOD[1][:-8], GOOD[1][:30] + b"??" + GOOD[1][32:], b"not a record\x1d"]
)
def test_a_bad_record_does_not_take_the_next_with_it(tmp_path, damaged):
    assert numbers(write(tmp_path / "a.mrc", GOOD[0], damaged, GOOD[2])) == ["r1", None, "r3"]


def test_a_wrong_length_is_named_and_the_record_is_kept(tmp_path):
    first, second = read_marc(write(tmp_path / "a.mrc", b"99999" + GOOD[0][5:], GOOD[1]))
    assert first.record.control("001") == "r1" and "length" in first.problem and not second.problem


def test_fields_stored_out_of_order_follow_the_directory(tmp_path):
    marc = record("001 abc", "003 xyz").as_marc()
    [reading] = read_marc(write(tmp_path / "a.mrc", marc[:24] + marc[36:48] + marc[24:36] + marc[48:]))
    assert reading.record.fields == ["003xyz", "001abc"]


def test_line_ends_a_byte_order_mark_and_gzip_change_nothing(tmp_path):
    path = write(tmp_path / "export.dat.gz", gzip.compress(b"\xef\xbb\xbf" + b"\r\n".join(GOOD) + b"\r\n"))
    assert is_marc(path) and numbers(path) == ["r1", "r2", "r3"]


@pytest.mark.parametrize(
    "wrapper",
    ["{}", "<OAI-PMH xmlns='urn:x'><record><header/><metadata>{}</metadata></record></OAI-PMH>"],
)
@pytest.mark.parametrize("namespace", [True, False])
def test_marcxml_in_any_wrapper(tmp_path, wrapper, namespace):
    path = tmp_path / "a.xml"
    path.write_text(wrapper.format(pymarc.record_to_xml(record("001 r1"), namespace=namespace).decode()))
    assert is_marc(path) and numbers(path) == ["r1"]


@pytest.mark.parametrize("content", ["<alto><Layout/></alto>", "12345 words of text " * 9, ""])
def test_other_files_are_not_marc(tmp_path, content):
    (tmp_path / "a.xml").write_text(content)
    assert not is_marc(tmp_path / "a.xml")


def test_marcedit_text_is_refused_with_advice(tmp_path):
    with pytest.raises(InputError, match="compile it"):
        read_marc(write(tmp_path / "a.mrc", b"=LDR  00000nam"))


@given(st.lists(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]), max_size=30), min_size=1))
def test_what_is_written_is_read_back(tmp_path_factory, texts):
    written = Record("00000nam a2200000 a 4500", ["001r1", *(f"500  \x1fa{text}" for text in texts)])
    assert [field["a"] for field in pymarc.Record(iso2709(written)).get_fields("500")] == texts
    for content in (iso2709(written), marcxml(written).encode()):
        [reading] = read_marc(write(tmp_path_factory.getbasetemp() / "again.mrc", content))
        assert reading.record.fields == written.fields


@given(st.integers(0, 200), st.binary(min_size=1, max_size=4))
def test_damage_anywhere_never_raises(tmp_path_factory, at, junk):
    marc = record(
        "001 r", "100 1  $aÅs, B.", "245 10 $aT /$cB. Ås.", "650  0 $aW.", "856 40 $uhttp://x/y"
    ).as_marc()
    path = write(
        tmp_path_factory.getbasetemp() / "junk.mrc", GOOD[0], marc[:at] + junk + marc[at + 1 :], GOOD[1]
    )
    records = [reading.record for reading in read_marc(path) if reading.record]
    numbers_read = [facts_of(each, ImportOptions()).control_number for each in records]
    assert (numbers_read[0], numbers_read[-1]) == ("r1", "r2")


@pytest.mark.parametrize(
    "fault", ["A & B</m:controlfield></m:record>", "\x1b</m:controlfield></m:record>", "cut"]
)
def test_xml_records_after_a_malformed_one_are_read(tmp_path, fault):
    start = f'<m:record xsi:type="x"><m:leader>{LEADER}</m:leader><m:controlfield tag="001">'
    first, last = (f"{start}{number}</m:controlfield></m:record>" for number in ("é1", "é3"))
    root = '<?xml version="1.0" encoding="ISO-8859-1"?><m:collection xmlns:m="urn:m" xmlns:xsi="urn:x">'
    path = write(tmp_path / "a.xml", f"{root}{first}{start}{fault}{last}</m:collection>".encode("latin-1"))
    assert numbers(path) == ["é1", None, "é3"]
