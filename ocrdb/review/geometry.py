"""Where a stored box falls on the picture that the reviewer sees."""

from typing import NamedTuple

from ocrdb.page import Box


class Geometry(NamedTuple):
    """A page's stored geometry. Its picture has square pixels, and is stood upright by quarter turns."""

    width: float | None
    height: float | None
    x_dpi: float | None
    y_dpi: float | None
    angle: float | None

    @property
    def quarter_turns(self) -> int:
        """Clockwise. Skew stays, because the stored boxes are square to the original."""
        return round((self.angle or 0) / 90) % 4

    @property
    def tallness(self) -> float:
        """The picture's height over its width; that of A4 where the page's size is unknown."""
        if not self.width or not self.height:
            return 2**0.5
        ratio = self.height / self.width * (self.x_dpi / self.y_dpi if self.x_dpi and self.y_dpi else 1)
        return 1 / ratio if self.quarter_turns % 2 else ratio

    def turned(self, turns: int) -> "Geometry":
        """With further quarter turns, for a page that OCR could not stand upright."""
        return self._replace(angle=(self.angle or 0) + 90 * turns)

    def place(self, box: Box) -> Box | None:
        """The box in shares of the picture's width and height, which hold at any scale and pixel shape."""
        if not self.width or not self.height or None in box:
            return None
        x0, y0, x1, y1 = box[0] / self.width, box[1] / self.height, box[2] / self.width, box[3] / self.height
        for _ in range(self.quarter_turns):
            x0, y0, x1, y1 = 1 - y1, x0, 1 - y0, x1
        return x0, y0, x1, y1
