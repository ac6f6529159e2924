"""Simple measures of a piece's shape."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from synthesis.imaging.polygons import Shape, pieces, rectangle, solid

ACROSS = np.linspace(-0.84, 0.84, 9)  # in half widths


class Profile(NamedTuple):
    """Lengths are shares of half the width. Down is positive, so a smile's `bend` is."""

    slope: float
    bend: float
    thickness: float  # in the middle
    top_slope: float
    wobble: float  # how far its edges are from simple arcs
    bluntness: float  # the thickness of its ends, as a share of that in the middle


def main_stroke(shape: Shape) -> Shape:
    """Without its holes."""
    return solid(max(pieces(shape), key=lambda piece: piece.area), 0.999 * max(piece.area for piece in pieces(shape)))


@lru_cache(maxsize=256)  # An artist's parts are asked about for every sitter.
def profile(shape: Shape) -> Profile:
    stroke = main_stroke(shape)
    left, _, right, _ = stroke.bounds
    half = (right - left) / 2
    slices = [rectangle(left=x - 0.01, right=x + 0.01) for x in left + half * (1 + ACROSS)]
    top, bottom = shapely.bounds(shapely.intersection(stroke, slices))[:, 1::2].T / half
    ((top_square, low_square), (top_slope, low_slope), _), misses, *_ = np.polyfit(
        ACROSS, np.transpose([top, bottom]), 2, full=True
    )
    thickness = (bottom - top)[3:6].mean()
    return Profile(
        (top_slope + low_slope) / 2,
        -(top_square + low_square) / 2,
        thickness,
        top_slope,
        float(np.sqrt(misses.max() / len(ACROSS))),
        (bottom - top)[[0, -1]].mean() / thickness,
    )


def girth(shape: Shape) -> float:
    """The width of the largest disc that fits in it."""
    return float(2 * shapely.maximum_inscribed_circle(main_stroke(shape), 0.1).length)
