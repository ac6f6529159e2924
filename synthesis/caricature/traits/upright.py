"""A head's own space: upright, in face sizes, from the point level with the eyes in the middle of the skull."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synthesis.face.landmarks import EYES, LEFT_SIDE, RIGHT_SIDE, Face
from synthesis.imaging.arrays import Array, Points


@dataclass(frozen=True, eq=False)
class Upright:
    face: Face

    @cached_property
    def axes(self) -> Array:
        """A face's length to its right and down it, in pixels."""
        roll = np.radians(self.face.roll)
        return np.array([[np.cos(roll), np.sin(roll)], [-np.sin(roll), np.cos(roll)]], np.float32) * self.face.size

    @cached_property
    def origin(self) -> Array:
        eyes = self.face.points[[eye.upper_lid[0] for eye in EYES]].mean(axis=0)
        sides = self.face.points[[LEFT_SIDE, RIGHT_SIDE]].mean(axis=0)
        return np.asarray(eyes + (sides - eyes) @ self.axes[0] * self.axes[0] / self.face.size**2)

    @cached_property
    def points(self) -> Points:
        return self.of(self.face.points)

    def of(self, pixels: Points) -> Points:
        return np.asarray((pixels - self.origin) @ self.axes.T / self.face.size**2)

    def to_pixels(self, points: Points) -> Points:
        return np.asarray(points @ self.axes + self.origin)
