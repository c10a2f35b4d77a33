"""Image files: every frame of a TIFF is a page, and any other image is one page."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import ExifTags, Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

from ocrdb.exceptions import InputError
from ocrdb.page import Page
from ocrdb.readers.scan_limits import WORKING_PIXELS, check_pixels
from ocrdb.readers.tiff_frames import page_frames

if TYPE_CHECKING:
    from ocrdb.readers.scans import ReadOptions

# Only these decoders see the user's files, whatever the files are called.
_FORMATS = ("PNG", "TIFF", "JPEG", "BMP", "GIF", "PPM", "JPEG2000", "WEBP")
_FAX_WIDTH, _FAX_LINES, _FAX_DPI = 1728, range(1000, 1250), (204.0, 98.0)
_STRIP_ROWS = 256

Image.MAX_IMAGE_PIXELS = None  # check_pixels states our own, higher limit
TiffImagePlugin.READ_LIBTIFF = True  # Pillow's own decoder fails on some uncompressed tiled files
warnings.filterwarnings("ignore", module=r"PIL\.")  # odd tags are no concern of the user's


class ImageFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open()
        try:
            self._frames = page_frames(path) if self._image.format == "TIFF" else [0]
        except InputError:
            self.close()
            raise
        self.page_count = len(self._frames)

    def close(self) -> None:
        self._image.close()

    def measure(self, page_no: int) -> Page:
        """The page as a viewer shows it, after any EXIF rotation."""
        frame = self._frames[page_no - 1]
        if self._decoded_frame == frame:  # decoding changes a frame's size and tags
            self._reopen()
        image = self._image
        with self._damage_reported():
            image.seek(frame)
            # PNG's own getexif() decodes the whole image first, however large.
            sideways = Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1) in (5, 6, 7, 8)
            x_dpi, y_dpi = _resolution(image)[::-1] if sideways else _resolution(image)
        # Pillow gives a TIFF's size as already turned, and that of the other formats as stored.
        width, height = image.size[::-1] if sideways and image.format != "TIFF" else image.size
        return Page(page_no, "pending", width=width, height=height, unit="pixel", x_dpi=x_dpi, y_dpi=y_dpi)

    def read(self, page_no: int, options: "ReadOptions") -> Page:
        from ocrdb.ocr.recognize import recognize

        page, picture = self._decode(page_no, "L", WORKING_PIXELS)
        return recognize(page, picture, pixel_aspect(page), options.engine, options.lang, options.time_limit)

    def render(self, page_no: int, max_side: int) -> Image.Image:
        page, picture = self._decode(page_no, "RGB", min(WORKING_PIXELS, 8 * max_side**2))
        width, height = float(picture.width), picture.height * pixel_aspect(page)
        scale = min(1.0, max_side / max(width, height))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        return picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)

    def _open(self) -> None:
        try:
            self._image = Image.open(self.path, formats=_FORMATS)
        except UnidentifiedImageError as error:
            raise InputError(self.path, "not an image or PDF of a supported kind, or damaged") from error
        except Exception as error:
            raise InputError(self.path, f"the image is damaged ({error})") from error
        self._decoded_frame: int | None = None

    def _decode(self, page_no: int, mode: str, max_pixels: int) -> tuple[Page, Image.Image]:
        page = self.measure(page_no)
        image, self._decoded_frame = self._image, self._frames[page_no - 1]
        check_pixels(self.path, *image.size)
        with self._damage_reported():
            shrink = math.sqrt(image.width * image.height / max_pixels)
            if shrink >= 2:
                image.draft(None, (math.ceil(image.width / shrink), math.ceil(image.height / shrink)))
            ImageOps.exif_transpose(image, in_place=True)
            return page, _reduced(image, mode, math.ceil(math.sqrt(image.width * image.height / max_pixels)))

    def _reopen(self) -> None:
        self.close()
        self._open()

    @contextmanager
    def _damage_reported(self) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            raise
        except Exception as error:
            self._reopen()
            raise InputError(self.path, f"the image is damaged ({error})") from error


def pixel_aspect(page: Page) -> float:
    """How many times taller than wide the page's pixels are."""
    return page.x_dpi / page.y_dpi if page.x_dpi and page.y_dpi else 1.0


def _resolution(image: Image.Image) -> tuple[float | None, float | None]:
    x_dpi, y_dpi = (float(value) for value in image.info.get("dpi", (0, 0)))
    if x_dpi > 1 and y_dpi > 1 and 1 / 4.5 < x_dpi / y_dpi < 4.5:
        return round(x_dpi, 1), round(y_dpi, 1)
    if image.mode == "1" and image.width == _FAX_WIDTH and image.height in _FAX_LINES:
        return _FAX_DPI  # a standard fax that has lost its tags
    return None, None


def _reduced(image: Image.Image, mode: str, factor: int) -> Image.Image:
    """Flatten and shrink a strip at a time, so that a huge page is never held twice."""
    levels = image.getextrema() if image.mode.startswith(("I", "F")) else None
    if factor == 1:
        return _flattened(image, mode, levels)
    result = None
    for top in range(0, image.height, _STRIP_ROWS * factor):
        strip = image.crop((0, top, image.width, min(image.height, top + _STRIP_ROWS * factor)))
        strip = _flattened(strip, mode, levels).reduce(factor)
        result = result or Image.new(strip.mode, (strip.width, math.ceil(image.height / factor)))
        result.paste(strip, (0, top // factor))
    assert result is not None
    return result


def _flattened(image: Image.Image, mode: str, levels: tuple | None) -> Image.Image:
    """Eight bits a channel, on white paper. Grey stays grey even where `mode` is RGB."""
    if levels:  # deep images seldom use their whole range, and Pillow's conversion would clip them
        scale = 255 / (levels[1] or 1)
        return image.convert("F").point(lambda value: value * scale).convert("L")
    if image.mode == "LAB":
        return image.getchannel("L")
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert(mode)
    return image.convert("L" if image.mode in ("1", "L") else mode)
