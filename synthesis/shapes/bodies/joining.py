"""Joining a body to a head that is already drawn. The body is behind the chin, and in front of long hair."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import affine
from synthesis.imaging.polygons import Shape, ellipse, rectangle, swollen, transformed
from synthesis.render.marks import Fill, Layer, Region
from synthesis.scene.line_up import Stand
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.figure import draw_figure
from synthesis.shapes.bodies.overlap import cut_away
from synthesis.shapes.bodies.paths import lines
from synthesis.shapes.bodies.poses import GROUND, POSES
from synthesis.shapes.bodies.wardrobe import wardrobe_of
from synthesis.shapes.sheet import Sheet, within
from synthesis.sitter.head import Head

CHEST = rectangle(-46, right=46)  # Beyond it, a raised hand is in front of a wide hat.
TUCK = 3.5  # how far the chin hangs over the neck
CHIN_SHADOW = 6
HATCHING = "-42,-3 36,-3.8 | -49,0.6 44,-0.4 | -30,3.6 47,2.4 | -12,6.2 26,5.4"  # across a shadow 100 wide
GROUND_COLOUR, GROUND_OPACITY, GROUND_DEPTH = np.array([16, 6, -14]), 0.22, 9


@dataclass(frozen=True, eq=False)
class Manner:
    """How some shapes would draw one person's body."""

    skin: Array
    pen: float  # half the width of an outline, in the sitter's pixels
    new_sheet: Callable[[list[Fill], Callable[[Points], Points], float, float], Sheet] = Sheet


class Joined(NamedTuple):
    """In the sitter's pixels."""

    behind: list[Fill]  # the trunk and legs, and before them the hair that it hides
    head: Layer  # less that hair
    ground: list[Fill]  # the shadow, cut round the feet
    arms: list[Fill]  # cut round a beard


def join_body(head: Head, layer: Layer, front: Shape, chin: float, stand: Stand, manner: Manner) -> Joined:
    """`front` is the part of the head's layer that hides the body: the face, and any beard or scarf.

    The body hangs from the level of the `chin`, and reaches the ground wherever that was drawn.
    """
    middle, ground = layer.view.matrix @ (stand.middle, stand.ground, 1)
    unit = (ground - chin) / (GROUND - TUCK)
    origin, scale = np.array([middle, chin - TUCK * unit]), np.array([stand.facing * unit, unit])

    to_pixels = affine(lambda points: points * scale + origin)
    sheet, floor = (manner.new_sheet([], to_pixels, unit, manner.pen / unit) for _ in range(2))
    easel, front = Easel(sheet, stand.facing), transformed(front, lambda points: (points - origin) / scale) & CHEST
    trunk, count = draw_figure(easel, POSES[stand.pose], wardrobe_of(head, manner.skin))
    arms = cut_away(Layer(layer.view, True, sheet.fills[count:]), transformed(swollen(front, sheet.pen), to_pixels))
    del sheet.fills[count:]
    Easel(sheet, stand.facing, trunk).cast(front, CHIN_SHADOW)
    _draw_ground(floor, easel.drawn)
    # The neck runs on up behind the face, and must not cut into it.
    rest = cut_away(layer, transformed(swollen(trunk, sheet.pen) - swollen(front, sheet.pen), to_pixels))
    hidden = [fill for fill in layer.fills if fill.form and fill.region is Region.HAIR]
    return Joined([*hidden, *sheet.fills], rest, floor.fills, arms.fills)


def _draw_ground(sheet: Sheet, figure: Shape) -> None:
    left, _, right, _ = (figure & rectangle(top=GROUND - 16)).bounds
    middle, half = np.array([(left + right) / 2, GROUND - 1]), (right - left) / 2 + 16
    pool = ellipse(middle, half, GROUND_DEPTH) - figure
    sheet.fill(pool, GROUND_COLOUR, Region.THINGS, opacity=GROUND_OPACITY, shade=-0.6)
    hatching = [sheet.line(middle + line * (half / 50, 1), 0.55) for line in lines(HATCHING)]
    sheet.ink(within(hatching, pool), GROUND_COLOUR, opacity=0.4)
