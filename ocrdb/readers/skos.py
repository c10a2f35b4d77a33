"""SKOS thesauri in Turtle, N-Triples or RDF/XML."""

import logging
import re
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from typing import Any

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.store import Store

from ocrdb.exceptions import InputError
from ocrdb.readers.cells import tidy
from ocrdb.readers.concept import Concept
from ocrdb.readers.safe_xml import iter_elements, root_name
from ocrdb.readers.streams import MB, read_bytes, suffix_of

LARGEST_THESAURUS = 512 * MB
XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
PREFERRED = (SKOS.prefLabel, XL.prefLabel, RDFS.label)
ALTERNATIVE = (SKOS.altLabel, SKOS.hiddenLabel, XL.altLabel, XL.hiddenLabel)
OTHERS = (RDF.type, OWL.deprecated, SKOS.notation, SKOS.broader, SKOS.narrower, XL.literalForm)


class _Statements(Store):
    """Keeps only the statements that are used. A whole graph takes several times the memory and time."""

    def __init__(self) -> None:
        super().__init__()
        self.about: dict[Any, dict[Any, list[Any]]] = {
            predicate: defaultdict(list) for predicate in (*PREFERRED, *ALTERNATIVE, *OTHERS)
        }

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        node, predicate, value = triple
        if (values := self.about.get(predicate)) is not None:
            values[node].append(value)

    def literals(self, node: Any, predicate: URIRef) -> list[Literal]:
        """SKOS-XL puts a label's text one step further on."""
        values = self.about[predicate].get(node, [])
        forms = (form for value in values for form in self.about[XL.literalForm].get(value, [value]))
        return sorted((form for form in forms if isinstance(form, Literal)), key=str)


def read_skos(path: Path) -> list[Concept]:
    """The concepts that are not deprecated, which is also what Annif loads."""
    statements = _parse(path)
    about = statements.about
    for node, narrower in about[SKOS.narrower].items():
        for child in narrower:
            about[SKOS.broader][child].append(node)
    typed = [node for node, types in about[RDF.type].items() if SKOS.Concept in types]
    concepts = []
    for node in sorted(typed or about[SKOS.prefLabel], key=str):
        if any(str(flag).lower() in ("true", "1") for flag in about[OWL.deprecated].get(node, [])):
            continue
        concept = Concept(str(node) if isinstance(node, URIRef) else None)
        for label in (label for predicate in PREFERRED for label in statements.literals(node, predicate)):
            concept.labels.setdefault((label.language or "").lower().partition("-")[0], tidy(label))
        for predicate in ALTERNATIVE:
            concept.alternative_labels += map(tidy, statements.literals(node, predicate))
        concept.notation = next(map(tidy, statements.literals(node, SKOS.notation)), None)
        concept.broader = sorted({str(parent) for parent in about[SKOS.broader].get(node, [])})
        concepts.append(concept)
    return concepts


def _parse(path: Path) -> _Statements:
    content = read_bytes(path, LARGEST_THESAURUS)
    is_xml = suffix_of(path) not in (".ttl", ".nt", ".n3") and root_name(path) is not None
    if is_xml:
        # rdflib's own parser has no limit on nesting; this pass refuses what is not safe to give it.
        for _ in iter_elements(path, "*"):
            pass
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)  # it logs a traceback for each odd literal
    statements = _Statements()
    source = BytesIO(content if is_xml else content.removeprefix(b"\xef\xbb\xbf"))
    try:
        graph = Graph(statements, bind_namespaces="none")
        graph.parse(source, format="xml" if is_xml else "turtle", publicID="urn:ocrdb:vocabulary/")
    except RecursionError:
        raise InputError(path, "nested too deeply") from None
    except Exception as error:  # rdflib's parsers have no common exception
        detail = re.sub(r" of <.*?>| at \^ in:.*", "", " ".join(str(error).split()))[:200]
        raise InputError(path, f"not valid {'RDF/XML' if is_xml else 'Turtle'} ({detail})") from None
    return statements
