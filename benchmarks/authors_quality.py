"""The tagger on held-out venues, universities and a later year, by a model that trained on none of them."""

from dataclasses import replace

from benchmarks.authors_build import train
from benchmarks.authors_data import Item, authorless, items, page_of
from benchmarks.authors_measures import Score, tag
from benchmarks.common import print_table
from ocrdb.authors.model import Model
from ocrdb.authors.training import adapt, example_of

TESTS = {
    "articles, text layer": ("articles", "original"),
    "articles, scanned": ("articles", "scanned"),
    "articles, fax": ("articles", "fax"),
    "articles, plain text": ("articles", "plain"),
    "thesis covers": ("theses", "original"),
    "thesis covers, fax": ("theses", "fax"),
    "Japanese, text layer": ("japanese", "original"),
    "Japanese, scanned": ("japanese", "scanned"),
    "Japanese, fax": ("japanese", "fax"),
}


def held_out(collection: str) -> list[Item]:
    return [item for item in items(collection) if item.held_out]


def score(model: Model, tested: list[Item], form: str = "original") -> Score:
    result = Score()
    for item in tested:
        page = replace(page_of(item), words=[]) if form == "plain" else page_of(item, form)
        result.add(page, item.record, *tag(model, page))
    return result


def print_targets(model: Model) -> None:
    rows = []
    for name, (collection, form) in TESTS.items():
        s = score(model, held_out(collection), form)
        abstracts = f"{s.abstracts_right / s.abstracts:.0%} of {s.abstracts}" if s.abstracts else ""
        missed = s.true_names - s.right_names
        rows.append(
            [name, s.pages, s.true_names, s.f1, f"{s.titles_right / s.pages:.1%}", abstracts]
            + [s.unread_names, missed - s.unread_names, f"{s.sure_right} of {s.sure_names}"]
        )
    columns = ["test", "pages", "names", "name F1", "titles right", "abstracts right"]
    print_table([*columns, "missed: reading", "missed: tagger", "right at confidence 0.8"], rows)


def print_authorless(model: Model) -> None:
    rows = []
    for kind in ("advertisements", "forms"):
        pages = [page_of(item) for item in authorless() if item.held_out and item.venue == kind]
        surest = [max((name.confidence for name in tag(model, page)[1]), default=0) for page in pages]
        rows.append(
            [kind, len(pages), sum(value >= 0.8 for value in surest), sum(value > 0 for value in surest)]
        )
    print_table(["pages with no author", "pages", "with a name at 0.8 or more", "with any name"], rows)


def print_own_models(model: Model) -> None:
    """A user trains on the first pages of one venue; the rest of it, and other material, are tested."""
    venue = [item for item in held_out("articles") if item.venue.startswith("MIDL")]
    others = [item for item in held_out("articles") if item not in venue]
    tests = [(venue[20:], "scanned"), (others, "scanned"), (held_out("theses"), "original")]
    rows = []
    for count in (0, 3, 20):
        examples = [example_of(page_of(item, "scanned"), item.record) for item in venue[:count]]
        own = adapt(model, [example for example in examples if not example.missing]) if count else ()
        scores = [score(Model(model.lines, model.characters, *own), *test) for test in tests]
        rows.append([count, *(f"{s.f1:.3f}, {s.titles_right / s.pages:.1%}" for s in scores)])
    print_table(["pages of MIDL trained on", "rest of MIDL", "other venues", "thesis covers"], rows)


def main() -> None:
    model = train(lambda item: not item.held_out)
    print_targets(model)
    print_authorless(model)
    print_own_models(model)


if __name__ == "__main__":
    main()
