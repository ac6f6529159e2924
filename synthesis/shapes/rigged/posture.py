"""Setting a bust in its picture: nearly upright, and with room above the head."""

from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import Shape, rings
from synthesis.scene.viewport import rotation
from synthesis.shapes.constructed.placing import Below, Placing

MOST_TILT = 7  # in degrees. A stiff neck makes more look broken.
MARGIN, MOST_DROP = 6, 24
CENTRE = np.array([0, 10])  # what the head is turned about


@dataclass(frozen=True, eq=False)
class Posture:
    tilt: float  # the head's in the picture
    axes: Array
    offset: Array

    def moved(self, points: Points) -> Points:
        return np.asarray(points @ self.axes + self.offset)


def posture_of(placing: Placing, head: Shape, corners: Points) -> Posture:
    """`head` includes the hair and hat. It and the picture's `corners` are in the head's space."""
    if placing.below is not Below.SHOULDERS:
        return Posture(placing.tilt, np.eye(2), np.zeros(2))
    tilt = MOST_TILT * float(np.tanh(placing.tilt / MOST_TILT))
    axes, down = rotation(tilt - placing.tilt).T, rotation(-placing.tilt)[:, 1]
    offset = CENTRE - CENTRE @ axes
    top = ((np.concatenate(rings(head)) @ axes + offset) @ down).min()
    return Posture(tilt, axes, offset + down * np.clip((corners @ down).min() + MARGIN - top, 0, MOST_DROP))
