"""The sitter's beard, moustache or stubble, round the artist's mouth."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.polygons import Shape, ellipse, even_odd, scattered, swollen, union
from synthesis.render.marks import Fill, Polygons, Region
from synthesis.shapes.colours import ink, skin_ink
from synthesis.shapes.parts.fitting import moved
from synthesis.shapes.parts.head import ArtistHead
from synthesis.shapes.parts.kit import Piece
from synthesis.shapes.rigged.beard import draw_beard
from synthesis.shapes.rigged.mouth import rig_mouth
from synthesis.shapes.sheet import Sheet

MOUSTACHE = 9  # in height
WIDEST_PEN, BOLD_PEN = 1.1, 0.8  # as half widths. An artist with a bold one dots stubble in.
DOT, DOT_SPACING = 0.55, 5.5


def draw_whiskers(sheet: Sheet, head: ArtistHead, mouth: Piece) -> None:
    rig, own = head.rig, replace(sheet, fills=[])
    draw_beard(own, rig, head.face, rig_mouth(rig))
    lips = np.array([mouth.centre[0], mouth.corners[0, 1] + min(mouth.size[1] / 2, 2)])
    fills = moved(own.fills, lambda points: head.place(points, lips - (0, MOUSTACHE), lips), 1)
    bare = swollen(mouth.shape.convex_hull, 1.4)  # or the artist's mouth would be lost
    stubble = [fill for fill in fills if fill.softness and fill.region is Region.SKIN]
    if head.kit.pen < BOLD_PEN:
        sheet.fills += [replace(fill, softness=0) for fill in stubble]
    else:
        area = union(map(_shape, stubble))
        places = scattered((area & swollen(head.shape, -3.5)) - swollen(bare, 1), DOT_SPACING)
        sheet.fill(union(ellipse(place, DOT) for place in places), skin_ink(rig.skin), Region.FEATURE)
    growths = [fill for fill in fills if fill.region is Region.HAIR and fill.form]
    for fill in growths:
        shape = _shape(fill) - bare
        sheet.fill(shape, fill.colour, Region.HAIR, fill.form)
        sheet.outline(shape, ink(fill.colour), min(WIDEST_PEN / sheet.pen, 0.9), outside=swollen(bare, 0.3))


def _shape(fill: Fill) -> Shape:
    assert isinstance(fill.area, Polygons)
    return even_odd(np.split(fill.area.points, fill.area.ends[:-1]))
