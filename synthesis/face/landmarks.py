"""A found face, and names for the points of MediaPipe's 478-point mesh.

Left and right are as seen in an upright picture, not the sitter's own.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from synthesis.imaging.arrays import Array, Points


class EyePoints(NamedTuple):
    """Lids and brow edges run from the outer corner to the inner."""

    upper_lid: list[int]
    lower_lid: list[int]
    iris_centre: int
    iris_rim: list[int]
    brow_top: list[int]
    brow_bottom: list[int]

    @property
    def outline(self) -> list[int]:
        return self.upper_lid + self.lower_lid[::-1]

    @property
    def brow_outline(self) -> list[int]:
        return self.brow_top + self.brow_bottom[::-1]


LEFT_EYE = EyePoints(
    upper_lid=[33, 246, 161, 160, 159, 158, 157, 173, 133],
    lower_lid=[33, 7, 163, 144, 145, 153, 154, 155, 133],
    iris_centre=468,
    iris_rim=[469, 470, 471, 472],
    brow_top=[70, 63, 105, 66, 107],
    brow_bottom=[46, 53, 52, 65, 55],
)
RIGHT_EYE = EyePoints(
    upper_lid=[263, 466, 388, 387, 386, 385, 384, 398, 362],
    lower_lid=[263, 249, 390, 373, 374, 380, 381, 382, 362],
    iris_centre=473,
    iris_rim=[474, 475, 476, 477],
    brow_top=[300, 293, 334, 296, 336],
    brow_bottom=[276, 283, 282, 295, 285],
)
EYES = (LEFT_EYE, RIGHT_EYE)

FOREHEAD, CHIN, NOSE_TIP, NOSE_ROOT, NOSE_BASE = 10, 152, 1, 168, 2
LEFT_SIDE, RIGHT_SIDE = 234, 454
# From the right ear round the chin to the left ear, and on over the forehead.
JAW = [454, 323, 361, 288, 397, 365, 379, 378, 400, 377, 152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234]
OVAL = [*JAW, 127, 162, 21, 54, 103, 67, 109, 10, 338, 297, 332, 284, 251, 389, 356]
CHEEKS = [50, 101, 205, 280, 330, 425]

# Lip edges run from left to right.
UPPER_LIP_TOP = [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291]
UPPER_LIP_BOTTOM = [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308]
LOWER_LIP_TOP = [78, 95, 88, 178, 87, 14, 317, 402, 318, 324, 308]
LOWER_LIP_BOTTOM = [61, 146, 91, 181, 84, 17, 314, 405, 321, 375, 291]


@dataclass(frozen=True, eq=False)
class Face:
    """A face in the pixels of some picture."""

    points: Points  # (478, 2)
    depth: Array  # (478,) in the same pixels; smaller is nearer the camera

    @cached_property
    def size(self) -> float:
        """The distance from the top of the forehead to the chin, whichever way the head is turned."""
        return float(np.linalg.norm(self._span(FOREHEAD, CHIN)))

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.points[OVAL].mean(axis=0))

    @cached_property
    def roll(self) -> float:
        """Degrees clockwise from upright, -180 to 180."""
        across = self._span(LEFT_SIDE, RIGHT_SIDE)
        down = self._span(FOREHEAD, CHIN)
        return float(np.degrees(np.arctan2(across[1] - down[0], across[0] + down[1])))

    @cached_property
    def yaw(self) -> float:
        """Degrees from facing the camera; positive when the nose points to the right."""
        across = self._span(LEFT_SIDE, RIGHT_SIDE)
        return float(np.degrees(np.arctan2(across[2], np.hypot(across[0], across[1]))))

    def moved(self, matrix: Array) -> "Face":
        """The same face after a 2×3 similarity transform."""
        points = (self.points @ matrix[:, :2].T + matrix[:, 2]).astype(np.float32)
        return replace(self, points=points, depth=self.depth * float(np.hypot(*matrix[0, :2])))

    def _span(self, start: int, end: int) -> Array:
        return np.append(self.points[end] - self.points[start], self.depth[end] - self.depth[start])
