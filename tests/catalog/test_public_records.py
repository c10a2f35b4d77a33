"""Real records. benchmarks/catalog_quality.py does the same for every file."""

from catalog.records import read


def test_real_records_come_back_unchanged_and_valid(public_data, archive, validate, tmp_path):
    folder = public_data / "formats" / "marc"
    files = [
        folder / "marc4j" / name
        for name in ("pride-and-prejudice-fixed.mrc", "selectedRecs.mrc", "sample1a.xml")
    ]
    for path in files:
        archive.ingest(path)
    archive.export(tmp_path / "out.mrc")
    assert read(tmp_path / "out.mrc") == [lines for path in files for lines in read(path)]
    for name in ("marcxml", "mods", "dc"):
        archive.export(tmp_path / "out", name)
        validate((tmp_path / "out").read_bytes())
