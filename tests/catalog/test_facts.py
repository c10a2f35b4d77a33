import pytest
from catalog.records import LEADER

from ocrdb.catalog.facts import ImportOptions, facts_of
from ocrdb.exceptions import UsageError
from ocrdb.readers.marc_record import Record


def facts(*lines, **options):
    fields = [
        line[:3] + (line[4:] if line < "010" else line[4:6] + line[7:].replace("$", "\x1f")) for line in lines
    ]
    return facts_of(Record(LEADER, fields), ImportOptions(**options))


@pytest.mark.parametrize(
    ("line", "options", "expected"),
    [
        ("650  0 $aWater.$0http://x/1", {}, [("lcsh", "Water", "http://x/1")]),
        ("650  0 $aWater$xPollution.$0http://x/2", {}, [("lcsh", "Water", None)]),
        (
            "650  0 $aWater$zOhio.$0http://x/2",
            {"subdivisions": True},
            [("lcsh", "Water--Ohio", "http://x/2")],
        ),
        ("650  7 $aDams.$2fast$0(OCoLC)fst0012", {}, [("fast", "Dams", "http://id.worldcat.org/fast/12")]),
        ("610 10 $aOhio.$bWater Board$vReports.", {}, [("lcsh", "Ohio. Water Board", None)]),
        ("651  0 $aWashington, D.C.", {}, [("lcsh", "Washington, D.C.", None)]),
        ("650  0 $aVitamin C.", {}, [("lcsh", "Vitamin C", None)]),
        ("655  7 $aMemoranda.$2gsafd.", {}, [("gsafd", "Memoranda", None)]),
        ("653    $adams$aweirs", {}, [("keywords", "dams", None), ("keywords", "weirs", None)]),
        ("082 04 $a389/.08 s$a534/.42$221", {}, [("ddc", "534", None)]),
        ("082 04 $a534/.42", {"depth": 4}, [("ddc", "534.4", None)]),
        ("082 04 $a534/.42", {"depth": 2}, [("ddc", "530", None)]),
        ("082 04 $a[Fic]", {}, []),
        ("050  4 $aQC100$b.U556", {}, [("lcc", "QC", None)]),
        ("084    $a33.05$2bcl", {"depth": 2}, [("bcl", "33", None)]),
    ],
)
def test_subjects(line, options, expected):
    assert [(h.scheme, h.label, h.uri) for h in facts(line, **options).headings] == expected


@pytest.mark.parametrize(
    ("statement", "names", "expected"),
    [
        ("", ["100 1  $aRoe, Ann B.,$d1901-", "700 1  $aPoe, Ed,$eauthor."], ["Ann B. Roe", "Ed Poe"]),
        ("", ["100 1  $aRoe, Ann.", "700 1  $aRoe, Ann."], ["Ann Roe"]),
        ("", ["700 1  $aPoe, Ed,$eeditor.", "700 1  $aLoe, Al$4trl", "710 2  $aWater Board."], []),
        ("", ["100 3  $aRoe family.", "700 12 $aPoe, Ed.$tPoems."], []),
        ("Ann Roe ; edited by Ed Poe.", ["100 1  $aRoe, Ann.", "700 1  $aPoe, Ed."], ["Ann Roe"]),
        ("Ann Roe and Ed Poe, editors.", ["100 1  $aRoe, Ann.", "700 1  $aPoe, Ed."], []),
        ("Ann Roe ; suomentanut Ed Poe.", ["100 1  $aRoe, Ann.", "700 1  $aPoe, Ed."], ["Ann Roe"]),
        ("Ann Roe; Ed Poe.", ["100 1  $aRoe, Ann.", "700 1  $aPoe, Ed."], ["Ann Roe", "Ed Poe"]),
        ("", ["100 1  $a山田, 花子"], ["山田 花子"]),
    ],
)
def test_authors_are_persons_who_wrote_it(statement, names, expected):
    assert [person.name for person in facts(f"245 10 $aDams /$c{statement}", *names).authors] == expected


def test_title_and_summary_lose_cataloguing_punctuation():
    found = facts("245 10 $aNO\x1bb2\x1bs$h[microform] :$ba survey /$cA. Roe.", "520 3  $aOf gas.")
    assert (found.title, found.summary) == ("NO₂ : a survey", "Of gas.")


def test_what_a_machine_made_is_no_fact():
    found = facts(
        "650  0 $81\\p$aGuessed.",
        "650  0 $82\\p$aChecked.",
        "650  0 $81\\c$aLinked otherwise.",
        "650  0 $83.1\\p$aPartly guessed.",
        "700 1  $84\\p$aRoe, Ann.",
        "883 0  $81\\p$84\\p$atool$c0,98",
        "883 2  $82\\p",
        "883 1  $83\\p",
    )
    assert [heading.label for heading in found.headings] == ["Checked", "Linked otherwise"]
    assert not found.authors


def test_keys():
    lines = (
        "001 r1",
        "035    $a(OCoLC)77",
        "856 40 $uhttp://x/b%201/a.pdf?v=2",
        "856 42 $uhttp://x/review.pdf",
    )
    assert facts(*lines).keys == ["r1", "/b 1/a.pdf"]
    assert facts(*lines, match_field="035 $a").keys == ["(OCoLC)77", "77"]
    with pytest.raises(UsageError, match="099a"):
        facts(match_field="shelfmark")
