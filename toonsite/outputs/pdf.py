"""A page to print: the picture, a caption under it, and a line of credit at the foot."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from reportlab import rl_config
from reportlab.lib.colors import Color
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from synthesis import FONT_FILE, wrapped
from synthesis import Image as Pixels
from toonsite.outputs.output import PAPERS, Output
from toonsite.photos.encoding import PRINT_DPI, to_jpeg

FONT = "Lettering"
# Lengths are in points, of which an inch has 72.
MARGIN, LEAST_MARGIN = 0.07, 18  # a share of the page's short side, and the least, which printers leave bare
# The most lines at each size, which is a share of the page's short side. The last size takes as many as it needs.
CAPTION_SIZES = (
    (1, 0.066),
    (1, 0.058),
    (1, 0.05),
    (1, 0.043),
    (2, 0.05),
    (2, 0.043),
    (2, 0.037),
    (3, 0.037),
    (4, 0.03),
)
LEADING = 1.4
CREDIT_SIZE = 5.5
LANDSCAPE = 1.15  # A picture that is wider than this turns the page.
INK, FAINT_INK = (34, 30, 40), (100, 98, 106)

Box = tuple[float, float, float, float]  # left, bottom, width and height
EMBEDDING = threading.Lock()  # Every document reads the font through one cursor.

registerFont(TTFont(FONT, FONT_FILE))
rl_config.useA85 = 0  # It would add a quarter to the size.


@dataclass(frozen=True)
class Text:
    lines: list[str]
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * LEADING * self.size


class Page:
    """The layout for a picture whose width is `aspect` times its height. Its other shapes are square."""

    def __init__(self, output: Output, aspect: float, credit: str = "") -> None:
        aspect = aspect if output.shape == "picture" else 1
        short, long = PAPERS[output.paper]
        self.size = width, height = (long, short) if aspect > LANDSCAPE else (short, long)
        self.margin = margin = max(MARGIN * short, LEAST_MARGIN)
        self.caption = _fitted(output.caption, width - 2 * margin, short)
        self.credit = Text(_wrapped(credit, CREDIT_SIZE, width - 2 * margin), CREDIT_SIZE)
        self.gap = 0.5 * self.caption.size * bool(output.caption)
        foot = margin + self.credit.height + CREDIT_SIZE * bool(credit)
        room = height - margin - foot - self.gap - self.caption.height
        high = min(room, (width - 2 * margin) / aspect)
        # A little above the middle looks centred.
        bottom = height - margin - 0.45 * (room - high) - high
        self.box = ((width - high * aspect) / 2, bottom, high * aspect, high)

    @property
    def pixels(self) -> int:
        """The longest side of a picture that fills its place at the resolution for print."""
        return int(max(self.box[2:]) / 72 * PRINT_DPI)

    def to_pdf(self, draw: Callable[[Canvas, Box], None]) -> bytes:
        """`draw` puts the picture in its place."""
        file = BytesIO()
        # Invariant, so that it tells neither when nor in which time zone it was made.
        canvas = Canvas(file, self.size, invariant=True, pdfVersion=(1, 4), initialFontName=FONT)
        for clear in (canvas.setTitle, canvas.setAuthor, canvas.setSubject, canvas.setCreator, canvas.setProducer):
            clear("")
        draw(canvas, self.box)
        self._write(canvas, self.caption, self.box[1] - self.gap, INK)
        self._write(canvas, self.credit, self.margin + self.credit.height, FAINT_INK)
        canvas.showPage()
        with EMBEDDING:
            canvas.save()
        return file.getvalue()

    def _write(self, canvas: Canvas, text: Text, top: float, colour: Sequence[int]) -> None:
        canvas.setFont(FONT, text.size)
        canvas.setFillColor(colour_of(colour))
        for number, line in enumerate(text.lines):
            canvas.drawCentredString(self.size[0] / 2, top - (1.05 + LEADING * number) * text.size, line)


def draw_pixels(pixels: Pixels, canvas: Canvas, box: Box) -> None:
    left, bottom, width, height = box
    high, wide = np.array(pixels.shape[:2]) * 72 / PRINT_DPI
    place = (left + (width - wide) / 2, bottom + (height - high) / 2, wide, high)
    canvas.drawImage(ImageReader(BytesIO(to_jpeg(pixels))), *place)


def colour_of(rgb: Sequence[int]) -> Color:
    return Color(rgb[0] / 255, rgb[1] / 255, rgb[2] / 255)


def _fitted(caption: str, width: float, short_side: float) -> Text:
    """As large as fits a few lines, which are then made about equally long."""
    words = caption.split()
    for most_lines, share in CAPTION_SIZES:
        size = share * short_side
        lines = _wrapped(caption, size, width)
        if len(lines) <= most_lines and " ".join(lines).split() == words:
            break
    for share in np.linspace(0.5, 1, 21):
        narrower = _wrapped(caption, size, share * width)
        if len(narrower) == len(lines) and " ".join(narrower).split() == words:
            return Text(narrower, size)
    return Text(lines, size)


def _wrapped(text: str, size: float, width: float) -> list[str]:
    return wrapped(text, lambda character: stringWidth(character, FONT, size), width)
