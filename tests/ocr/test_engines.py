import shutil

import numpy as np
import platformdirs
import pytest
from ocr.sheets import TEXT, boxes_of, installed_font, installed_language, read, saved, sheet
from PIL import Image, ImageDraw, ImageFilter
from rapidfuzz.distance import Levenshtein

from ocrdb.exceptions import SetupError, UsageError
from ocrdb.ocr import engines, model_cache
from ocrdb.ocr.installation import UnsupportedModel, model_files
from ocrdb.readers.scans import ReadOptions, check_ready

FRENCH = "Le conseil a décidé que la bibliothèque\nrecevra bientôt les élèves français.\nOù est le château ?"
JAPANESE = "図書館は古い文書を整理して公開する。\n研究者は川の洪水について調べた。"


def test_the_engines_agree_on_words_and_boxes(tmp_path):
    path = saved(sheet()[0], tmp_path / "a.png")
    batched, reference = read(path), read(path, engine="tesseract")
    assert (batched.origin, reference.origin) == ("batched", "tesseract")
    assert batched.text == reference.text == TEXT
    assert boxes_of(batched) == pytest.approx(boxes_of(reference), abs=4)
    assert [word.line_no for word in batched.words] == [word.line_no for word in reference.words]
    assert min(batched.confidence, reference.confidence) > 0.9


def test_each_character_has_its_own_box(tmp_path):
    font = installed_font("LiberationMono-Regular.ttf", 40)
    [word] = read(saved(sheet("Thomas", font=font)[0], tmp_path / "a.png")).words
    middles = [(x0 + x1) / 2 for x0, _, x1, _ in word.char_boxes]
    assert middles == pytest.approx(80 + (np.arange(6) + 0.5) * font.getlength("T"), abs=3)


def test_a_poor_page_has_lower_confidences_and_second_readings(tmp_path):
    grey = np.asarray(sheet(f"{TEXT}\n{TEXT}\n{TEXT}", size=13)[0].filter(ImageFilter.GaussianBlur(0.6)))
    worn = Image.fromarray(grey + np.random.default_rng(0).normal(0, 10, grey.shape) > 190)
    words = read(saved(worn, tmp_path / "a.png")).words
    right = [word.confidence for word in words if word.text in TEXT.split()]
    wrong = [word.confidence for word in words if word.text not in TEXT.split()]
    assert np.mean(wrong) + 0.2 < np.mean(right)
    others = [(word, other) for word in words for other in word.alternatives]
    assert any(other.text in TEXT.split() for _, other in others)
    assert all(other.text != word.text and 0 < other.confidence <= word.confidence for word, other in others)


@pytest.mark.parametrize("spacing", [6, 34], ids=["single", "double"])
def test_paragraphs_are_blocks_at_any_line_spacing(spacing, tmp_path):
    image, font = Image.new("L", (900, 900), 255), installed_font("LiberationSerif-Regular.ttf", 32)
    ImageDraw.Draw(image).multiline_text((60, 60), f"{TEXT}\n\n{TEXT}", 0, font, spacing=spacing)
    assert read(saved(image, tmp_path / "a.png")).text == f"{TEXT}\n\n{TEXT}"


def test_french_keeps_its_accents(tmp_path):
    image, _ = sheet(FRENCH, font=installed_font("LiberationSerif-Regular.ttf", 40))
    page = read(saved(image, tmp_path / "a.png"), lang=installed_language("fra"))
    assert (page.origin, page.language, page.text) == ("batched", "fra", FRENCH)


def test_japanese_is_read_without_spaces_between_characters(tmp_path):
    image, _ = sheet(JAPANESE, font=installed_font("ipaexm.ttf", 40))
    page = read(saved(image, tmp_path / "a.png"), lang=installed_language("jpn"))
    assert page.origin == "batched"
    assert Levenshtein.distance(page.text, JAPANESE) <= 1
    assert all(len(word.char_boxes) == len(word.text) for word in page.words)


def test_two_languages_share_a_page(tmp_path):
    image, _ = sheet(f"{JAPANESE}\nFlood control report", font=installed_font("ipaexg.ttf", 40))
    page = read(saved(image, tmp_path / "a.png"), lang=installed_language("eng+jpn"))
    assert "図書館" in page.text and "Flood control report" in page.text


def test_a_model_is_converted_once_and_again_if_its_copy_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path)
    [model] = model_files("eng")
    graph = model_cache.converted_model(model)
    [cached] = tmp_path.iterdir()
    with monkeypatch.context() as patch:
        patch.delattr(model_cache, "_convert")
        assert model_cache.converted_model(model) == graph
    cached.write_bytes(cached.read_bytes()[:-100])
    assert model_cache.converted_model(model) == graph


@pytest.mark.parametrize("length", [0, 100, 100_000])
def test_a_model_file_that_is_cut_short_is_not_served(length, tmp_path):
    (tmp_path / "cut.traineddata").write_bytes(model_files("eng")[0].read_bytes()[:length])
    with pytest.raises(UnsupportedModel):
        model_cache.converted_model(tmp_path / "cut.traineddata")


def test_a_model_that_cannot_be_converted_is_read_by_the_command(tmp_path, monkeypatch):
    """osd.traineddata has no network, like the models of Tesseract's older engine."""
    old = model_files("eng")[0].with_name("osd.traineddata")
    monkeypatch.setattr(engines, "model_files", lambda lang: [old])
    check_ready(ReadOptions())
    page = read(saved(sheet()[0], tmp_path / "a.png"))
    assert (page.origin, page.text) == ("tesseract", TEXT)


def test_what_is_missing_is_named_with_the_way_to_install_it(monkeypatch):
    with pytest.raises(SetupError, match="apt install tesseract-ocr-xyz-abc"):
        check_ready(ReadOptions(lang="eng+xyz_abc"))
    with pytest.raises(UsageError, match="such as eng"):
        check_ready(ReadOptions(lang="eng, fra"))
    with pytest.raises(UsageError, match="batched or tesseract"):
        check_ready(ReadOptions(engine="fast"))
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SetupError, match="apt install tesseract-ocr"):
        check_ready(ReadOptions())
