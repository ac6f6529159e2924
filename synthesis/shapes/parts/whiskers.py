"""The sitter's beard, moustache or stubble, round the artist's mouth."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import (
    NOTHING,
    Shape,
    curve,
    ellipse,
    opened,
    pieces,
    polygon,
    rectangle,
    scattered,
    solid,
    swollen,
    transformed,
    union,
)
from synthesis.render.marks import Fill, Polygons, Region
from synthesis.shapes.bodies.overlap import shape_of
from synthesis.shapes.colours import ink, skin_ink
from synthesis.shapes.parts.head import ArtistHead
from synthesis.shapes.parts.kit import Piece
from synthesis.shapes.rigged.beard import draw_beard
from synthesis.shapes.rigged.mouth import rig_mouth
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

MOUSTACHE = 6.5  # in height
WIDEST_PEN, BOLD_PEN = 0.9, 0.8  # as half widths. An artist with a bold one dots stubble in.
DOT, DOT_SPACING = 0.55, 5.5
SPECK = 40  # in area: so little stubble would pass for a mole
PALE = 45  # in L*
BARE = 2.2  # round the mouth, which would otherwise be lost
LEAST_HALF_WIDTH = 12  # of the gap for a mouth that an expression has narrowed


class Whiskers(NamedTuple):
    """As the rigged shapes draw them, in the rig's space."""

    stubble: list[Fill]
    beard: Fill | None
    moustache: Fill | None


def find_whiskers(rig: Rig, face: Shape) -> Whiskers:
    sheet = Sheet([], np.asarray, 1, rig.design.outline)
    draw_beard(sheet, rig, face, rig_mouth(rig))
    grown = [fill for fill in sheet.fills if fill.region is Region.HAIR and fill.form]
    on_lip = [fill for fill in grown if _shape(fill).centroid.y < rig.points[14, 1] + 2]
    return Whiskers(
        [fill for fill in sheet.fills if fill.softness and fill.region is Region.SKIN],
        next((fill for fill in grown if fill not in on_lip), None),
        next(iter(on_lip), None),
    )


def draw_whiskers(sheet: Sheet, head: ArtistHead, whiskers: Whiskers, mouth: Piece) -> None:
    lips = np.array([mouth.centre[0], mouth.corners[0, 1] + min(mouth.size[1] / 2, 2)])

    def carried(fill: Fill) -> Shape:
        # The gap for the sitter's own lips is closed, since the artist's are another size.
        whole = _shape(fill) | (_shape(fill).convex_hull & ellipse(head.rig.points[14], 24, 11))
        return transformed(solid(whole, 20), lambda points: head.place(points, lips - (0, MOUSTACHE + 2), lips))

    bare = swollen(mouth.shape.convex_hull, BARE)
    for fill in whiskers.stubble if head.kit.pen < BOLD_PEN else ():
        area = union(pieces(opened((carried(fill) & head.shape) - bare, 1), SPECK))
        sheet.fill(area, fill.colour, Region.SKIN, opacity=fill.opacity, shade=fill.shade)
    if head.kit.pen >= BOLD_PEN:
        area = union(map(carried, whiskers.stubble)) & swollen(head.shape, -3.5)
        dots = [ellipse(place, DOT) for place in scattered(area - swollen(bare, 1), DOT_SPACING)]
        sheet.fill(union(dots), skin_ink(head.rig.skin), Region.FEATURE)
    if not (grown := whiskers.beard or whiskers.moustache):
        return
    shape = _moustache(mouth, lips, head.rig.head.growth("big-moustache")) if whiskers.moustache else NOTHING
    if whiskers.beard:
        beard = carried(whiskers.beard)
        if not whiskers.moustache:
            beard -= rectangle(left=mouth.corners[0, 0] - BARE, right=mouth.corners[1, 0] + BARE, bottom=lips[1])
        bare = (bare | ellipse(lips + (0, 2.5), mouth.size[0] / 2 + 1, 4.5)).convex_hull
        shape = opened(opened(beard | shape, -2.5) - (bare - shape), 1)
    sheet.fill(shape, grown.colour, Region.HAIR, sheet.form(7, 1.4))
    outside = swollen(bare, 0.6) if whiskers.beard else None
    sheet.outline(shape, ink(grown.colour), min(WIDEST_PEN / sheet.pen, 0.9), outside=outside)
    if whiskers.moustache and grown.colour[0] > PALE:
        # In outline alone it would pass for a lip.
        foot = np.array([lips[0], mouth.corners[0, 1] - 2])
        hairs = [foot + curve((0.8 * x, -4.5), (0.93 * x, -2.5), (x, -0.2), count=6) for x in (-11, -5.5, 5.5, 11)]
        sheet.ink([sheet.line(hair, min(0.55 / sheet.pen, 0.9), 0.8) for hair in hairs], ink(grown.colour))


def with_room(mouth: Piece) -> Piece:
    """What whiskers keep clear of. An even rim of skin round a gasp or a kiss would pass for swollen lips."""
    top = np.array([mouth.centre[0], mouth.corners[0, 1] + min(mouth.size[1] / 2, 3)])
    return Piece((*mouth.marks, replace(mouth.marks[0], shape=ellipse(top, LEAST_HALF_WIDTH, 2))))


def _moustache(mouth: Piece, lips: Array, growth: float) -> Shape:
    """Two wings that meet under the nose, and reach past the corners of the mouth."""
    half, middle = np.clip(mouth.size[0] / 2 + 7, 15, 24), np.array([lips[0], mouth.corners[0, 1] - 2])
    top = curve((0, 1.2 - MOUSTACHE), (0.25 * half, -MOUSTACHE), (0.7 * half, 3 - MOUSTACHE), (half, 0))
    foot = curve((half, 0), (0.75 * half, 0.9), (0.3 * half, 0.2), (0, -2))
    wing = np.vstack([top, foot]) * (growth**0.6, growth)
    return opened(union(polygon(middle + wing * (side, 1)) for side in (-1, 1)), -0.3)


def _shape(fill: Fill) -> Shape:
    assert isinstance(fill.area, Polygons)
    return shape_of(fill.area)
