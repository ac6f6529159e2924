"""A drawing's pixels, cut to a shape and written as a file."""

from collections.abc import Callable
from functools import partial

from synthesis import Image as Pixels
from toonsite.outputs.output import Output
from toonsite.photos import encoding, shapes

ENCODERS: dict[str, Callable[[Pixels], bytes]] = {
    ".png": encoding.to_png,
    ".jpg": lambda pixels: encoding.to_jpeg(pixels, dpi=(encoding.PRINT_DPI, encoding.PRINT_DPI)),
    ".webp": encoding.to_webp,
}


def raster_file(pixels: Pixels, output: Output, size: int, heads: shapes.Outlines = (), credit: str = "") -> bytes:
    """In any format but SVG. A PDF takes its size from its paper, and is the only one to print the `credit`."""
    if output.format != "pdf":
        return ENCODERS[output.suffix](cut(pixels, output.shape, size, heads))
    from toonsite.outputs.pdf import Page, draw_pixels  # It would slow a command's start.

    page = Page(output, pixels.shape[1] / pixels.shape[0], credit)
    return page.to_pdf(partial(draw_pixels, cut(pixels, output.shape, page.pixels, heads)))


def cut(pixels: Pixels, shape: str, size: int, heads: shapes.Outlines = ()) -> Pixels:
    """A sticker is cut from a transparent picture, and an avatar round the `heads`."""
    if shape == "avatar":
        return shapes.avatar(pixels, size, heads)
    if shape == "sticker":
        return shapes.sticker(pixels, size)
    return pixels if max(pixels.shape[:2]) == size else shapes.resized(pixels, size)
