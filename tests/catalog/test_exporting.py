import csv
import json
import re
import shutil
import subprocess
from datetime import UTC, datetime

import pyarrow.parquet as pq
import pytest
from catalog.records import change, read, record, rows, tagged, write
from lxml import etree

from ocrdb.catalog import exporting, record_files
from ocrdb.catalog.enriching import record_for
from ocrdb.catalog.formats import FORMATS
from ocrdb.exceptions import OcrdbError

NEW_WHEAT = "(SELECT doc_id FROM documents WHERE name = 'new-wheat')"


def exported(archive, path, name="new-wheat", **options):
    archive.export(path, where=f"name = '{name}'", **options)
    [lines] = read(path)
    return lines


def set_probability(archive, probability):
    change(archive, f"UPDATE model_predictions SET probability = {probability} WHERE assigned")


def tag(archive, title="The wheat year", abstract="Of wheat."):
    change(
        archive,
        f"INSERT INTO author_taggings VALUES ({NEW_WHEAT}, 1, 'abc', false, '2026-03-01')",
        "INSERT INTO tagged_authors (doc_id, author_no, name, family, given, confidence) VALUES "
        f"({NEW_WHEAT}, 1, 'Ann Roe', 'Roe', 'Ann', 0.9), ({NEW_WHEAT}, 2, 'Ed Poe', 'Poe', 'Ed', 0.5)",
    )
    with archive.file.write() as db:
        for field, text in (("title", title), ("abstract", abstract)):
            db.execute(
                "INSERT INTO tagged_fields (doc_id, field, value, confidence) "
                f"VALUES ({NEW_WHEAT}, ?, ?, 0.85)",
                [field, text],
            )


@pytest.fixture
def enriched(classified):
    """Its document new-wheat has everything that a machine can give, with awkward text."""
    set_probability(classified, 0.95)
    tag(classified, title='=1+1 <&> "é"\x00\x0b\x1e\x1fx', abstract="語\x1d " * 4000)
    return classified


def test_a_new_record_links_each_guess_to_its_provenance(classified, tmp_path):
    set_probability(classified, 0.95)
    tag(classified)
    [(record_id, day)] = rows(
        classified,
        "SELECT record_id, strftime(trained_at, '%Y%m%d') FROM documents, models WHERE name = 'new-wheat'",
    )
    lines = exported(classified, tmp_path / "a.mrc", base_url="https://x.example/scans")
    assert lines[0] == f"001 {record_id}" and len(tagged(lines, "008")[0][4:]) == 40
    assert lines[4:] == [
        "245 04 $aThe wheat year$81\\p$h[electronic resource].",
        "520 3  $82\\p$aOf wheat.",
        "653    $84\\p$awheat",
        "720 1  $83\\p$aAnn Roe$eauthor$4aut",
        "856 40 $uhttps://x.example/scans/new-wheat",
        "883 0  $81\\p$aocrdb authors abc (crf)$c0.850$d20260301",
        "883 0  $82\\p$aocrdb authors abc (crf)$c0.850$d20260301",
        "883 0  $83\\p$aocrdb authors abc (crf)$c0.900$d20260301",
        f"883 0  $84\\p$aocrdb classify default (linear)$c0.950$d{day}",
    ]
    assert tagged(exported(classified, tmp_path / "a.mrc", names_in_700=True), "7") == [
        "700 1  $83\\p$aRoe, Ann$eauthor$4aut"
    ]
    classified.confirm_authors("new-wheat", ["Ann Roe", "Al Loe"])
    assert tagged(exported(classified, tmp_path / "a.mrc"), "1", "7") == [
        "100 1  $aRoe, Ann$eauthor$4aut",
        "700 1  $aLoe, Al$eauthor$4aut",
    ]


def test_doubtful_guesses_are_withheld_and_counted(classified, tmp_path):
    set_probability(classified, 0.79)
    tag(classified)
    report = classified.export(tmp_path / "a.mrc", where="name LIKE 'new-%'")
    assert (report.records, report.withheld_subjects, report.withheld_names) == (3, 3, 1)
    assert not any(tagged(lines, "6") for lines in read(tmp_path / "a.mrc"))
    assert len(tagged(exported(classified, tmp_path / "a.mrc", min_confidence=0.5), "653", "720")) == 3


@pytest.mark.parametrize("name", ["a.mrc", "a.xml"])
def test_export_load_export_doubles_nothing_and_teaches_nothing(enriched, tmp_path, name):
    enriched.export(tmp_path / name)
    first, labels = read(tmp_path / name), rows(enriched, "SELECT doc_id, subject FROM labels ORDER BY ALL")
    enriched.label(tmp_path / name)
    enriched.ingest(tmp_path / name)
    enriched.export(tmp_path / name)
    assert read(tmp_path / name) == first
    assert rows(enriched, "SELECT doc_id, subject FROM labels ORDER BY ALL") == labels
    assert rows(enriched, "SELECT count(*) FROM catalog WHERE title_confirmed") == [(0,)]


def test_only_our_own_earlier_fields_are_replaced(classified, tmp_path):
    own = [
        "001 new-wheat",
        "245 00 $aWheat.",
        "650  7 $81\\p$aCereals$2gnd",
        "883 0  $81\\p$aother tool$c0,5",
        "999    $ax",
    ]
    classified.label(write(tmp_path / "cat.mrc", record(*own)))
    out = tmp_path / "out.mrc"
    set_probability(classified, 0.9)
    assert tagged(exported(classified, out), "653") == ["653    $82\\p$awheat"]
    classified.label(out)

    classified.train(method="bayes")
    classified.classify()
    lines = exported(classified, out)
    ours = [line for line in lines if line not in own]
    assert [line for line in lines if line in own] == own
    assert len(ours) == 2 and "(bayes)" in ours[1]

    classified.accept("new-wheat", "wheat", scheme="default")
    assert [line for line in exported(classified, out) if line not in own] == ["653    $awheat"]
    classified.label(out)
    classified.reject("new-wheat", "wheat", scheme="default")
    assert exported(classified, out) == own


def test_another_archive_keeps_our_guesses_as_guesses(enriched, archive, tmp_path):
    first = exported(enriched, tmp_path / "a.mrc")
    archive.ingest(tmp_path / "a.mrc")
    archive.export(tmp_path / "b.mrc")
    assert read(tmp_path / "b.mrc") == [first] and not rows(archive, "FROM labels")


def test_review_outranks_the_records_own_fields(archive, tmp_path):
    own = [
        "100 1  $aRoe, Ann.",
        "245 10 $aDmas /$cA. Roe.",
        "650  0 $aCats$zOhio.",
        "651  0 $aOhio.",
        "700 1  $aPoe, Ed.",
    ]
    archive.ingest(write(tmp_path / "cat.mrc", record(*own)))
    archive.reject(1, "Cats", scheme="lcsh")
    archive.confirm_title(1, "Dams")
    archive.confirm_authors(1, ["Ann Roe"])
    archive.export(tmp_path / "out.mrc")
    [[number, *lines]] = read(tmp_path / "out.mrc")
    assert lines == ["100 1  $aRoe, Ann.", "245 10 $aDams /$cA. Roe.", "651  0 $aOhio."]
    # The record has no 001, so this is how it is known again.
    assert number.startswith("035    $a(ocrdb)") and not archive.ingest(tmp_path / "out.mrc").documents_added


def test_each_kind_of_subject_has_its_field(archive, tmp_path):
    known = [
        "050  4 $aTC",
        "082 04 $a627",
        "084    $a56.30$2bcl",
        "610 20 $aWater Board.$bPress",
        "650  0 $aDams$0http://id.loc.gov/authorities/subjects/sh1",
        "650  7 $aStaudamm$2gnd$0https://d-nb.info/gnd/1",
        "651  0 $aOhio",
        "653    $aweirs",
        "655  7 $aMaps$2lcgft",
    ]
    archive.ingest(
        write(
            tmp_path / "cat.mrc",
            record("001 a", *known),
            record("001 b", "245 00 $aB.", "651  0 $aOhio$vMaps."),
        )
    )
    change(
        archive,
        "INSERT INTO subject_decisions SELECT 2, subject_id, true, 'review', now() FROM subjects",
    )
    lines = exported(archive, tmp_path / "out.mrc", "b")
    assert sorted(tagged(lines[1:], "0", "6")) == [line.replace("Ohio", "Ohio$vMaps.") for line in known]


def test_since_gives_only_what_changed(classified, tmp_path):
    then = datetime.now(UTC)
    classified.classify()
    assert classified.export(tmp_path / "a.jsonl", since=then).records == 0
    classified.reject("new-ships", "ships")
    classified.export(tmp_path / "a.jsonl", since=then.isoformat())
    row = json.loads((tmp_path / "a.jsonl").read_text())
    assert (row["name"], row["suggested_subjects"]) == ("new-ships", [])
    assert rows(
        classified, "SELECT name, suggested_subjects FROM catalog WHERE name LIKE 'new-s%' ORDER BY 1"
    ) == [("new-ships", []), ("new-steel", ["steel"])]


def test_lengths_are_counted_in_bytes(enriched, tmp_path):
    abstracts = tagged(exported(enriched, tmp_path / "a.mrc"), "520")
    assert len(abstracts) == 2 and sum(line.count("語") for line in abstracts) == 4000

    full = record("001 new-wheat", "245 00 $aT.", *[f"500    $a{'é' * 4900}"] * 10)
    enriched.label(write(tmp_path / "full.mrc", full))
    report = enriched.export(tmp_path / "a.mrc", where="name = 'new-wheat'")
    [lines] = read(tmp_path / "a.mrc")
    assert "fit into binary MARC" in report.problems[0]
    assert (len(tagged(lines, "500")), len(tagged(lines, "653", "720")), tagged(lines, "520")) == (10, 2, [])


def test_a_record_too_long_for_binary_marc_is_named(archive, cli, tmp_path):
    field = f'<datafield tag="505" ind1="0" ind2=" "><subfield code="a">{"é" * 5000}</subfield></datafield>'
    records = (
        f'<record><leader>{"0" * 24}</leader><controlfield tag="001">r{n}</controlfield>{field * n}</record>'
        for n in (0, 1)
    )
    archive.ingest(write(tmp_path / "long.xml", f"<collection>{''.join(records)}</collection>".encode()))
    result = cli("export", archive.path, tmp_path / "a.mrc")
    assert result.exit_code == 1 and "r1 was left out: its field 505 has 10,005 bytes" in result.stderr
    assert read(tmp_path / "a.mrc") == [["001 r0"]]


def test_every_format_holds_awkward_text_as_text(enriched, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "DOCUMENTS_A_BATCH", 25)
    for name, details in FORMATS.items():
        report = enriched.export(tmp_path / f"all{details.extension}")
        assert (report.format, report.records) == (name, 43)
    title = '=1+1 <&> "é" x'
    assert title in etree.parse(tmp_path / "all.mods.xml").xpath("//*[local-name() = 'title']/text()")
    assert etree.parse(tmp_path / "all.dc.xml").findtext(".//{*}creator") == "Ann Roe"
    assert f"245 00 $a{title}$81\\p$h[electronic resource]." in read(tmp_path / "all.xml")[40]
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as table:
        assert list(csv.DictReader(table))[40]["title"] == f"'{title}"
    with (tmp_path / "all.dspace.csv").open(encoding="utf-8", newline="") as table:
        items = list(csv.DictReader(table))
    assert (items[40]["id"], items[40]["dc.title"]) == ("+", f"'{title}")
    assert set(items[39]["dc.subject"].split("||")) == {"ships", "steel"}
    row = pq.read_table(tmp_path / "all.parquet").to_pylist()[40]
    assert (row["title"], row["authors"], row["suggested_probabilities"]) == (title, ["Ann Roe"], [0.95])


def test_the_xml_is_valid(enriched, validate, tmp_path):
    for name in ("marcxml", "mods", "dc"):
        enriched.export(tmp_path / "out", name)
        validate((tmp_path / "out").read_bytes())


@pytest.mark.skipif(
    not (shutil.which("yaz-marcdump") and shutil.which("marclint")), reason="needs yaz and MARC::Lint"
)
def test_library_tools_find_nothing_wrong(enriched, tmp_path):
    titles = ["A year", "L'eau", "Los Angeles", '"The end"?', "An", "Der Damm", "A-frames", "(The) dam"]
    change(
        enriched,
        *(
            f"INSERT INTO confirmed_fields VALUES ({n}, 'title', $${t}$$, 'table', now())"
            for n, t in enumerate(titles, 1)
        ),
    )
    enriched.export(tmp_path / "a.mrc")
    dump = subprocess.run(
        ["yaz-marcdump", "-n", tmp_path / "a.mrc"], capture_output=True, text=True, check=True
    )
    assert not dump.stdout + dump.stderr
    lint = subprocess.run(["marclint", tmp_path / "a.mrc"], capture_output=True, errors="replace", check=True)
    assert re.search(r"\b43\s+0\s", lint.stdout), lint.stdout


def test_a_failed_export_leaves_the_old_file(classified, tmp_path, monkeypatch):
    def fail_halfway(entry, options):
        if entry.doc_id > 20:
            raise OSError(28, "No space left on device")
        return record_for(entry, options)

    folder = tmp_path / "out"
    folder.mkdir()
    write(folder / "a.mrc", b"old")
    monkeypatch.setattr(record_files, "record_for", fail_halfway)
    with pytest.raises(OcrdbError, match="No space left"):
        classified.export(folder / "a.mrc")
    assert [path.read_bytes() for path in folder.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["a.txt"], "Give --format"),
        (["a.mrc", "--where", "nonsense = 1"], "nonsense"),
        (["a.mrc", "--since", "03/01/2026"], "2026-03-01"),
        (["a.mrc", "--min-confidence", "80"], "between 0 and 1"),
        (["absent/a.mrc"], "cannot be written"),
        (["classified.duckdb", "--format", "csv"], "is the archive itself"),
    ],
)
def test_mistakes_get_a_clear_message(classified, cli, tmp_path, words, message):
    result = cli("export", classified.path, tmp_path / words[0], *words[1:])
    assert result.exit_code and message in result.stderr


def test_a_damaged_file_gets_no_record(archive, tmp_path):
    archive.ingest(write(tmp_path / "torn.tif", b"II*\0"), write(tmp_path / "whole.txt", b"words"))
    report = archive.export(tmp_path / "a.mrc")
    [lines] = read(tmp_path / "a.mrc")
    assert tagged(lines, "245", "856") == [
        "245 00 $a[whole.txt].",
        f"856 70 $u{tmp_path.as_uri()}/whole.txt$2file",
    ]
    assert "torn.tif gets no record" in report.problems[0]
