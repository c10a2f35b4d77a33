"""Do real records come back whole and valid, and are unfamiliar documents kept out of the catalogue?

python -m benchmarks.catalog_quality [records] [unfamiliar]
"""

import json
import logging
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import pymarc

import ocrdb
from benchmarks.common import DATA, print_table, read_jsonl

SCHEMAS = {"marcxml": ["MARC21slim"], "mods": ["mods-3-7"], "dc": ["OAI-PMH", "oai_dc"]}


def fields_of(path: Path) -> list[list[str]]:
    """As pymarc reads them."""
    if path.suffix == ".xml":
        records = pymarc.parse_xml_to_array(str(path))
    else:
        records = pymarc.MARCReader(path.read_bytes(), utf8_handling="replace", hide_utf8_warnings=True)
    return [[str(field) for field in record.fields] for record in records]


def is_valid(path: Path, names: list[str]) -> bool:
    schemas = [DATA / "formats" / "xsd" / f"{name}.xsd" for name in names]
    namespaces = [re.findall(r'targetNamespace="(.*?)"', schema.read_text())[0] for schema in schemas]
    imports = (
        f'<import namespace="{namespace}" schemaLocation="{schema.as_uri()}"/>'
        for namespace, schema in zip(namespaces, schemas, strict=True)
    )
    joint = path.with_suffix(".xsd")
    joint.write_text(f'<schema xmlns="http://www.w3.org/2001/XMLSchema">{"".join(imports)}</schema>')
    check = subprocess.run(["xmllint", "--nonet", "--noout", "--schema", joint, path], capture_output=True)
    return check.returncode == 0


def round_trips(folder: Path) -> None:
    """Each file goes into an archive of its own, since many hold the same records in another encoding."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for number, path in enumerate(sorted((DATA / "formats" / "marc").rglob("*.*"))):
        counts, back = totals[path.parent.name], folder / "back.mrc"
        with ocrdb.connect(folder / f"{number}.duckdb") as archive:
            archive.ingest(path)
            archive.export(back)
            for name, schemas in SCHEMAS.items():
                archive.export(folder / "back.xml", name)
                counts[f"valid {name}"] += is_valid(folder / "back.xml", schemas)
        given = fields_of(path)
        dump = subprocess.run(["yaz-marcdump", "-n", back], capture_output=True)
        counts["read by yaz"] += not (dump.returncode or dump.stdout or dump.stderr)
        counts["files"] += 1
        counts["records"] += len(given)
        counts["unchanged"] += sum(
            ours == theirs for ours, theirs in zip(fields_of(back), given, strict=True)
        )
    columns = ["records", "unchanged", "files", "read by yaz", *(f"valid {name}" for name in SCHEMAS)]
    print_table(
        ["folder", *columns], [[name, *(counts[key] for key in columns)] for name, counts in totals.items()]
    )


def unfamiliar(folder: Path) -> None:
    """Train on the training split without one class, and export the test split at the default confidence."""
    source = DATA / "text" / "tobacco-ocr.jsonl.gz"
    classes = {row["id"]: row["subjects"][0] for row in read_jsonl(source)}
    texts = folder / "texts.jsonl"
    with texts.open("w") as output:
        for row in read_jsonl(source):
            print(json.dumps(row | ({"subjects": []} if row["split"] == "test" else {})), file=output)
    archive, rows = ocrdb.connect(folder / "tobacco.duckdb"), []
    archive.ingest(texts)
    for left_out in sorted(set(classes.values())):
        archive.train(where=f"doc_id NOT IN (SELECT doc_id FROM labels WHERE subject = '{left_out}')")
        archive.classify()
        archive.export(folder / "out.jsonl", where="split = 'test'")
        exported = [
            (classes[row["name"]], row["suggested_subjects"]) for row in read_jsonl(folder / "out.jsonl")
        ]
        strangers = [bool(subjects) for truth, subjects in exported if truth == left_out]
        others = [(truth, subjects) for truth, subjects in exported if truth != left_out]
        right = [subjects == [truth] for truth, subjects in others if subjects]
        rows.append(
            [left_out, len(strangers), sum(strangers), len(right) / len(others), sum(right) / len(right)]
        )
    print_table(
        ["class left out", "its documents", "given a subject", "other documents given one", "right"], rows
    )


def main() -> None:
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as name:
        for part in sys.argv[1:] or ["records", "unfamiliar"]:
            {"records": round_trips, "unfamiliar": unfamiliar}[part](Path(name))


if __name__ == "__main__":
    main()
