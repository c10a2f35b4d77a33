import io
import shutil

import pytesseract
import pytest
from PIL import Image
from web.visiting import doc_id, rows, texts, tree, visit

from ocrdb.review.geometry import Geometry


def picture(response):
    assert response.headers["content-type"] == "image/jpeg"
    return Image.open(io.BytesIO(response.content))


def read(image):
    return pytesseract.image_to_string(image, config="--psm 6").lower()


@pytest.mark.parametrize("angle", [0, 1.5, 88, 180, 271, 359])
def test_a_box_follows_its_ink_through_every_turn(angle):
    original = Image.new("L", (200, 100))
    original.paste(255, (20, 10, 60, 30))
    geometry = Geometry(200, 100, 200, 100, angle)
    shown = original.resize((200, 200), Image.Resampling.NEAREST).rotate(-90 * round(angle / 90), expand=True)
    assert [round(200 * share) for share in geometry.place((20, 10, 60, 30))] == list(shown.getbbox())
    assert geometry.tallness == 1


def test_marks_lie_on_their_words_on_a_sideways_fax(trained):
    client = visit(trained.path)
    page = tree(client.get(f"/documents/{doc_id(trained, 'sideways.tif')}?q=reservoir"))
    [image] = page.xpath("//div[@class='scan']/img")
    shown = picture(client.get(image.get("src")))
    assert shown.height / shown.width == pytest.approx(int(image.get("height")) / 1000, abs=0.01)
    for kind, word in [("hit", "reservoir"), ("title", "leakage"), ("author", "marlowe")]:
        rect = page.xpath(f"//rect[@class='{kind}']")[0]
        x, y, width, height = (float(rect.get(name)[:-1]) / 100 for name in ["x", "y", "width", "height"])
        box = [
            share * side for share, side in zip([x, y, x + width, y + height], shown.size * 2, strict=True)
        ]
        assert word in read(shown.crop(box))
    assert page.xpath("//rect[@class='evidence shown']")


def test_an_error_term_is_shown_as_it_stands_on_the_page(untrained):
    with untrained.file.write() as db:
        db.execute(
            "INSERT INTO error_terms (term, probability, documents, occurrences, kind) "
            "VALUES ('reservoir', 1, 1, 1, 'garbage')"
        )
    client = visit(untrained.path)
    [crop] = tree(client.get("/errors")).xpath("//div[contains(@class, 'crops')]//img/@src")
    assert "reservoir" in read(picture(client.get(crop)))


def test_a_moved_original_is_reported_and_found_again(untrained, tmp_path):
    number = doc_id(untrained, "sideways.tif")
    [(path,)] = rows(untrained, "SELECT path FROM files WHERE doc_id = ?", number)
    (tmp_path / "new" / "below").mkdir(parents=True)
    shutil.copy(path, tmp_path / "new" / "below")
    old = tmp_path / "sideways.tif"
    untrained.sql("UPDATE files SET path = ? WHERE doc_id = ?", [str(old), number], write=True)
    client = visit(untrained.path)
    image, download = f"/documents/{number}/pages/1/thumbnail.jpg", f"/documents/{number}/files/1"

    old.write_bytes(b"x" * (tmp_path / "new" / "below" / old.name).stat().st_size)
    assert "has changed" in client.get(f"/documents/{number}").text
    assert client.get(download).status_code == 404

    old.unlink()
    page = tree(client.get(f"/documents/{number}"))
    assert "has been moved" in texts(page, "//*[@role='alert']")[0]
    assert "reservoir" in texts(page, "//div[@class='text']")[0]
    assert client.get(image).status_code == 404
    assert "no such folder" in client.post("/relocate", data={"folder": str(tmp_path / "nowhere")}).text

    assert "Found 1 file" in client.post("/relocate", data={"folder": str(tmp_path / "new")}).text
    assert max(picture(client.get(image)).size) == 400
    assert client.get(download).headers["content-disposition"].startswith("attachment")
