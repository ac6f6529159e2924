"""Reducing a huge picture without ever holding a second copy of it."""

import math

from PIL import Image

from toonsite.photos.colour import to_eight_bits

BAND_PIXELS = 1_000_000
BICUBIC_REACH = 2


def fitted(size: tuple[int, int], longest_side: int) -> tuple[int, int]:
    """`size`, reduced if need be so that neither side is over `longest_side`."""
    scale = min(1.0, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def shrink(image: Image.Image, longest_side: int) -> Image.Image:
    """An 8-bit picture that fits `longest_side`, converted and resampled one band of rows at a time."""
    width, height = fitted(image.size, longest_side)
    if (width, height) == image.size:
        return to_eight_bits(image)
    scale = image.height / height
    margin = math.ceil(BICUBIC_REACH * scale)
    rows_per_band = max(1, int(BAND_PIXELS / (image.width * scale)))
    small = Image.new(to_eight_bits(image.crop((0, 0, 1, 1))).mode, (width, height))
    for row in range(0, height, rows_per_band):
        rows = min(rows_per_band, height - row)
        start, end = row * scale, min((row + rows) * scale, image.height)
        top, bottom = max(0, int(start) - margin), min(image.height, math.ceil(end) + margin)
        band = to_eight_bits(image.crop((0, top, image.width, bottom)))
        box = (0, start - top, image.width, end - top)
        small.paste(band.resize((width, rows), Image.Resampling.BICUBIC, box), (0, row))
    return small
