"""The tagger's two tiers as SQL functions, `find_title_blocks` and `tag_authors`."""

from typing import Any

import duckdb

from ocrdb.authors.block_tagger import MAX_BLOCK_LENGTH, Passage, find_blocks
from ocrdb.authors.crf import Crf
from ocrdb.authors.model import Model, bundled_model
from ocrdb.authors.name_tagger import tag_names
from ocrdb.authors.strings import names_in
from ocrdb.page import Alternative, Page, Word, box_around

_NAMES = (
    "STRUCT(name VARCHAR, family VARCHAR, given VARCHAR, confidence FLOAT, start INTEGER, length INTEGER)[]"
)
_BLOCKS = """STRUCT(
    fields STRUCT(field VARCHAR, value VARCHAR, confidence FLOAT, box FLOAT[])[],
    byline VARCHAR, upright_boxes DOUBLE[][], original_boxes FLOAT[][], certainty DOUBLE[])"""
# By database file: a UDF cannot query the database that is calling it.
_models: dict[str | None, Model] = {}


def _path_of(connection: duckdb.DuckDBPyConnection) -> str | None:
    query = "SELECT path FROM duckdb_databases() WHERE database_name = current_database()"
    return connection.execute(query).fetchall()[0][0]


def load_model(connection: duckdb.DuckDBPyConnection) -> Model:
    """The archive's own model, or else the bundled one. The UDFs use it from now on."""
    model, stored = bundled_model(), []
    if connection.execute("FROM duckdb_tables() WHERE table_name = 'author_model'").fetchall():
        stored = connection.execute("SELECT lines, characters FROM author_model").fetchall()
    if stored:
        model = Model(model.lines, model.characters, *map(Crf, stored[0]))
    _models[_path_of(connection)] = model
    return model


def page_of(row: tuple[Any, ...]) -> Page:
    """A page as the step authors/opening_pages packs it."""
    text, unit, x_dpi, y_dpi, angle, words = row
    page = Page(1, "ok", text=text, unit=unit, x_dpi=x_dpi, y_dpi=y_dpi, angle=angle or 0.0)
    page.words = [
        Word(
            text,
            None if x0 is None else (x0, y0, x1, y1),
            confidence,
            block or 1,
            line or 1,
            boxes,
            tuple(Alternative(*reading) for reading in readings) if readings else (),
            size,
            bold,
        )
        for text, x0, y0, x1, y1, confidence, block, line, boxes, size, bold, readings in words or ()
    ]
    return page


def _joined(affiliations: list[Passage]) -> Passage | None:
    if not affiliations:
        return None
    boxes = [passage.box for passage in affiliations if passage.box]
    confidence = sum(passage.confidence for passage in affiliations) / len(affiliations)
    return Passage(
        "; ".join(passage.text for passage in affiliations), confidence, box_around(boxes) if boxes else None
    )


def register(connection: duckdb.DuckDBPyConnection) -> None:
    with connection.cursor() as cursor:
        load_model(cursor)
        path = _path_of(cursor)

    def find_title_blocks(*arguments: Any) -> dict[str, Any]:
        blocks = find_blocks(_models[path], page_of(*arguments))
        found = {
            "title": blocks.title,
            "abstract": blocks.abstract,
            "affiliations": _joined(blocks.affiliations),
        }
        return {
            "fields": [
                {"field": field, "value": passage.text, "confidence": passage.confidence, "box": passage.box}
                for field, passage in found.items()
                if passage
            ],
            "byline": blocks.authors.text,
            "upright_boxes": blocks.authors.boxes,
            "original_boxes": blocks.authors.originals,
            "certainty": blocks.certainty,
        }

    def tag_authors(*arguments: Any) -> list[dict[str, Any]] | None:
        text, boxes, certainty = _checked(arguments)
        if text is None:
            return None
        model = _models[path]
        return [
            {
                "name": name.name,
                "family": name.family,
                "given": name.given,
                "confidence": name.confidence,
                "start": name.start + 1,
                "length": name.end - name.start,
            }
            for name in (
                tag_names(model, text, boxes, certainty) if len(arguments) > 1 else names_in(model, text)
            )
        ]

    for function, result in ((find_title_blocks, _BLOCKS), (tag_authors, _NAMES)):
        connection.create_function(
            function.__name__, function, None, duckdb.sqltype(result), null_handling="special"
        )  # type: ignore


def _checked(arguments: tuple[Any, ...]) -> tuple[str | None, Any, Any]:
    if not 1 <= len(arguments) <= 3 or not isinstance(arguments[0], str | None):
        raise ValueError(
            "tag_authors takes a text, and optionally a box and a probability for each character"
        )
    text, boxes, certainty = (*arguments, None, None)[:3]
    if text and len(arguments) > 1 and len(text) > MAX_BLOCK_LENGTH:
        raise ValueError(f"tag_authors takes a byline of at most {MAX_BLOCK_LENGTH:,} characters")
    if text and any(each and len(each) != len(text) for each in (boxes, certainty)):
        raise ValueError("tag_authors needs as many boxes and probabilities as the text has characters")
    return text, [tuple(map(float, box)) for box in boxes or ()], [float(value) for value in certainty or ()]
