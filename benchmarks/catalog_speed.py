"""Importing and exporting MARC records, beside pymarc alone. Whole commands, start-up included.

python -m benchmarks.catalog_speed [--records N] [--formats NAME...]
"""

import argparse
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.common import DATA, OCRDB, Run, print_table, timed
from ocrdb.catalog.marc_writers import iso2709
from ocrdb.readers.marc import read_marc
from ocrdb.readers.marc_record import Record

PYMARC_READ = """
import sys, pymarc
for record in pymarc.MARCReader(open(sys.argv[1], "rb")):
    pass
"""
# Prints the seconds that went to writing.
PYMARC_ENRICH = """
import sys, time, pymarc
writer, writing = pymarc.MARCWriter(open(sys.argv[2], "wb")), 0
for record in pymarc.MARCReader(open(sys.argv[1], "rb")):
    record.add_ordered_field(pymarc.Field("653", subfields=[pymarc.Subfield("a", "digitised")]))
    started = time.perf_counter()
    writer.write(record)
    writing += time.perf_counter() - started
writer.close()
print(writing)
"""


def write_inputs(folder: Path, count: int) -> None:
    """Real records, repeated under new numbers; a text for each to label; and a subject to add to each."""
    paths = sorted((DATA / "formats" / "marc" / "gpo" / "utf8").iterdir())
    real = [
        reading.record
        for path in paths
        for reading in read_marc(path)
        if reading.record and not reading.problem
    ]
    with (folder / "records.mrc").open("wb") as output:
        for number, record in zip(range(count), cycle(real)):
            fields = [f"001r{number}" if field.startswith("001") else field for field in record.fields]
            output.write(iso2709(Record(record.leader, fields)))
    rows = "".join(f"r{number},page {number},digitised\n" for number in range(count))
    (folder / "texts.csv").write_text("id,text,subjects\n" + rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--formats", nargs="*", default=["marcxml"], help="to export besides marc")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        records, labelled, output = folder / "records.mrc", folder / "labelled.duckdb", folder / "output"
        write_inputs(folder, arguments.records)
        timed(*OCRDB, "ingest", labelled, folder / "texts.csv")
        reading = timed(sys.executable, "-c", PYMARC_READ, records)
        enriching = timed(sys.executable, "-c", PYMARC_ENRICH, records, output)
        runs: list[tuple[str, Run, Run | None]] = [
            ("pymarc: read", reading, None),
            ("`ocrdb ingest`", timed(*OCRDB, "ingest", folder / "ingested.duckdb", records), reading),
            ("`ocrdb label`", timed(*OCRDB, "label", labelled, records), reading),
            (
                f"pymarc: read, add a field, write (writing alone: {float(enriching.output):.1f} s)",
                enriching,
                None,
            ),
        ]
        for format in ("marc", *arguments.formats):
            run = timed(*OCRDB, "export", labelled, output, "--format", format)
            runs.append((f"`ocrdb export`, {format}, a field added", run, enriching))
    print(f"{arguments.records:,} records\n")
    print_table(
        ["job", "seconds", "CPU seconds", "peak MB", "time over pymarc's"],
        [
            [
                job,
                f"{run.seconds:.1f}",
                f"{run.cpu_seconds:.1f}",
                round(run.peak_mb),
                f"{run.seconds / peer.seconds:.2f}" if peer else "",
            ]
            for job, run, peer in runs
        ],
    )


if __name__ == "__main__":
    main()
