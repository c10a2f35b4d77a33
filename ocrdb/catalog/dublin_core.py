"""Dublin Core: simple, as OAI-PMH's oai_dc, and qualified, as a row of DSpace's metadata CSV."""

from ocrdb.catalog.description import Description
from ocrdb.catalog.headings import CLASS_NUMBER, GENRE
from ocrdb.catalog.text import element

_SCHEMES_WITH_COLUMNS = ("lcsh", "mesh", "ddc", "lcc")
# All are in the metadata registry that DSpace comes with.
DSPACE_COLUMNS = (
    "dc.title",
    "dc.contributor.author",
    "dc.contributor",
    "dc.subject",
    *(f"dc.subject.{scheme}" for scheme in _SCHEMES_WITH_COLUMNS),
    "dc.subject.classification",
    "dc.description.abstract",
    "dc.description",
    "dc.publisher",
    "dc.date.issued",
    "dc.type",
    "dc.format.extent",
    "dc.language.iso",
    "dc.relation.ispartofseries",
    "dc.identifier.other",
    "dc.identifier",
    "dc.source.uri",
    "dc.description.provenance",
)
_SIMPLE_ELEMENT = {column: "dc:" + column.split(".")[1] for column in DSPACE_COLUMNS} | {
    "dc.contributor.author": "dc:creator",
    "dc.source.uri": "dc:identifier",
}
_DCMI_TYPES = {
    "text": "Text",
    "sound recording": "Sound",
    "moving image": "MovingImage",
    "still image": "StillImage",
    "cartographic": "Image",
}


def qualified(described: Description) -> dict[str, list[str]]:
    """The values of each of DSPACE_COLUMNS, without repeats."""
    columns: dict[str, list[str]] = {column: [] for column in DSPACE_COLUMNS}
    for agent in described.agents:
        columns["dc.contributor.author" if agent.is_author else "dc.contributor"].append(agent.name)
    for _, heading in described.headings:
        if heading.kind == GENRE:
            column = "dc.type"
        elif heading.scheme in _SCHEMES_WITH_COLUMNS:
            column = f"dc.subject.{heading.scheme}"
        else:
            column = "dc.subject.classification" if heading.kind == CLASS_NUMBER else "dc.subject"
        columns[column].append(heading.label)
    columns["dc.type"].append(_DCMI_TYPES.get(described.resource_type, ""))
    columns |= {
        "dc.title": [described.title],
        "dc.description.abstract": described.abstracts,
        "dc.description": described.notes,
        "dc.publisher": [described.publisher],
        "dc.date.issued": [described.date],
        "dc.format.extent": [described.extent],
        "dc.language.iso": [described.language],
        "dc.relation.ispartofseries": described.series,
        "dc.identifier.other": [described.control_number],
        "dc.identifier": [f"{kind}:{identifier}" for kind, identifier in described.identifiers if identifier],
        "dc.source.uri": described.links,
        "dc.description.provenance": described.guesses,
    }
    return {
        column: [text for text in dict.fromkeys(texts) if text] if texts else texts
        for column, texts in columns.items()
    }


def oai_dc(described: Description, attributes: str) -> str:
    columns = qualified(described).items()
    elements = dict.fromkeys(
        [element(_SIMPLE_ELEMENT[column], text) for column, texts in columns for text in texts]
    )
    return f"<oai_dc:dc{attributes}>{''.join(elements)}</oai_dc:dc>"
