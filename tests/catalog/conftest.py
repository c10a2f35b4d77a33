import random
import shutil

import pytest
from lxml import etree

import ocrdb

WORDS = {
    "wheat": "wheat grain harvest bushel farmer crop acre sowing barley mill",
    "ships": "ship vessel harbour cargo captain anchor voyage dock hull crew",
    "steel": "steel furnace alloy ingot rolling carbon smelter slag billet forge",
}


def text_on(*subjects, seed=0):
    words = " ".join(WORDS[subject] for subject in subjects).split() + ["the", "report", "of", "year"]
    return " ".join(random.Random(f"{subjects}{seed}").choices(words, k=40))


@pytest.fixture(scope="session")
def classified_once(new_archive):
    """Labelled documents of one subject or two, and one new document on each subject."""
    sets = [["wheat"], ["ships"], ["steel"]] * 12 + [["wheat", "ships"], ["ships", "steel"]] * 2
    texts = [{"id": f"t{n:02}", "text": text_on(*on, seed=n), "subjects": on} for n, on in enumerate(sets)]
    archive = new_archive(texts + [{"id": f"new-{on}", "text": text_on(on, seed=99)} for on in WORDS])
    archive.train()
    archive.classify()
    archive.close()
    return archive


@pytest.fixture
def classified(classified_once, tmp_path):
    classified_once.close()
    with ocrdb.connect(shutil.copy(classified_once.path, tmp_path / "classified.duckdb")) as archive:
        yield archive


@pytest.fixture(scope="session")
def validate(public_data):
    """Checks any of our XML against the published schemas."""
    folder = public_data / "formats" / "xsd"
    names = ("MARC21slim.xsd", "mods-3-7.xsd", "OAI-PMH.xsd", "oai_dc.xsd")
    imports = "".join(
        f'<import namespace="{etree.parse(folder / name).getroot().get("targetNamespace")}" '
        f'schemaLocation="{(folder / name).as_uri()}"/>'
        for name in names
    )
    schema = etree.XMLSchema(
        etree.XML(f'<schema xmlns="http://www.w3.org/2001/XMLSchema">{imports}</schema>')
    )
    return lambda content: schema.assertValid(etree.XML(content))
