"""A drawing on a 4 by 6 inch card, with a title, a caption, a logo and a line of credit. Lengths are pixels."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import IO

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from synthesis import FONT_FILE, wrapped
from synthesis import Image as Pixels
from toonsite.photos import encoding
from toonsite.photos.decoding import read_image
from toonsite.photos.errors import PhotoError
from toonsite.photos.models import DECODING

SHORT, LONG = 4 * encoding.PRINT_DPI, 6 * encoding.PRINT_DPI
MARGIN = 80  # A borderless printer cuts off some of it.
OUTLINE, SHADOW = 9, 18
# The most room for a drawing on an upright card, and on one that lies on its side.
SQUARE_ROOM, WIDE_ROOM = (1024, 1024), (1600, 800)
PAPER, INK, SOFT_INK = "#fffaf0", "#1d1a26", "#4a4456"
DOT_PITCH = 26
LOGO_SIDE, LOGO_AREA = 900, 240 * 240
GAP, LEADING, CREDIT_SIZE = 28, 1.25, 20

Box = tuple[int, int, int, int]  # left, top, right and bottom


@dataclass(frozen=True)
class Text:
    lines: list[str]
    font: ImageFont.FreeTypeFont
    colour: str

    @property
    def height(self) -> int:
        return round(len(self.lines) * LEADING * self.font.size)

    @property
    def width(self) -> int:
        return round(max(map(self.font.getlength, self.lines), default=0))

    def write(self, card: Image.Image, middle: float, top: float) -> None:
        for number, line in enumerate(self.lines):
            place = (middle, top + (number + 0.5) * LEADING * self.font.size)
            ImageDraw.Draw(card).text(place, line, self.colour, self.font, anchor="mm")


def make_card(drawing: Pixels, title: str, caption: str = "", logo: bytes = b"", credit: str = "") -> bytes:
    """A JPEG, on its side if the RGB drawing is wide. The texts must be `settable`, and the logo from `logo_from`."""
    is_wide = drawing.shape[1] > drawing.shape[0]
    width, height = size = (LONG, SHORT) if is_wide else (SHORT, LONG)
    card = Image.new("RGB", size, PAPER)
    card.paste(_tint_of(drawing), mask=_halftone(size))
    top = _place_panel(card, ImageOps.contain(Image.fromarray(drawing), WIDE_ROOM if is_wide else SQUARE_ROOM))

    small_print = _text(credit, CREDIT_SIZE, width - 2 * MARGIN, SOFT_INK)
    bottom = height - MARGIN + GAP - small_print.height
    small_print.write(card, width / 2, bottom)
    mark = Image.open(BytesIO(logo), formats=["PNG"]).convert("RGBA") if logo else None
    sign = _sign_in_a_row if is_wide else _sign_in_a_column
    sign(card, (MARGIN, top + GAP, width - MARGIN, bottom - GAP // 2), title, caption, mark)
    return encoding.to_jpeg(card, dpi=(encoding.PRINT_DPI, encoding.PRINT_DPI))


def logo_from(upload: IO[bytes]) -> bytes:
    """A small PNG without its empty margins. A pale one gets a dark plate, or the paper would hide it."""
    with DECODING:
        logo = read_image(upload).convert("RGBA")
    if not (box := logo.getchannel("A").point(lambda alpha: 255 * (alpha > 8)).getbbox()):
        raise PhotoError("the picture is wholly transparent")
    logo = logo.crop(box)
    logo.thumbnail((LOGO_SIDE, LOGO_SIDE))
    brightness, alpha = np.asarray(logo.convert("L")), np.asarray(logo.getchannel("A"))
    if alpha.mean() < 250 and np.average(brightness > 215, weights=alpha + 1e-6) > 0.9:
        edge = max(logo.size) // 24 + min(logo.size) // 8
        plate = Image.new("RGBA", (logo.width + 2 * edge, logo.height + 2 * edge))
        ImageDraw.Draw(plate).rounded_rectangle((0, 0, *plate.size), edge, INK)
        plate.alpha_composite(logo, (edge, edge))
        logo = plate
    return encoding.to_png(np.asarray(logo))


def _place_panel(card: Image.Image, picture: Image.Image) -> int:
    """Outlined, with a hard shadow. Returns its foot."""
    panel = ImageOps.expand(picture, OUTLINE, INK)
    left, top = (card.width - panel.width - SHADOW // 2) // 2, MARGIN - OUTLINE
    card.paste(INK, (left + SHADOW, top + SHADOW, left + SHADOW + panel.width, top + SHADOW + panel.height))
    card.paste(panel, (left, top))
    return top + panel.height + SHADOW


def _sign_in_a_column(card: Image.Image, box: Box, title: str, caption: str, logo: Image.Image | None) -> None:
    left, top, right, bottom = box
    mark = _sized(logo, right - left - 4 * MARGIN, int(0.4 * (bottom - top))) if logo else None
    below = mark.height + GAP if mark else 0
    texts = _lettering(title, caption, right - left, bottom - top - below - 2 * GAP, 136)
    y = (top + bottom - below - sum(text.height for text in texts)) // 2
    for text in texts:
        text.write(card, card.width / 2, y)
        y += text.height
    if mark:
        card.paste(mark, ((card.width - mark.width) // 2, y + GAP), mark)


def _sign_in_a_row(card: Image.Image, box: Box, title: str, caption: str, logo: Image.Image | None) -> None:
    left, top, right, bottom = box
    mark = _sized(logo, (right - left) // 4, bottom - top) if logo else None
    beside = mark.width + 2 * GAP if mark else 0
    texts = _lettering(title, caption, right - left - beside, bottom - top, 104)
    width = max(text.width for text in texts)
    x, y = (card.width - beside - width) // 2, (top + bottom - sum(text.height for text in texts)) // 2
    if mark:
        card.paste(mark, (x, (top + bottom - mark.height) // 2), mark)
    for text in texts:
        text.write(card, x + beside + width / 2, y)
        y += text.height


def _sized(logo: Image.Image, width: int, height: int) -> Image.Image:
    """Wide, tall and square logos look alike in weight when their areas are."""
    scale = min(width / logo.width, height / logo.height, (LOGO_AREA / (logo.width * logo.height)) ** 0.5)
    size = (max(1, round(logo.width * scale)), max(1, round(logo.height * scale)))
    return logo.resize(size, Image.Resampling.LANCZOS)


def _lettering(title: str, caption: str, width: int, height: int, largest: int) -> list[Text]:
    """As large as fits, and with no word broken unless it would otherwise be tiny."""
    for size in range(largest, 16, -4):
        caption_size = min(round(18 + 0.3 * size), size)
        texts = [_text(title, size, width, INK), _text(caption, caption_size, width, SOFT_INK)]
        is_whole = " ".join(line for text in texts for line in text.lines) == f"{title} {caption}".strip()
        if sum(text.height for text in texts) <= height and (is_whole or size <= 48):
            break
    return texts


def _text(words: str, size: int, width: int, colour: str) -> Text:
    """In lines of about equal length."""
    font = ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)
    measure = cache(font.getlength)
    lines = wrapped(words, measure, width)
    if len(lines) > 1 and " ".join(lines) == words:
        narrower = (wrapped(words, measure, share * width) for share in np.linspace(0.5, 1, 11))
        lines = next(each for each in narrower if len(each) == len(lines) and " ".join(each) == words)
    return Text(lines, font, colour)


def _tint_of(drawing: Pixels) -> tuple[int, ...]:
    """The colour of its backdrop, pale enough to lie behind lettering. A white or grey one gives the site's yellow."""
    colour = drawing[: max(1, len(drawing) // 20)].mean(axis=(0, 1))
    if np.ptp(colour) < 24:
        colour = np.array([255, 210, 63])
    darkness = 255 - colour
    return tuple(int(each) for each in 255 - darkness * 55 / max(darkness.mean(), 55))


@cache
def _halftone(size: tuple[int, int]) -> Image.Image:
    """Dots that are largest in the card's corners, and gone in its middle."""
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32)
    across, down = ((each / DOT_PITCH / 2**0.5 % 1 - 0.5) * DOT_PITCH for each in (x + y, x - y))
    outwards = np.hypot(2 * x / size[0] - 1, 2 * y / size[1] - 1)
    radius = (outwards - 0.86) * 0.8 * DOT_PITCH
    return Image.fromarray((255 * np.clip(radius - np.hypot(across, down), 0, 1)).astype(np.uint8))
