"""An artwork, cut to a shape just as `rasters.py` cuts pixels."""

from dataclasses import replace

import numpy as np

from synthesis import Artwork
from synthesis import Image as Pixels
from toonsite.photos import shapes


def avatar(artwork: Artwork, pixels: Pixels, heads: shapes.Outlines) -> Artwork:
    """`pixels` are of the same picture."""
    corner, side = shapes.avatar_square(np.array(pixels.shape[1::-1]), heads)
    unit = artwork.width / pixels.shape[1]
    square = artwork.square(corner * unit, side * unit)
    *colour, opacity = [*map(int, shapes.beyond(pixels)), 255][:4]
    leaves_picture = (corner < 0).any() or (corner + side > pixels.shape[1::-1]).any()
    return replace(square.on(tuple(colour)) if leaves_picture and opacity == 255 else square, is_round=True)


def sticker(cut_out: Artwork) -> Artwork:
    limits, figure = np.array([cut_out.width, cut_out.height]), cut_out.figure
    corner, side = shapes.sticker_square(limits, figure.bounds if figure.area else (0, 0, *limits))
    margin = side * shapes.STICKER_MARGIN / (1 - 2 * shapes.STICKER_MARGIN)
    square = cut_out.square(corner - margin, side + 2 * margin)
    return square.edged(shapes.STICKER_BLUR * square.width, shapes.STICKER_LEVEL / 255)
