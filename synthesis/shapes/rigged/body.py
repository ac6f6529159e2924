"""The neck and shoulders, which are built whole wherever the photo ends.

Their space has its origin at the middle of the neck, level with the chin.
"""

from dataclasses import dataclass

import numpy as np

from synthesis.face.landmarks import CHIN, OVAL
from synthesis.imaging.curves import mirrored
from synthesis.imaging.polygons import (
    Shape,
    curve,
    hull,
    opened,
    pieces,
    polygon,
    rectangle,
    rings,
    shifted,
    smooth,
    swollen,
    transformed,
    union,
)
from synthesis.render.marks import Region
from synthesis.shapes.colours import skin_ink, skin_shadow
from synthesis.shapes.readings import skin_outline_of
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet
from synthesis.sitter.outfit import Outfit

JAW_CORNERS = [172, 397]
NECK_BY_OWN = ((23, 37), (16.5, 28))  # half widths
SLENDERNESS_BY_AGE = ((8, 18), (0.85, 1))
SHOULDER_BY_NECK = ((12, 30), (65, 84))
DROP_BY_NECK = ((15, 27), (8, 2))


@dataclass(frozen=True, eq=False)
class Body:
    shape: Shape
    neck: float  # this and the next are half widths
    shoulder: float
    drop: float  # to the root of the neck


def build_body(rig: Rig, outfit: Outfit, foot: float) -> Body:
    """`foot` is how far down the picture ends."""
    neck = float(np.interp(outfit.neck / rig.unit, *NECK_BY_OWN))
    # A collar hides the neck, but the jaw says how thick it is.
    least = np.ptp(rig.points[JAW_CORNERS, 0]) / 2 * (0.53 + 0.14 * rig.ruggedness + 0.06 * rig.heft)
    neck = (
        max(neck * (0.86 + 0.12 * rig.ruggedness - 0.12 * rig.delicacy), least, 16.5 + 5 * rig.ruggedness)
        * rig.design.neck
        * float(np.interp(rig.age, *SLENDERNESS_BY_AGE))
    )
    drop, shoulder = (
        float(np.interp(neck, *DROP_BY_NECK)),
        float(np.interp(neck, *SHOULDER_BY_NECK)) * (1 - 0.25 * rig.turn**2),
    )
    root = (neck + 4, drop + 3.5)
    throat = curve((neck + 1.5, -45), (neck, -14), (neck + 0.3, drop - 3), root, count=16)
    arm = np.array([(-24, 13), (-9, 21), (1, 41), (7, 88)]) + (shoulder, drop)
    side = np.vstack([throat[:-1], curve(root, *arm, count=36), (shoulder + 10, max(foot, 120))])
    return Body(smooth(polygon(mirrored(side)), 1.5), neck, shoulder, drop)


def draw_neck(sheet: Sheet, rig: Rig, body: Body, face: Shape) -> None:
    """`face` is in the body's space."""
    skin = body.shape & rectangle(-body.neck - 14, right=body.neck + 14, bottom=75)
    sheet.fill(skin, rig.skin, Region.SKIN, sheet.form(1.1 * body.neck, 3, 0.15))
    shade = shifted(face, 2.5, 10) | (rectangle(left=0.62 * body.neck) - shifted(body.shape, -4.5, 0))
    sheet.light(shade & skin, skin_shadow(rig.skin, 1.3 * rig.design.shadow), Region.SKIN)
    sheet.fill(
        shifted(face, 1.5, 5) & swollen(skin, -1.5),
        skin_shadow(rig.skin, 2),
        Region.SKIN,
        opacity=0.45,
        shade=-0.5,
        softness=1.5,
    )
    sheet.outline(body.shape, skin_ink(rig.skin), outside=rectangle(top=body.drop + 12))


def draw_own_neck(sheet: Sheet, rig: Rig, face: Shape) -> None:
    """For a traced body, in the head's space: the skin that the photo shows there."""
    chin, own_face = rig.points[CHIN, 1], swollen(polygon(rig.upright(rig.head.points[OVAL])), 3)
    skin = opened((transformed(skin_outline_of(rig.head), rig.upright) - own_face) & rectangle(top=chin - 25), 3)
    neck = union(piece for piece in pieces(skin, 100) if piece.distance(own_face) < 3)
    if neck.is_empty:
        return
    # It runs on up into the skull, behind the jaw.
    top = neck & rectangle(bottom=max(chin + 10, neck.bounds[1] + 8))
    neck = smooth(neck | hull(*rings(top), np.array([(rig.middle - 25, 10), (rig.middle + 25, 10)])), 2)
    sheet.fill(neck, rig.skin, Region.SKIN, sheet.form(20, 1, 0.15))
    sheet.light(shifted(face, 2.5, 9) & neck, skin_shadow(rig.skin, 1.3 * rig.design.shadow), Region.SKIN)
    sheet.outline(neck, skin_ink(rig.skin), 0.8)
