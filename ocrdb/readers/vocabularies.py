"""Vocabularies: Annif's TSV and CSV, any table with a label column, and SKOS."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ocrdb.exceptions import InputError
from ocrdb.readers.cells import NO_VALUE, URI_LIST, bare, items_in, tidy
from ocrdb.readers.columns import Column, Row, locate
from ocrdb.readers.concept import Concept
from ocrdb.readers.delimited import Layout, find_layout, read_delimited, top_lines
from ocrdb.readers.streams import read_lines, suffix_of
from ocrdb.readers.tables import READERS, filled, read_table

SKOS_SUFFIXES = (".ttl", ".nt", ".n3", ".rdf", ".xml", ".owl", ".skos")
COLUMNS = (
    Column("uri", ("concepturi", "subjecturi", "url", "iri")),
    Column("id", ("identifier",)),
    Column(
        "label",
        (
            "preflabel",
            "skospreflabel",
            "preferredlabel",
            "preferredterm",
            "term",
            "heading",
            "subject",
            "name",
        ),
        required=True,
        multilingual=True,
    ),
    Column(
        "alternatives",
        (
            "altlabel",
            "altlabels",
            "skosaltlabel",
            "alternativelabel",
            "alternativelabels",
            "synonyms",
            "usedfor",
        ),
        repeats=True,
        multilingual=True,
    ),
    Column("notation", ("skosnotation", "code", "classnumber")),
    Column("broader", ("skosbroader", "broaderterm", "broaderterms", "parent"), repeats=True),
)


def read_vocabulary(path: Path) -> list[Concept]:
    if suffix_of(path) in SKOS_SUFFIXES:
        from ocrdb.readers.skos import read_skos

        concepts = read_skos(path)
    elif suffix_of(path) == ".jsonld":
        raise InputError(
            path, "JSON-LD may refer to files on the web; save the thesaurus as Turtle or RDF/XML"
        )
    else:
        concepts = list(_concepts(path, _rows(path)))
    concepts = [concept for concept in concepts if concept.uri or concept.labels]
    if not concepts:
        raise InputError(path, "holds no subjects")
    return concepts


def starts_with_uri(line: str) -> bool:
    return bool(URI_LIST.fullmatch(re.split(r"[\t,;]", line)[0].strip('" ')))


def _rows(path: Path) -> Iterable[Row]:
    if READERS.get(suffix_of(path), read_delimited) is read_delimited:
        lines = top_lines(path)
        start = next((at for at, line in enumerate(lines) if starts_with_uri(line)), None)
        layout = find_layout(path, COLUMNS)
        has_header = "label" in locate(layout.header, COLUMNS)
        if start is not None and not (has_header and layout.header_line <= start):
            return filled(_annif_rows(path, lines[start], start))
    return read_table(path, COLUMNS)


def _annif_rows(path: Path, first: str, start: int) -> Iterator[Row]:
    """Annif's TSV has no header, and a URI, a label and perhaps a notation on each line."""
    header = ["uri", "label", "notation"]
    separator = re.search(r"[\t,;]", first)
    if separator and (separator[0] != "\t" or first.startswith('"')):  # saved again by a spreadsheet
        yield from read_delimited(path, COLUMNS, Layout(separator[0], header, start))
        return
    for number, line in enumerate(read_lines(path), 1):
        if number > start and not line.startswith("```"):
            cells = line.split("\t") if "\t" in line else line.split(maxsplit=1)
            yield Row(f"line {number}", dict(zip(header, cells, strict=False)))


def _concepts(path: Path, rows: Iterable[Row]) -> Iterator[Concept]:
    for place, cells in rows:
        uri, code = bare(tidy(cells.get("uri", ""))), bare(tidy(cells.get("id", "")))
        if not uri and URI_LIST.fullmatch(code):
            uri, code = code, ""
        if uri and not re.fullmatch(r"[\w+.-]+:[^\s<>]+", uri):
            raise InputError(path, f"{place}: {uri[:60]!r} is not a URI")
        notation = tidy(cells.get("notation", code))
        concept = Concept(uri or None, notation=None if notation.lower() in NO_VALUE else notation)
        for name, cell in cells.items():
            kind, _, language = name.partition("@")
            if kind == "label" and (label := tidy(cell)):
                concept.labels[language] = label
            elif kind == "alternatives":
                concept.alternative_labels += items_in(cell)
            elif kind == "broader":
                concept.broader += items_in(cell)
        yield concept
