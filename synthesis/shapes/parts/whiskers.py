"""The sitter's beard, moustache or stubble, round the artist's mouth."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.polygons import ellipse, polygon, scattered, swollen, union
from synthesis.render.marks import Line, Polygons, Region
from synthesis.shapes.colours import skin_ink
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
    rig, own = head.rig, replace(sheet, fills=[], pen=min(sheet.pen, WIDEST_PEN))
    draw_beard(own, rig, head.face, rig_mouth(rig))
    lips = np.array([mouth.centre[0], mouth.corners[0, 1] + min(mouth.size[1] / 2, 2)])
    fills = moved(own.fills, lambda points: head.place(points, lips - (0, MOUSTACHE), lips), 1)
    bare = swollen(mouth.shape.convex_hull, 1.2)
    stubble = [fill for fill in fills if fill.softness and fill.region is Region.SKIN]
    if head.kit.pen < BOLD_PEN:
        sheet.fills += [replace(fill, softness=0) for fill in stubble]
    else:
        area = union(
            polygon(fill.area.points[: fill.area.ends[0]]) for fill in stubble if isinstance(fill.area, Polygons)
        )
        places = scattered((area & swollen(head.shape, -3.5)) - swollen(bare, 1), DOT_SPACING)
        sheet.fill(union(ellipse(place, DOT) for place in places), skin_ink(rig.skin), Region.FEATURE)
    sheet.fills += [fill for fill in fills if not fill.softness and fill.line is not Line.STRAND]
    if any(fill.region is Region.HAIR and fill.form for fill in fills):
        # The artist's mouth would be lost in it.
        sheet.fill(bare, rig.skin, Region.SKIN, sheet.form(2))
