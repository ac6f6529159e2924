"""Ears, and what hangs from them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import Shape, curve, ellipse, loop, polygon, ribbon
from synthesis.render.marks import Region
from synthesis.shapes.colours import WHITE, ink, skin_ink, skin_shadow
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

ROOTS = {-1: [127, 132], 1: [356, 361]}
# In shares of an ear's reach and half height, from the middle of its root.
OUTLINE = np.array(
    [(-0.6, -0.45), (0.1, -0.88), (0.65, -0.95), (1, -0.45), (0.85, 0.2), (0.5, 0.7), (0.05, 1), (-0.6, 0.7)]
)
BOWL = np.array([(-0.1, -0.3), (0.45, -0.6), (0.66, -0.2), (0.3, 0.42), (-0.1, 0.4)])
RIM, KNOB = (
    np.array([(0.08, -0.4), (0.45, -0.64), (0.7, -0.35), (0.6, 0.1)]),
    np.array([(0.1, -0.2), (0.33, 0.02), (0.15, 0.35)]),
)
REACH, USUAL_REACH = ((6.5, 12, 25), (8, 11, 19)), 9  # the first by the sitter's own
GOLD, LIKE_SKIN = np.array([80, 4, 52]), 20
STUD = 3  # the largest, as a radius


@dataclass(frozen=True, eq=False)
class RiggedEar:
    side: int
    root: Array
    size: Array

    def at(self, shares: Points) -> Points:
        return np.asarray(self.root + self.size * shares)

    @cached_property
    def shape(self) -> Shape:
        return polygon(loop(self.at(OUTLINE), 40))


def rig_ears(rig: Rig) -> list[RiggedEar]:
    """A matching pair."""
    own = max((ear.reach / rig.unit for ear in rig.features.ears), default=USUAL_REACH)
    # A turned head shows the whole breadth of its near ear.
    reach = np.interp(own + rig.doubt * (USUAL_REACH - own), *REACH)
    height = np.interp(rig.age, (10, 70), (11, 12.5)) * max(reach / 13, 1) ** 0.7
    return [
        RiggedEar(side, rig.points[root].mean(axis=0) - (0, 2), np.array([reach * (side - rig.turn), height]))
        for side, root in ROOTS.items()
    ]


def draw_ear(sheet: Sheet, rig: Rig, ear: RiggedEar) -> None:
    bowl = polygon(loop(ear.at(BOWL), 24))
    sheet.fill(ear.shape, rig.skin + (-1, 2, 0), Region.SKIN, sheet.form(5, 1.5, bumps=[sheet.bump(bowl, -2.6, 1.1)]))
    sheet.fill(bowl, skin_shadow(rig.skin, 0.9), Region.SKIN, shade=-0.6, opacity=0.8)
    sheet.outline(ear.shape, skin_ink(rig.skin))
    sheet.ink(
        [sheet.line(curve(*ear.at(fold), count=12), 0.75) for fold in (RIM, KNOB)], skin_ink(rig.skin), opacity=0.8
    )


def draw_earrings(sheet: Sheet, rig: Rig, ears: list[RiggedEar]) -> None:
    earrings, sides = rig.features.earrings, [ear.side for ear in ears]
    if len(earrings) == 2 or any(earring.radius / rig.unit > STUD for earring in earrings):
        # A pair match. One large one is either half of a pair or a chink of background.
        is_pair = len(earrings) == 2 or rig.appearance.lipstick > 0.25
        earrings = [replace(min(earrings, key=lambda each: each.radius), side=side) for side in (-1, 1) if is_pair]
    for earring in earrings:
        if earring.side not in sides:
            continue
        lobe = rig.points[ROOTS[earring.side]].mean(axis=0) + (earring.side * 2.2, 7.5)
        radius = earring.radius / rig.unit
        shape = ellipse(lobe, np.clip(radius, 1.5, 2.3))
        if radius > STUD:
            drop = lobe + (0, min(radius, 7) + 4)
            shape = ellipse(lobe, 1.3) | ribbon(np.linspace(lobe, drop, 3), 0.4) | ellipse(drop, 2.3, min(radius, 4.5))
        colour = earring.colour * (1, 1.2, 1.2) + (max(75 - earring.colour[0], 0) / 2, 0, 0)
        # So small a thing takes on the colour of the skin round it.
        colour = GOLD if np.linalg.norm(colour - rig.skin) < LIKE_SKIN else colour
        sheet.fill(shape, colour, Region.THINGS, sheet.form(2, 0.8, 1))
        sheet.outline(shape, ink(colour), 0.5)
        sheet.light(ellipse(lobe - 0.4, 0.5), WHITE, Region.THINGS, 1)
