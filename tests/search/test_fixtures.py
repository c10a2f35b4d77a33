import csv
from collections import Counter
from importlib.resources import files

import numpy as np
import pytest
from PIL import Image, ImageFont

from ocrdb.fixtures.fax import Damage, degrade, save_fax
from ocrdb.fixtures.render import FONTS, Layout, Report, render

FIXTURES = files("ocrdb.fixtures")


@pytest.fixture
def fonts():
    try:
        ImageFont.truetype(FONTS[Layout().family][0])
    except OSError:
        pytest.skip("the Liberation fonts are not installed")


def ink(image):
    return int((np.asarray(image.convert("L")) < 128).sum())


def test_labels_name_pages_and_leave_some_unlabelled():
    rows = list(csv.DictReader((FIXTURES / "labels.csv").read_text().splitlines()))
    pages = {page.name for page in (FIXTURES / "pages").iterdir()}
    assert len(pages - {row["file"] for row in rows}) == 5
    assert Counter(row["split"] for row in rows if row["file"] in pages) == {"train": 35, "test": 20}


def test_long_text_and_form_feeds_start_new_pages(fonts):
    assert len(render(Report("one\ftwo", title="Title"), Layout())) == 2
    assert len(render(Report("line\n" * 30), Layout())) == 2
    assert len(render(Report("line\n" * 30), Layout(columns=2))) == 1


def test_a_degraded_page_is_a_standard_fax_and_the_seed_fixes_it(fonts, tmp_path):
    [page] = render(Report("The quick brown fox"), Layout())
    damage = Damage.draw(0.8, np.random.default_rng(1))
    first, second = (degrade(page, damage, np.random.default_rng(2)) for _ in range(2))
    save_fax([first], tmp_path / "fax.tif")
    with Image.open(tmp_path / "fax.tif") as fax:
        assert (fax.width, fax.info["dpi"], fax.info["compression"]) == (1728, (204, 98), "group4")
        assert fax.tobytes() == second.tobytes()


def test_dark_copies_gain_ink_and_dropped_lines_lose_it(fonts):
    [page] = render(Report("The quick brown fox"), Layout())
    dark, plain, dropped = (
        ink(degrade(page, damage, np.random.default_rng(0)))
        for damage in (Damage(threshold=0.2), Damage(), Damage(dropped_lines=0.5))
    )
    assert dark > plain > dropped > 0
