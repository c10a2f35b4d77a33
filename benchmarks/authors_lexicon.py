"""Builds the tagger's word lists: names from Faker and Mimesis, ordinary words from library abstracts."""

import gzip
import importlib
import json
import pkgutil
import re
from collections import Counter
from importlib.resources import files
from pathlib import Path

from benchmarks.common import DATA
from ocrdb.authors.spelling import fold, is_cjk

_LOCALES = [
    "cs",
    "da",
    "de",
    "en",
    "es",
    "es-mx",
    "fi",
    "fr",
    "hr",
    "hu",
    "it",
    "nl",
    "no",
    "pl",
    "pt",
    "sv",
    "tr",
]
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ž]{2,}")
_MOST_OF_A_LIST = 1500


def _mimesis(locale: str, file: str, key: str) -> list[str]:
    entry = json.loads((files("mimesis") / f"datasets/{locale}/{file}.json").read_text("utf-8"))[key]
    return [word for part in entry.values() for word in part] if isinstance(entry, dict) else entry


def _faker_names(*attributes: str) -> list[list[str]]:
    from faker.providers import person

    providers = [
        importlib.import_module(f"{person.__name__}.{module.name}").Provider
        for module in pkgutil.iter_modules(person.__path__)
    ]
    lists = [getattr(provider, name, ()) for provider in providers for name in attributes]
    return [list(names) for names in lists if not isinstance(names, property)]


def _names(lists: list[list[str]]) -> list[str]:
    """No one country's long list may swamp the others."""
    kept = [name for names in lists for name in sorted(names)[:: len(names) // _MOST_OF_A_LIST + 1]]
    return sorted({name for name in kept if _LATIN_WORD.fullmatch(name) and name.istitle()})


def build_lexicon(target: Path) -> None:
    counts: Counter[str] = Counter()
    (abstracts,) = (DATA / "library-subjects").glob("tibkat-train*.tsv.gz")
    with gzip.open(abstracts, "rt", encoding="utf-8") as rows:
        for row in rows:
            counts.update({word for word in _LATIN_WORD.findall(row.split("\t")[0]) if word.islower()})
    foreign = [
        word for locale in ("de", "es", "fr", "it", "pt") for word in _mimesis(locale, "text", "words")
    ]
    foreign += importlib.import_module("faker.providers.lorem.fr_FR").Provider.word_list
    frequent = {fold(word) for word, count in counts.items() if count >= 150}
    common = {fold(word) for word in [*(word for word, count in counts.items() if count >= 4), *foreign]}
    given = _faker_names("first_names", "first_romanized_names")
    family = _faker_names("last_names", "last_romanized_names")
    lists = {
        "given": _names(given + [_mimesis(locale, "person", "names") for locale in _LOCALES]),
        "family": _names(family + [_mimesis(locale, "person", "surnames") for locale in _LOCALES]),
        "frequent": sorted(frequent),
        "common": sorted(common - frequent - {""}),
        "ja_given": sorted(set(filter(is_cjk, _mimesis("ja", "person", "names")))),
        "ja_family": sorted(set(filter(is_cjk, _mimesis("ja", "person", "surnames")))),
        "ja_common": sorted(set(filter(is_cjk, _mimesis("ja", "text", "words")))),
    }
    target.write_bytes(gzip.compress(json.dumps(lists, ensure_ascii=False).encode(), mtime=0))
