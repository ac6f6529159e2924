"""What shows of hair that is tied at the back: a ponytail, or a knot at the nape."""

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.polygons import Shape, curve, ellipse, leaf
from synthesis.shapes.rigged.hair.locks import Lock, lock_through
from synthesis.shapes.rigged.rig import Rig

EAR_TOPS = {-1: 127, 1: 356}
WISP = np.array([(-6, -20), (-2, -4), (-3.5, 12), (-2, 27)])  # from the top of the right ear


def ponytail(rig: Rig, tail: Shape) -> Shape:
    """One full lock, that swings out from behind the ear."""
    left, _, right, foot = tail.bounds
    side = np.sign(left + right - 2 * rig.middle)
    foot = np.clip(foot, rig.points[CHIN, 1], rig.points[CHIN, 1] + 18)
    bends = np.array([(24, -0.15), (43, 0.3), (39, 0.7), (47, 1.02)]) * (side, foot) + (rig.middle, 0)
    return leaf(curve(*bends, count=30), np.clip(0.55 * (right - left), 11, 14), 0.7)


def knot(rig: Rig, way: int) -> Shape:
    side = -np.sign(rig.turn) if abs(rig.turn) > 0.1 else way
    return ellipse(np.array([rig.middle + side * 33, 0.66 * rig.points[CHIN, 1]]), 17, 18)


def wisps(rig: Rig) -> list[Lock]:
    """In front of the ears."""
    return [
        lock_through(rig.points[ear] + WISP * (side, 1), 0.5 + 0.8 * rig.design.lock_tips, gleam=None)
        for side, ear in EAR_TOPS.items()
        if side * rig.turn < 0.25
    ]
