import numpy as np
import pytest
from ocr.sheets import TEXT, WORDS, boxes_of, letters, read, saved, sheet, turned_boxes
from PIL import ExifTags, Image, ImageDraw, ImageOps
from rapidfuzz.distance import Levenshtein

from ocrdb.ocr.batched import BatchedEngine
from ocrdb.page import Word
from ocrdb.readers.scans import ENGINES, count_pages, render_page

PAGE, BOXES = sheet()
GREY = np.asarray(PAGE)


def speckled(grey, share=0.004):
    return Image.fromarray(np.where(np.random.default_rng(0).random(grey.shape) < share, 0, grey))


def as_alpha():
    """Black all over, so that only the alpha channel holds the words."""
    return Image.merge("RGBA", [*Image.new("RGB", PAGE.size).split(), ImageOps.invert(PAGE)])


def underlined():
    image = PAGE.copy()
    draw = ImageDraw.Draw(image)
    draw.rectangle((50, 55, PAGE.width - 30, BOXES[-1, 3] + 12), outline=0, width=2)
    for bottom in BOXES[0, 3] + 2 + 48 * np.arange(5):
        draw.line((50, bottom, PAGE.width - 30, bottom), 0, 2)
    return image


CASES = {
    "plain.png": lambda: PAGE,
    "negative.png": lambda: ImageOps.invert(PAGE),
    "speckled.png": lambda: speckled(GREY),
    "alpha.png": as_alpha,
    "16-bit.png": lambda: Image.fromarray(GREY.astype(np.uint16) * 257),
    "12-bit.tif": lambda: Image.fromarray(GREY.astype(np.uint16) * 16),
    "cmyk.jpg": lambda: PAGE.convert("CMYK"),
    "palette.gif": lambda: PAGE.convert("P"),
    "tinted.webp": lambda: ImageOps.colorize(PAGE, "navy", "tan"),
    "pale.jp2": lambda: PAGE.point(lambda level: 175 + level * 80 // 255),
    "shadowed.bmp": lambda: Image.fromarray((GREY * np.linspace(0.4, 1, PAGE.width)).astype(np.uint8)),
    "ruled.png": underlined,
}


@pytest.mark.parametrize("name", CASES)
def test_a_page_reads_the_same_however_it_was_scanned(name, tmp_path):
    page = read(saved(CASES[name](), tmp_path / name))
    assert (page.status, page.origin, letters(page.text)) == ("ok", "batched", letters(TEXT))
    assert boxes_of(page) == pytest.approx(BOXES, abs=12 if "speckled" in name else 7)


@pytest.mark.parametrize(("size", "dpi"), [(12, 1200), (150, 72)])
def test_the_scale_comes_from_the_letters_and_not_from_the_tag(size, dpi, tmp_path):
    image, boxes = sheet(size=size)
    page = read(saved(image, tmp_path / "a.png", dpi=(dpi, dpi)))
    assert letters(page.text) == letters(TEXT)
    assert boxes_of(page) == pytest.approx(boxes, abs=size / 4)


@pytest.mark.parametrize("tags", [{"dpi": (204, 98)}, {}], ids=["tagged", "untagged"])
def test_a_standard_fax_is_read_with_square_pixels_and_boxed_in_its_own(tags, tmp_path):
    fax = Image.new("1", (1728, 1100), 1)
    fax.paste(PAGE.resize((PAGE.width, PAGE.height * 98 // 204)).point(lambda level: 255 * (level > 150)))
    path = saved(fax, tmp_path / "a.tif", compression="group3", **tags)
    page = read(path)
    assert (page.x_dpi, page.y_dpi, page.height) == (204, 98, 1100)
    assert Levenshtein.distance(page.text, TEXT) <= 2
    assert boxes_of(page) == pytest.approx(BOXES * ([1, 98 / 204] * 2), abs=6)
    assert render_page(path, 1, 1000).size == (755, 1000)


@pytest.mark.parametrize(("engine", "turns"), [*(("batched", n) for n in (1, 2, 3)), ("tesseract", 1)])
def test_a_turned_page_is_stood_upright_and_boxed_as_it_lies(engine, turns, tmp_path):
    page = read(saved(PAGE.rotate(90 * turns, expand=True), tmp_path / "a.png"), engine=engine)
    assert page.text.split() == WORDS
    assert page.angle == pytest.approx(90 * turns, abs=0.5)
    assert boxes_of(page) == pytest.approx(turned_boxes(BOXES, PAGE.size, turns), abs=6)


@pytest.mark.parametrize("degrees", [3, -12])
def test_skew_is_measured_and_the_boxes_follow_it(degrees, tmp_path):
    page = read(saved(PAGE.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=255), tmp_path / "a.png"))
    assert page.text == TEXT
    assert page.angle == pytest.approx(degrees % 360, abs=0.5)

    def from_the_middle(boxes):
        return (boxes[:, :2] + boxes[:, 2:] - PAGE.size) @ [0.5, 0.5j]

    expected = from_the_middle(BOXES) * np.exp(-1j * np.radians(degrees))
    assert np.abs(from_the_middle(boxes_of(page)) - expected).max() < 5


@pytest.mark.parametrize("name", ["a.jpg", "a.tif", "a.png"])
def test_exif_rotation_gives_the_page_that_a_viewer_shows(name, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    path = saved(PAGE.rotate(90, expand=True), tmp_path / name, exif=exif)
    page = read(path)
    assert (page.text, page.angle, (page.width, page.height)) == (TEXT, 0, PAGE.size)
    assert boxes_of(page) == pytest.approx(BOXES, abs=6)
    assert render_page(path, 1, 5000).size == PAGE.size


def test_columns_are_read_one_after_the_other(tmp_path):
    left, right = f"{TEXT}\n{TEXT}", "\n".join(TEXT.splitlines()[::-1] * 2)
    first, second = sheet(left)[0], sheet(right)[0]
    image = Image.new("L", (2 * first.width, first.height), 255)
    image.paste(first)
    image.paste(second, (int(BOXES[:, 2].max()), 0), ImageOps.invert(second))
    assert read(saved(image, tmp_path / "a.png")).text == f"{left}\n\n{right}"


def test_white_letters_on_a_black_panel_are_read_with_the_rest(tmp_path):
    image, panel = PAGE.copy(), (50, 54, PAGE.width - 40, 110)
    image.paste(ImageOps.invert(PAGE.crop(panel)), panel)
    assert read(saved(image, tmp_path / "a.png")).text == TEXT


@pytest.mark.parametrize("engine", ENGINES)
def test_a_blank_page_is_told_from_one_with_ink_but_no_words(engine, tmp_path):
    white = Image.new("L", (850, 1100), 255)
    punched, drawing = white.copy(), white.copy()
    ImageDraw.Draw(punched).ellipse((15, 300, 45, 330), 0)
    ImageDraw.Draw(drawing).ellipse((200, 300, 600, 700), outline=0, width=6)
    pages = [white, speckled(np.asarray(white), 0.0005), punched, Image.new("L", (1, 1), 255), drawing]
    path = saved(pages[0], tmp_path / "a.tif", save_all=True, append_images=pages[1:])
    found = [read(path, page_no, engine=engine) for page_no in range(1, count_pages(path) + 1)]
    assert [page.status for page in found] == ["blank"] * 4 + ["unreadable"]
    assert all(page.reason and not page.text for page in found)


def test_a_page_with_one_word_is_not_lost(tmp_path):
    image = Image.new("L", (1700, 2200), 255)
    image.paste(sheet("Appendix")[0], (700, 900))
    assert read(saved(image, tmp_path / "a.png")).text == "Appendix"


@pytest.mark.parametrize(
    ("reading", "status"),
    [
        ("The northern pampeg station was closed for repairs sher the sptng hood", "ok"),
        ("TO A fe & T Co 4 it TO F & it 6 Ic tH AL is 8 2 fa 2 Ke Be", "unreadable"),
    ],
)
def test_with_no_sure_word_a_phrase_is_kept_and_scraps_are_not(reading, status, tmp_path, monkeypatch):
    words = [Word(text, (0, 0, 9, 9), 0.35) for text in reading.split()]
    monkeypatch.setattr(BatchedEngine, "read", lambda *_: words)
    assert read(saved(PAGE, tmp_path / "a.png")).status == status
