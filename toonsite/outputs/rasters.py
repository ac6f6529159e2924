"""A drawing's pixels, cut to a shape and written as a file."""

from collections.abc import Callable

from synthesis import Image as Pixels
from toonsite.outputs.output import Output
from toonsite.photos import encoding, shapes

ENCODERS: dict[str, Callable[[Pixels], bytes]] = {
    ".png": lambda pixels: encoding.with_resolution(encoding.to_png(pixels)),
    ".jpg": lambda pixels: encoding.to_jpeg(pixels, dpi=(encoding.PRINT_DPI, encoding.PRINT_DPI)),
    ".webp": encoding.to_webp,
}


def raster_file(pixels: Pixels, output: Output, size: int, heads: shapes.Outlines = ()) -> bytes:
    return ENCODERS[output.suffix](cut(pixels, output.shape, size, heads))


def cut(pixels: Pixels, shape: str, size: int, heads: shapes.Outlines = ()) -> Pixels:
    """A sticker is cut from a transparent picture, and an avatar round the `heads`."""
    if shape == "avatar":
        return shapes.avatar(pixels, size, heads)
    if shape == "sticker":
        return shapes.sticker(pixels, size)
    return pixels if max(pixels.shape[:2]) == size else shapes.resized(pixels, size)
