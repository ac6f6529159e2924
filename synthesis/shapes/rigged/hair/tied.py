"""What shows of hair that is tied at the back."""

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.polygons import Shape, curve, hull, leaf, rectangle, rings, union
from synthesis.shapes.rigged.rig import Rig


def hanging_behind(rig: Rig, parts: list[Shape]) -> Shape:
    """From the parts of the sitter's own that hang below the ears. On both sides of the neck, they are one curtain."""
    feet = {float(np.sign(part.centroid.x - rig.middle)): part.bounds[3] for part in parts}
    tails = union(ponytail(rig, side, foot) for side, foot in feet.items())
    return tails | hull(*rings(tails & rectangle(bottom=rig.points[CHIN, 1] + 8))) if len(feet) > 1 else tails


def ponytail(rig: Rig, side: float, foot: float) -> Shape:
    """One full lock, that falls from the nape to the shoulder."""
    foot = np.clip(foot, rig.points[CHIN, 1] + 16, rig.points[CHIN, 1] + 26)
    bends = np.array([(14, 0.05), (30, 0.42), (33, 0.72), (44, 1.02)]) * (side, foot) + (rig.middle, 0)
    return leaf(curve(*bends, count=30), 14, 0.7)
