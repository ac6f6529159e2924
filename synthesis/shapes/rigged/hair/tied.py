"""What shows of hair that is tied at the back: a ponytail, and wisps."""

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.polygons import Shape, curve, leaf
from synthesis.shapes.rigged.hair.locks import Lock, lock_through
from synthesis.shapes.rigged.rig import Rig

EAR_TOPS = {-1: 127, 1: 356}
WISP = np.array([(-6, -20), (-2, -4), (-3.5, 12), (-2, 27)])  # from the top of the right ear


def ponytail(rig: Rig, side: float, foot: float) -> Shape:
    """One full lock, that falls from the nape to the shoulder."""
    foot = np.clip(foot, rig.points[CHIN, 1] + 16, rig.points[CHIN, 1] + 26)
    bends = np.array([(14, 0.05), (30, 0.42), (33, 0.72), (44, 1.02)]) * (side, foot) + (rig.middle, 0)
    return leaf(curve(*bends, count=30), 14, 0.7)


def wisps(rig: Rig) -> list[Lock]:
    """In front of the ears."""
    return [
        lock_through(rig.points[ear] + WISP * (side, 1), 0.5 + 0.8 * rig.design.lock_tips, gleam=None)
        for side, ear in EAR_TOPS.items()
        if side * rig.turn < 0.25
    ]
