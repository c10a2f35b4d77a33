import csv
import json
from pathlib import Path

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_documents_of_a_class_left_out_of_training_are_withheld(new_archive, tmp_path):
    with (FIXTURES / "labels.csv").open(encoding="utf-8") as table:
        reports = [row for row in csv.DictReader(table) if row["split"] == "train"]
    archive = new_archive(
        [
            {
                "id": f"{row['subject']}/{row['file']}",
                "text": (FIXTURES / "transcriptions" / row["file"]).with_suffix(".txt").read_text("utf-8"),
                "subjects": [] if row["subject"] == "Railways" else [row["subject"]],
            }
            for row in reports
        ]
    )
    archive.train()
    archive.classify()
    report = archive.export(tmp_path / "out.jsonl", where="folder = 'Railways'")
    exported = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert report.withheld_subjects > 0 and len(exported) == 7
    # One of them is about coal trains to a power station, and so is like a class that training saw.
    assert [row["name"] for row in exported if row["suggested_subjects"]] in ([], ["Railways/report-27.tif"])
