"""Printed pages whose words, and their places, are known."""

import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from ocrdb.exceptions import SetupError
from ocrdb.ocr.installation import model_files
from ocrdb.readers.scans import ReadOptions, read_page

TEXT = """The river board met on Tuesday to discuss
the flood that covered the lower meadows.
Engineers said that the northern dam would
need repairs before the winter rains came,
and the treasurer asked for another report."""
WORDS = TEXT.split()


def sheet(text=TEXT, size=32, font=None):
    """A grey page, and the box of each word on it."""
    font = font or ImageFont.load_default(size)
    lines = text.splitlines()
    width = max(map(font.getlength, lines)) + 5 * font.size
    image = Image.new("L", (round(width), round(font.size * (1.5 * len(lines) + 5))), 255)
    draw, boxes = ImageDraw.Draw(image), []
    for row, line in enumerate(lines):
        x, y = 2 * font.size, font.size * (2 + 1.5 * row)
        for word in line.split():
            draw.text((x, y), word, 0, font)
            boxes.append(draw.textbbox((x, y), word, font))
            x += font.getlength(word) + font.size / 3
    return image, np.array(boxes, float)


def installed_font(file, size):
    try:
        return ImageFont.truetype(file, size)
    except OSError:
        pytest.skip(f"the font {file} is not installed")


def installed_language(lang):
    try:
        model_files(lang)
    except SetupError:
        pytest.skip(f"Tesseract has no {lang}")
    return lang


def read(path, page_no=1, **options):
    return read_page(path, page_no, ReadOptions(**options))


def saved(image, path, **options):
    image.save(path, **options)
    return path


def letters(text):
    """The words without their punctuation, which a speck can add and a small full stop can lose."""
    return re.findall(r"\w+", text)


def boxes_of(page):
    return np.array([word.box for word in page.words])


def turned_boxes(boxes, size, quarter_turns):
    """Where boxes lie once their page is turned anticlockwise."""
    width, height = size
    for _ in range(quarter_turns):
        x0, y0, x1, y1 = boxes.T
        boxes, width, height = np.stack([y0, width - x1, y1, width - x0], axis=1), height, width
    return boxes
