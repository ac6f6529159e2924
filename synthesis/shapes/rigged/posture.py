"""Setting a bust in its picture: nearly upright, and filling a portrait that was framed for the sitter's real head."""

from dataclasses import dataclass, field

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import Shape, rectangle, rings
from synthesis.scene.viewport import rotation
from synthesis.shapes.constructed.placing import Below, Placing
from synthesis.shapes.rigged.rig import Rig

MOST_TILT = 6  # in degrees. On a cartoon's stiff neck, more looks broken.
CENTRE = np.array([0, 10])  # what the head is turned about
TOP, CHIN_LEVEL, WIDEST = 0.065, 0.77, 0.96  # in shares of a portrait
SIZES = (0.8, 1.3)


@dataclass(frozen=True, eq=False)
class Posture:
    tilt: float  # the head's in the picture
    turn: float = 0  # from the sitter's own
    size: float = 1
    offset: Array = field(default_factory=lambda: np.zeros(2))

    def moved(self, points: Points) -> Points:
        return np.asarray(self.size * (points - CENTRE) @ rotation(self.turn).T + CENTRE + self.offset)


def posture_of(rig: Rig, placing: Placing, head: Shape) -> Posture:
    """`head` includes the hair and hat. Whatever the user has moved or turned by hand stays so."""
    if placing.below is not Below.SHOULDERS:
        return Posture(placing.tilt)
    own = placing.tilt - placing.turned_by_hand
    tilt = MOST_TILT * float(np.tanh(own / MOST_TILT))
    upright = Posture(tilt, tilt - own)
    if placing.portrait is None:
        return upright
    # From here on, the axes are the picture's.
    axes = rotation(-own)
    (left, top), (right, bottom) = rig.upright(placing.portrait) @ axes
    outline = upright.moved(np.concatenate(rings(head & rectangle(bottom=40)))) @ axes
    (low, crown), high = outline.min(axis=0), outline[:, 0].max()
    chin, side = (upright.moved(rig.points[CHIN]) @ axes)[1], bottom - top
    size = float(np.clip(side * min((CHIN_LEVEL - TOP) / (chin - crown), WIDEST / (high - low)), *SIZES))
    middle = np.array([(low + high) / 2, (crown + chin) / 2]) - CENTRE @ axes
    wanted = np.array([(left + right) / 2, top + side * (TOP + CHIN_LEVEL) / 2]) - CENTRE @ axes
    return Posture(tilt, tilt - own, size, (wanted - size * middle) @ axes.T)
