"""Lengths on a face, which a movement makes longer or shorter. Each is taken on the left or in the middle."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synthesis.face import landmarks as at
from synthesis.face.key_points import KEY_POINTS, LEFT_WING, RIGHT_WING, rows
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array

ACROSS, DOWN = 0, 1


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    axis: int

    @cached_property
    def weights(self) -> Array:
        weights = np.zeros((len(KEY_POINTS), 2))
        weights[rows(self.start, self.end), self.axis] = -1, 1
        return shape_model().symmetrical(weights)

    @property
    def length(self) -> float:
        """On the mean face."""
        return self.change(shape_model().key_points)

    def change(self, movement: Array) -> float:
        return float(np.sum(self.weights * movement))


def _width(oval_points_from_chin: int) -> Span:
    middle = at.JAW.index(at.CHIN)
    return Span(at.OVAL[middle + oval_points_from_chin], at.OVAL[middle - oval_points_from_chin], ACROSS)


_OUTER, _, _TOP, _, _INNER = at.LEFT_EYE.upper_lid[::2]
_BROW, _UPPER_LIP, _LOWER_LIP = at.LEFT_EYE.brow_top[2], at.UPPER_LIP_TOP[5], at.LOWER_LIP_BOTTOM[5]

CHIN_WIDTH, JAW_WIDTH, CHEEK_WIDTH, FOREHEAD_WIDTH = map(_width, (3, 6, 9, 14))
FOREHEAD_HEIGHT = Span(at.FOREHEAD, at.NOSE_ROOT, DOWN)
BROW_HEIGHT = Span(_BROW, _TOP, DOWN)
EYE_WIDTH = Span(_OUTER, _INNER, ACROSS)
EYE_HEIGHT = Span(_TOP, at.LEFT_EYE.lower_lid[4], DOWN)
EYE_SLANT = Span(_OUTER, _INNER, DOWN)
EYE_GAP = Span(_INNER, at.RIGHT_EYE.upper_lid[-1], ACROSS)
EYE_DISTANCE = Span(_TOP, at.RIGHT_EYE.upper_lid[4], ACROSS)
NOSE_LENGTH = Span(at.NOSE_ROOT, at.NOSE_TIP, DOWN)
NOSE_WIDTH = Span(LEFT_WING, RIGHT_WING, ACROSS)
MOUTH_WIDTH = Span(at.UPPER_LIP_TOP[0], at.UPPER_LIP_TOP[-1], ACROSS)
MOUTH_HEIGHT = Span(_UPPER_LIP, _LOWER_LIP, DOWN)
CHIN_LENGTH = Span(_LOWER_LIP, at.CHIN, DOWN)
