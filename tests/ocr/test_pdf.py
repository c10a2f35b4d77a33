import numpy as np
import pypdfium2 as pdfium
import pytest
from ocr.pdfs import HEIGHT, SCAN, WIDTH, text, write_pdf
from ocr.sheets import TEXT, boxes_of, read, sheet, turned_boxes

from ocrdb.readers.scans import count_pages, render_page

LINE = "Annual report of the river board"
PAGE, BOXES = sheet()


def test_a_text_layer_gives_words_boxes_and_type(tmp_path):
    content = text("Floods", font="Bold") + text("Caf\xe9 on the mea-", y=100) + text("dows", y=86)
    page = read(write_pdf(tmp_path / "a.pdf", content))
    assert (page.origin, page.unit, page.confidence) == ("text-layer", "point", None)
    assert page.text == "Floods\n\nCafé on the mea-\ndows"
    title, second = page.words[:2]
    assert title.box == pytest.approx((40, 41, 79, 50), abs=1.5)
    assert (title.font_size, title.bold, second.bold, len(title.char_boxes)) == (12, True, False, 6)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_rotated_page_keeps_its_word_order_and_is_boxed_as_shown(turns, tmp_path):
    content = text("Annual report") + text("of the", x=120) + text("river board", x=160)
    upright = read(write_pdf(tmp_path / "a.pdf", content))
    page = read(write_pdf(tmp_path / "b.pdf", content, page=f"/Rotate {360 - 90 * turns}"))
    assert (page.text, page.angle) == (LINE, 90 * turns)
    assert boxes_of(page) == pytest.approx(turned_boxes(boxes_of(upright), (WIDTH, HEIGHT), turns), abs=0.01)


def test_boxes_start_at_the_crop_and_cropped_text_is_left_out(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", text(LINE) + text("proof", y=10), page="/CropBox [30 100 400 180]")
    page = read(path)
    assert page.text == LINE
    assert page.words[0].box[:2] == pytest.approx((10, 21), abs=1.5)
    assert np.asarray(render_page(path, 1, 370).crop(page.words[0].box)).min() < 100


def test_a_scan_is_read_by_ocr_and_boxed_in_points(tmp_path):
    page = read(write_pdf(tmp_path / "a.pdf", SCAN, PAGE))
    assert (page.origin, page.text) == ("batched", TEXT)
    assert boxes_of(page) == pytest.approx(BOXES * ([WIDTH / PAGE.width, HEIGHT / PAGE.height] * 2), abs=3)


def test_a_stamp_on_a_scan_does_not_stand_for_its_text(tmp_path):
    page = read(write_pdf(tmp_path / "a.pdf", SCAN + text("Downloaded from the library", y=10), PAGE))
    assert page.origin == "batched" and TEXT in page.text


def test_earlier_ocr_under_a_scan_is_used_unless_ocr_is_forced(tmp_path):
    lines = TEXT.replace("river", "rivcr").splitlines()
    hidden = "".join(text(line, y=150 - 14 * row, hidden=True) for row, line in enumerate(lines))
    path = write_pdf(tmp_path / "a.pdf", SCAN + hidden, PAGE)
    assert read(path).text.splitlines() == lines
    assert read(path, force_ocr=True).text == TEXT


def test_a_garbled_text_layer_is_read_by_ocr(tmp_path):
    page = read(write_pdf(tmp_path / "a.pdf", text(LINE, font="Private")))
    assert (page.origin, page.text) == ("batched", LINE)
    assert "garbled" in page.reason


@pytest.mark.parametrize("line", ["1994 12.5 13.75 (4.1) 88% 1,204", "Floods " + ". " * 30 + "12", "TCP DNS"])
def test_tables_and_contents_are_not_taken_for_garbled_text(line, tmp_path):
    assert read(write_pdf(tmp_path / "a.pdf", text(line))).origin == "text-layer"


def test_each_page_is_judged_by_itself(tmp_path):
    mixed = pdfium.PdfDocument.new()
    for content in (text(LINE), SCAN, ""):
        mixed.import_pages(pdfium.PdfDocument(write_pdf(tmp_path / "page.pdf", content, PAGE).read_bytes()))
    mixed.save(tmp_path / "a.pdf")
    pages = [read(tmp_path / "a.pdf", page_no) for page_no in range(1, count_pages(tmp_path / "a.pdf") + 1)]
    assert [(page.status, page.text) for page in pages] == [("ok", LINE), ("ok", TEXT), ("blank", "")]
    assert [page.origin for page in pages[:2]] == ["text-layer", "batched"]


def test_an_encrypted_or_damaged_pdf_says_which(tmp_path):
    keys = f"/O <{'ab' * 32}> /U <{'cd' * 32}>"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 {keys} >> /ID [<01> <01>]"
    assert "needs a password" in read(write_pdf(tmp_path / "a.pdf", text(LINE), trailer=lock)).reason
    (tmp_path / "b.pdf").write_bytes(b"%PDF-1.4\nand nothing more")
    page = read(tmp_path / "b.pdf")
    assert page.status == "failed" and "damaged" in page.reason
