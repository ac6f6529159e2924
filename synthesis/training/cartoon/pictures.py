"""A part that was cut out, for its curator to look at."""

import numpy as np

from synthesis.imaging.arrays import Image
from synthesis.imaging.colour import to_rgb
from synthesis.imaging.polygons import rectangle, union
from synthesis.imaging.view import View
from synthesis.render.coverage import patch_of
from synthesis.render.marks import polygons_of
from synthesis.render.rasterising import paint_patch
from synthesis.shapes.parts.kit import FOOT, Piece, Role

# Plain colours in place of a sitter's. The ground is unlike any skin, so that a bad cut shows.
STAND_INS = {
    Role.SKIN: (226, 176, 142),
    Role.HAIR: (84, 58, 42),
    Role.IRIS: (70, 110, 150),
    Role.CLOTHES: (86, 126, 186),
    Role.SHIRT: (236, 220, 150),
}
GROUND, MARGIN = (214, 226, 220), 4


def part_picture(pieces: tuple[Piece, ...], side: int = 240) -> Image:
    """A square, in RGB."""
    corners = np.reshape(
        (union(piece.shape for piece in pieces) & rectangle(bottom=FOOT - 50) or pieces[0].shape).bounds, (2, 2)
    )
    middle, reach = corners.mean(axis=0), np.ptp(corners, axis=0).max() / 2 + MARGIN
    view = View(middle[0] - reach, middle[1] - reach, side / 2 / reach, side, side)
    picture = np.full((side, side, 3), GROUND, np.uint8)
    for mark in (mark for piece in pieces for mark in piece.marks):
        colour = to_rgb(mark.colour) if mark.role is Role.OWN else mark.colour * STAND_INS[mark.role]
        patch = patch_of(polygons_of(mark.shape), View(0, 0, 1, 1, 1), view)
        paint_patch(picture, patch, colour.clip(0, 255).astype(np.uint8))
    return picture
