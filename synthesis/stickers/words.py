"""A sticker's words, as large as they fit, along its foot."""

from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from synthesis.imaging.arrays import Image
from synthesis.lettering import FONT_FILE
from synthesis.stickers.catalogue import SIDE
from synthesis.stickers.layout import INSET

INK = "#2b2140"
LARGEST, TALLEST = 96, 124  # a font's size, and the height of two lines
OUTLINE = 0.075  # of the font's size
WIDEST = SIDE - 2 * INSET - 36
TRIAL_SIZE = 100


@lru_cache(maxsize=32)
def lettered(text: str, colour: str) -> Image:
    """The foot of a sticker, as wide as it is, in premultiplied RGBA."""
    # Two lines are used only if their letters are clearly larger.
    text = max(_settings(text), key=lambda setting: _size(setting) * (0.8 if "\n" in setting else 1))
    size = _size(text)
    left, top, right, bottom = _box(text, size)
    picture = Pillow.new("RGBA", (SIDE, round(bottom - top) + INSET), INK + "00")
    place = ((SIDE - right - left) / 2, -top)
    ImageDraw.Draw(picture).multiline_text(place, text, colour, stroke_fill=INK, **_manner(size))
    return np.asarray(picture.convert("RGBa"))


def _settings(text: str) -> list[str]:
    return [text, *(f"{text[:at]}\n{text[at + 1 :]}" for at, letter in enumerate(text) if letter == " ")]


def _size(text: str) -> int:
    left, top, right, bottom = _box(text, TRIAL_SIZE)
    return int(min(LARGEST, TRIAL_SIZE * WIDEST / (right - left), TRIAL_SIZE * TALLEST / (bottom - top)))


def _box(text: str, size: int) -> tuple[float, float, float, float]:
    return ImageDraw.Draw(Pillow.new("L", (1, 1))).multiline_textbbox((0, 0), text, **_manner(size))


def _manner(size: int) -> dict[str, Any]:
    font = ImageFont.truetype(FONT_FILE, size)
    return {"font": font, "stroke_width": round(OUTLINE * size + 0.5), "align": "center", "spacing": -0.2 * size}
