"""The real server, in headless Chromium, from the keyboard."""

import csv
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from web.visiting import doc_id, rows

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def opened(browser, archive):
    archive.close()
    command = [sys.executable, "-m", "ocrdb", "serve", archive.path, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            page = browser.new_page(base_url=address, viewport={"width": 1366, "height": 768})
            page.set_default_timeout(60_000)
            faults = []
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
            yield page
            page.close()
            assert not faults
        finally:
            server.terminate()


def leave_by(page, *keys):
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def test_labelling_from_nothing_then_training(browser, new_archive):
    topics = {"Water": "reservoir pipes water pumps", "Roads": "asphalt traffic bridge lanes"}
    texts = [
        {"id": f"{name}-{n}", "text": f"{words} note {n}"} for name, words in topics.items() for n in range(6)
    ]
    with new_archive(texts) as archive, opened(browser, archive) as page:
        page.goto("/")
        leave_by(page, "g", "r")
        for _ in range(7):
            subject = page.locator(".viewer strong").inner_text().split("-")[0]
            page.keyboard.type(f"s{subject}\n")
            expect(page.locator(".subject.accepted")).to_contain_text(subject)
            leave_by(page, "Enter")
        page.keyboard.press("T")
        expect(page.locator("h1")).to_contain_text("Trained on")
        page.wait_for_load_state()
        leave_by(page, "Enter")

        name = page.locator(".viewer strong").inner_text()
        expect(page.locator(".subject.suggested")).to_contain_text(name.split("-")[0])
        leave_by(page, "Enter")
        labelled = "SELECT name, subject, source FROM labels JOIN documents USING (doc_id)"
        assert (name, name.split("-")[0], "review") in rows(archive, labelled)
        leave_by(page, "u")
        expect(page.locator(".viewer strong")).to_have_text(name)
        assert len(rows(archive, labelled)) == 7


def test_searching_correcting_retraining_and_exporting(browser, trained):
    number = doc_id(trained, "sideways.tif")
    with opened(browser, trained) as page:
        page.goto("/")
        page.keyboard.type("/leakage harwick reservoir")
        leave_by(page, "Enter")
        place = (
            page.locator(".result")
            .evaluate_all("links => links.map(link => link.pathname)")
            .index(f"/documents/{number}")
        )
        page.keyboard.type("j" * (place + 1))
        leave_by(page, "Enter")
        expect(page.locator("rect.hit").first).to_be_visible()
        expect(page.locator("rect.evidence.shown").first).to_be_visible()

        second = page.locator(".subject .name > span:first-child").nth(1).inner_text()
        page.keyboard.type("jarku")  # faster than the server: each key must still count, in order
        page.keyboard.type("r")
        expect(page.locator(".subject.rejected")).to_contain_text("Water supply")
        page.keyboard.type("tLeaks & <mains>\nwAda Byron; Mary Somerville\n")
        expect(page.locator("#facts")).to_contain_text("Mary Somerville")
        page.keyboard.type("swat")
        expect(page.get_by_role("option").first).to_contain_text("Water supply")
        page.keyboard.press("Enter")
        expect(page.locator(".subject.accepted")).to_have_count(2)

        leave_by(page, "g", "q")
        page.keyboard.press("T")
        expect(page.locator("tr", has_text="Micro F1")).to_contain_text(re.compile(r"\d\.\d{3}\s*\d\.\d{3}"))
        page.wait_for_load_state()
        leave_by(page, "g", "e")
        with page.expect_download() as download:
            page.keyboard.press("D")
        with download.value.path().open(encoding="utf-8-sig") as exported:
            [record] = [row for row in csv.DictReader(exported) if row["name"] == "sideways.tif"]
    assert record["title"] == "Leaks & <mains>"
    assert all(text in str(record) for text in [second, "Water supply", "Somerville"])
