"""Files of catalogue records: MARC, MARCXML, MODS, Dublin Core and DSpace's CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain
from typing import BinaryIO

from ocrdb.catalog import oai_xml
from ocrdb.catalog.description import describe
from ocrdb.catalog.dublin_core import DSPACE_COLUMNS, qualified
from ocrdb.catalog.enriching import record_for
from ocrdb.catalog.entries import Entry, RecordOptions
from ocrdb.catalog.marc_writers import TooLong, iso2709, lost_in_xml, marcxml
from ocrdb.catalog.mods import mods
from ocrdb.catalog.report import ExportReport
from ocrdb.catalog.text import element
from ocrdb.cells import spreadsheet_cell


def write_marc(
    stream: BinaryIO, entries: Iterator[Entry], options: RecordOptions, report: ExportReport
) -> None:
    for entry in entries:
        try:
            stream.write(iso2709(record_for(entry, options)))
        except TooLong:
            stream.write(_shortened(entry, options, report))


def _shortened(entry: Entry, options: RecordOptions, report: ExportReport) -> bytes:
    """The record with as many of our fields as fit. Its own are never cut."""
    try:
        fitting = iso2709(record_for(entry, options, most_additions=0))
    except TooLong as error:
        report.fail(f"{entry.name} was left out: {error}. MARCXML has no such limit.")
        report.records -= 1
        return b""
    fits, too_many = 0, len(record_for(entry, options).fields)
    while too_many - fits > 1:
        middle = (fits + too_many) // 2
        try:
            fitting, fits = iso2709(record_for(entry, options, middle)), middle
        except TooLong:
            too_many = middle
    report.warn(
        f"{entry.name}: only {fits:,} of the fields to be added fit into binary MARC. MARCXML holds them all."
    )
    return fitting


def write_marcxml(
    stream: BinaryIO, entries: Iterator[Entry], options: RecordOptions, report: ExportReport
) -> None:
    def written(entry: Entry) -> str:
        record = record_for(entry, options)
        if entry.imported and (tags := lost_in_xml(record)):
            report.warn(
                f"{entry.name}: left out of {', '.join(tags)}: characters or indicators that XML forbids"
            )
        return marcxml(record)

    _write_collection(stream, "collection", "marc21", map(written, entries))


def write_mods(stream: BinaryIO, entries: Iterator[Entry], options: RecordOptions, _: ExportReport) -> None:
    _write_collection(
        stream, "modsCollection", "mods", (mods(describe(record_for(entry, options))) for entry in entries)
    )


def _write_collection(stream: BinaryIO, root: str, prefix: str, records: Iterable[str]) -> None:
    stream.write(f"{oai_xml.DECLARATION}<{root}{oai_xml.METADATA_FORMATS[prefix].attributes}>\n".encode())
    stream.writelines(f"{record}\n".encode() for record in records)
    stream.write(f"</{root}>\n".encode())


def write_dc(stream: BinaryIO, entries: Iterator[Entry], options: RecordOptions, _: ExportReport) -> None:
    request = {"verb": "ListRecords", "metadataPrefix": "oai_dc"}
    stream.write(oai_xml.envelope_start(datetime.now(UTC), "urn:ocrdb:export", request).encode())
    if first := next(entries, None):
        stream.write(b"<ListRecords>\n")
        for entry in chain([first], entries):
            header = oai_xml.header(entry.record_id, entry.changed_at)
            stream.write(oai_xml.oai_record(header, record_for(entry, options), "oai_dc").encode())
        stream.write(b"</ListRecords>")
    else:
        stream.write(element("error", "No document was chosen.", code="noRecordsMatch").encode())
    stream.write(oai_xml.ENVELOPE_END.encode())


def write_dspace(
    stream: BinaryIO, entries: Iterator[Entry], options: RecordOptions, report: ExportReport
) -> None:
    if not options.collection:
        report.warn("DSpace needs each new item's collection: give --collection, or fill in that column.")
    text = io.TextIOWrapper(stream, "utf-8", newline="")
    writer = csv.writer(text)
    writer.writerow(["id", "collection", *DSPACE_COLUMNS])
    for entry in entries:
        columns = qualified(describe(record_for(entry, options))).values()
        cells = [spreadsheet_cell("||".join(map(_one_value, values))) if values else "" for values in columns]
        writer.writerow(["+", spreadsheet_cell(options.collection), *cells])  # "+" asks for a new item
    text.detach()


def _one_value(text: str) -> str:
    """DSpace parts values at two pipes, and takes what follows two colons for an authority key."""
    return re.sub(r"([|:])(?=\1)", r"\1 ", text).strip("|") if "|" in text or "::" in text else text
