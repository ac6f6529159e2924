"""Soft tones that give a rigged face its sitter's own bones: deep or shallow sockets, full or hollow cheeks."""

import numpy as np

from synthesis.imaging.areas import where_positive
from synthesis.imaging.arrays import Field
from synthesis.imaging.fields import blur, ramp
from synthesis.imaging.polygons import Shape, outlines_of
from synthesis.imaging.view import View
from synthesis.render.coverage import coverage_of
from synthesis.render.marks import polygons_of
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
    room = _distance_within(inside)
    for level, opacity in TONES:
        way = 1 if level >= 0 else -1
        outlines = outlines_of(np.minimum(where_positive(way * (depth - level), 25), room))
        colour = skin_shadow(rig.skin, 2) if way > 0 else lighter(rig.skin, 0.6)
        sheet.tint([outline + CORNER for outline in outlines], colour, -0.4 * way, strength * opacity, SOFTNESS)


def _distance_within(shape: Shape) -> Field:
    """On the grid, and exact only at the edge."""
    coverage = coverage_of(polygons_of(shape), View(0, 0, 1, 1, 1), View(CORNER[0], CORNER[1], 1, SIDE, SIDE))
    return where_positive(blur(coverage.astype(np.float32), 0.8) - 127.5)
