"""Rebuilds the bundled model: `python -m benchmarks.authors_build`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import ocrdb.authors
from benchmarks.authors_data import (
    Item,
    author_lines,
    authorless,
    items,
    page_of,
    without_fonts,
)
from benchmarks.authors_lexicon import build_lexicon
from ocrdb.authors.labelling import Byline
from ocrdb.authors.model import Model
from ocrdb.authors.training import Example, example_of, fit_characters, fit_lines, generated_examples

BUNDLED = Path(ocrdb.authors.__file__).parent / "bundled"
GENERATED_PAGES = 1500


def real_examples(wanted: Callable[[Item], bool]) -> Iterator[Example]:
    """Each page as it is, and again with less to go on: no fonts, or no geometry at all."""
    for collection in ("articles", "japanese", "theses"):
        for number, item in enumerate(filter(wanted, items(collection))):
            page = page_of(item)
            yield example_of(page, item.record)
            if number % 3 == 0:
                yield example_of(replace(page, words=[]), item.record)
            elif number % 3 == 1 and collection != "theses":
                yield example_of(without_fonts(page), item.record)
    for item in filter(wanted, items("articles") + items("japanese")):
        yield example_of(page_of(item, "scanned"), item.record)
    for number, item in enumerate(filter(wanted, authorless())):
        yield example_of(page_of(item), item.record)
        if number % 3 == 0:
            yield example_of(replace(page_of(item), words=[]), item.record)


def bylines_of(examples: list[Example]) -> list[Byline]:
    return [example.byline for example in examples if example.byline] + author_lines()


def train(wanted: Callable[[Item], bool]) -> Model:
    examples = [*real_examples(wanted), *generated_examples(GENERATED_PAGES)]
    return Model(fit_lines(examples), fit_characters(bylines_of(examples)))


def main() -> None:
    build_lexicon(BUNDLED / "lexicon.json.gz")
    model = train(lambda item: True)
    (BUNDLED / "lines.crf").write_bytes(model.lines.packed)
    (BUNDLED / "characters.crf").write_bytes(model.characters.packed)
    print(f"{BUNDLED}: {sum(path.stat().st_size for path in BUNDLED.iterdir()):,} bytes")


if __name__ == "__main__":
    main()
