import pytest
import rdflib

from ocrdb.exceptions import InputError
from ocrdb.readers.concept import Concept
from ocrdb.readers.vocabularies import read_vocabulary

TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://x/> .
:scheme a skos:ConceptScheme; skos:prefLabel "All"@en .
:1 a skos:Concept; skos:prefLabel "Ships"@en, "Schiffe"@de; skos:notation "004"; skos:narrower :2 .
:2 a skos:Concept; skos:prefLabel "Ferries"@en-GB; skos:altLabel "Ferry boats"@en .
:3 a skos:Concept; skos:prefLabel "Old"@en; <http://www.w3.org/2002/07/owl#deprecated> true .
"""
TABLE = """uri,notation,label_en,label_de,alt label,broader
http://x/1,004,Ships,Schiffe,,
http://x/2,,Ferries,,Ferry boats,http://x/1
"""
FULL = [
    Concept("http://x/1", {"en": "Ships", "de": "Schiffe"}, [], "004"),
    Concept("http://x/2", {"en": "Ferries"}, ["Ferry boats"], None, ["http://x/1"]),
]


def read(path, content):
    path.write_text(content, encoding="utf-8")
    return read_vocabulary(path)


@pytest.mark.parametrize(("name", "syntax"), [("v.ttl", "turtle"), ("v.nt", "nt"), ("v.rdf", "pretty-xml")])
def test_skos(tmp_path, name, syntax):
    assert read(tmp_path / name, rdflib.Graph().parse(data=TURTLE).serialize(format=syntax)) == FULL


def test_table(tmp_path):
    assert read(tmp_path / "v.csv", TABLE) == FULL


@pytest.mark.parametrize(
    "content",
    [
        "<http://x/1>\tSubject\t004\n<http://x/2>\tArt, Ancient\n",
        "\ufeffOur subjects\n\n<http://x/1>\tSubject\t004\r\n\r\nhttp://x/2\tArt, Ancient\t\r\n",
        'URI\tLabel\tNotation\n<http://x/1>\tSubject\t004\n<http://x/2>\t"Art, Ancient"\n',
        '<http://x/1>,Subject,004\n<http://x/2>,"Art, Ancient",\n',
    ],
)
def test_annif_tsv(tmp_path, content):
    assert read(tmp_path / "v.tsv", content) == [
        Concept("http://x/1", {"": "Subject"}, notation="004"),
        Concept("http://x/2", {"": "Art, Ancient"}),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("v.ttl", TURTLE + ":4 oops", "not valid Turtle .*line 6"),
        ("v.ttl", "<a:a> <a:b> " + "[ <a:b> " * 5000, "nested too deeply"),
        ("v.rdf", "<a>" * 300 + "</a>" * 300, "256 elements deep"),
        ("v.ttl", "", "holds no subjects"),
        ("v.tsv", "<http://x/1>\tShips\nFerries\tboats\n", "line 2: 'Ferries' is not a URI"),
        ("v.csv", "a,b\n1,2\n", "no column named 'label'"),
    ],
    ids=lambda value: value if len(value) < 25 else "",
)
def test_a_fault_is_named(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path / name, content)
