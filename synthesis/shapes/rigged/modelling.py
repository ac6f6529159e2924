"""Soft tones that give a rigged face its sitter's own bones: deep or shallow sockets, full or hollow cheeks."""

import numpy as np

from synthesis.imaging.areas import where_positive
from synthesis.imaging.fields import blur, ramp
from synthesis.imaging.polygons import Shape, shifted, traced_shape
from synthesis.render.marks import Region
from synthesis.shapes.colours import lighter, skin_shadow
from synthesis.shapes.readings import hollows_of
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet
from synthesis.sitter.hollows import places_on

CORNER, SIDE = np.array([-75, -50]), 150  # of the grid, whose cells are one unit wide
FINE, BROAD, SOFTNESS = 1.25, 3, 1.4
ON_CHEEKS = 0.7  # the share of the depth that is kept there
NOSE, CENTRE = 195, np.array([22, 36])  # the middle of the face, and its half width and height
# The depth at which each tone begins, and its opacity. A negative depth is a highlight.
TONES = ((0.08, 0.2), (0.55, 0.24), (1.15, 0.28), (-0.4, 0.4), (-0.9, 0.4))


def draw_modelling(sheet: Sheet, rig: Rig, inside: Shape) -> None:
    depths, bare = hollows_of(rig.head)
    x, y = np.clip(places_on(rig.points) - CORNER, 0, SIDE - 1).round().astype(int).T
    sums = [
        np.bincount(y * SIDE + x, each, SIDE**2).reshape(SIDE, SIDE).astype(np.float32)
        for each in (depths * bare, bare)
    ]
    # Likeness lies round the nose and eyes. On the cheeks, detail would be blotches.
    across, down = ((np.arange(SIDE)[:, None] + CORNER - rig.points[NOSE]) / CENTRE).astype(np.float32).T
    central = ramp(np.sqrt(across**2 + down[:, None] ** 2), 1.2, 0.8)
    depth, weight = (blur(each, FINE) * central + blur(each, BROAD) * (1 - 0.7 * central) for each in sums)
    depth *= (ON_CHEEKS + (1 - ON_CHEEKS) * central) / (weight + 0.012)
    # Above the brows, shade is that of the hair.
    depth *= ramp(np.arange(SIDE) + CORNER[1], -18, -9)[:, None]
    # The sides of a turned face cannot be compared.
    strength = rig.design.modelling * (1 - 0.8 * rig.doubt) * (1 - 0.3 * rig.oldness) * (1 - 0.25 * rig.delicacy)
    for level, opacity in TONES:
        way = 1 if level >= 0 else -1
        area = traced_shape(where_positive(way * (depth - level), 25))
        colour = skin_shadow(rig.skin, 2) if way > 0 else lighter(rig.skin, 0.6)
        shape = shifted(area, *CORNER) & inside
        sheet.fill(
            shape,
            colour,
            Region.SKIN,
            shade=-0.4 * way,
            opacity=strength * opacity,
            softness=SOFTNESS,
        )
