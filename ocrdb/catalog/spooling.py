"""Reads a MARC file into a Parquet file of records and their facts, while the archive is closed."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from tqdm import tqdm

from ocrdb.catalog.facts import Facts, ImportOptions, facts_of
from ocrdb.catalog.headings import FREE_TERMS, UNNAMED_LIST, Heading
from ocrdb.catalog.report import MarcReport, place_of
from ocrdb.catalog.subject_fields import DEFAULT_SCHEME
from ocrdb.exceptions import InputError
from ocrdb.readers.arrays import integers, string_lists, string_table, strings
from ocrdb.readers.marc import read_marc

ROWS_A_GROUP = 2048
_TEXT_FACTS = ("control_number", "agency", "entered", "own_id", "fingerprint", "title", "summary")
Row = tuple[int, str, Facts]


class Spool:
    """Records go to the file. Their headings, which repeat, are numbered and kept here once each."""

    def __init__(self, path: Path, options: ImportOptions) -> None:
        self.path, self.options = path, options
        self.last_record_no = 0
        self.schemes_seen: set[str] = set()
        self._heading_nos: dict[Heading, int] = {}
        self._uses: Counter[int] = Counter()

    def fill(self, source: Path, report: MarcReport) -> None:
        rows = self._rows(source, report)
        with pq.ParquetWriter(
            self.path, self._table([]).schema, compression="none", use_dictionary=False
        ) as writer:
            while group := list(islice(rows, ROWS_A_GROUP)):
                writer.write_table(self._table(group))

    def headings(self) -> pa.Table:
        numbers = range(len(self._heading_nos))
        table = string_table(Heading._fields, list(self._heading_nos))
        table = table.append_column("heading_no", integers(numbers))
        return table.append_column("uses", integers(self._uses[number] for number in numbers))

    def _rows(self, source: Path, report: MarcReport) -> Iterator[Row]:
        readings = tqdm(read_marc(source), desc=source.name, unit=" records", disable=None, leave=False)
        try:
            for self.last_record_no, reading in enumerate(readings, 1):
                if reading.record is None:
                    report.fail(f"{place_of(source, self.last_record_no)} was skipped: {reading.problem}")
                    continue
                facts = facts_of(reading.record, self.options)
                if reading.problem:
                    report.warn(
                        f"{place_of(source, self.last_record_no, facts.control_number)}: {reading.problem}"
                    )
                report.records += 1
                yield self.last_record_no, reading.record.to_text(), facts
        except InputError as error:
            if not report.records:
                raise
            report.fail(f"{source}: nothing after record {self.last_record_no} could be read: {error.cause}")

    def _table(self, rows: list[Row]) -> pa.Table:
        all_facts = [facts for _, _, facts in rows]
        heading_nos = [self._numbered(facts.headings) for facts in all_facts]
        columns = {
            "record_no": integers(number for number, _, _ in rows),
            "record": strings(text for _, text, _ in rows),
            **{name: strings(getattr(facts, name) for facts in all_facts) for name in _TEXT_FACTS},
            "keys": string_lists([facts.keys for facts in all_facts]),
            "heading_nos": pa.ListArray.from_arrays(
                integers(accumulate(map(len, heading_nos), initial=0)),
                integers(number for numbers in heading_nos for number in numbers),
            ),
        }
        for part, column in enumerate(("names", "families", "givens")):
            columns[column] = string_lists(
                [[person[part] or "" for person in facts.authors] for facts in all_facts]
            )
        return pa.Table.from_arrays(list(columns.values()), list(columns))

    def _numbered(self, headings: list[Heading]) -> list[int]:
        if wanted := self.options.scheme:
            self.schemes_seen.update(heading.scheme for heading in headings)
            accepted = (FREE_TERMS, UNNAMED_LIST) if wanted == DEFAULT_SCHEME else (wanted,)
            headings = [heading._replace(scheme=wanted) for heading in headings if heading.scheme in accepted]
        numbers = [self._heading_nos.setdefault(heading, len(self._heading_nos)) for heading in headings]
        for number in numbers:
            self._uses[number] += 1
        return numbers
