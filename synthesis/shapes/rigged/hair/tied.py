"""What shows of hair that is tied or drawn back."""

import numpy as np

from synthesis.face.landmarks import CHIN, LEFT_SIDE, RIGHT_SIDE
from synthesis.imaging.curves import mirrored
from synthesis.imaging.polygons import Shape, curve, leaf, polygon, union
from synthesis.shapes.rigged.rig import Rig


def hanging_behind(rig: Rig, parts: list[Shape]) -> Shape:
    """From the parts of the sitter's own that hang below the ears."""
    feet = {float(np.sign(part.centroid.x - rig.middle)): part.bounds[3] for part in parts}
    return curtain(rig) if len(feet) > 1 else union(ponytail(rig, side, foot) for side, foot in feet.items())


def curtain(rig: Rig) -> Shape:
    """From behind both ears to behind the shoulders."""
    half, foot = np.ptp(rig.points[[LEFT_SIDE, RIGHT_SIDE], 0]) / 2, rig.points[CHIN, 1] + 30
    side = curve((half - 4, -10), (half + 1, 0.3 * foot), (half, 0.62 * foot), (half + 6, foot))
    return polygon(mirrored(side) + (rig.middle, 0))


def ponytail(rig: Rig, side: float, foot: float) -> Shape:
    """One full lock, that falls from the nape to the shoulder."""
    foot = np.clip(foot, rig.points[CHIN, 1] + 16, rig.points[CHIN, 1] + 26)
    bends = np.array([(14, 0.05), (30, 0.42), (33, 0.72), (44, 1.02)]) * (side, foot) + (rig.middle, 0)
    return leaf(curve(*bends, count=30), 14, 0.7)
