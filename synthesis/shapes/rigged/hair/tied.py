"""What shows of hair that is tied at the back."""

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.polygons import Shape, curve, leaf
from synthesis.shapes.rigged.rig import Rig


def ponytail(rig: Rig, side: float, foot: float) -> Shape:
    """One full lock, that falls from the nape to the shoulder."""
    foot = np.clip(foot, rig.points[CHIN, 1] + 16, rig.points[CHIN, 1] + 26)
    bends = np.array([(14, 0.05), (30, 0.42), (33, 0.72), (44, 1.02)]) * (side, foot) + (rig.middle, 0)
    return leaf(curve(*bends, count=30), 14, 0.7)
