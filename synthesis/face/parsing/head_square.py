"""The upright square in which the parser's network sees a head.

Its scale falls away from the middle, so that eyes get detail while hair and shoulders still fit in few pixels.
"""

from functools import cached_property

import cv2
import numpy as np

from synthesis.face.landmarks import EYES, LOWER_LIP_BOTTOM, OVAL, UPPER_LIP_TOP, Face
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.fields import blur, polygon_mask, typical

SIDE = 208
REACH = 1.8  # from the middle to an edge, in face sizes
BULGE = 1.8  # the scale in the middle is cosh(BULGE) times that at an edge
MOST_GAIN = 6


class HeadSquare:
    """Carries points and pictures between a picture with a face in it and the square."""

    def __init__(self, face: Face, side: int = SIDE) -> None:
        self.side = side
        self._centre = face.centre.astype(np.float32)
        cos, sin = np.cos(np.radians(face.roll)), np.sin(np.radians(face.roll))
        self._axes = (np.array([[cos, sin], [-sin, cos]]) * face.size * REACH / np.sinh(BULGE)).astype(np.float32)

    def place(self, points: Points) -> Points:
        """Where points of the picture lie in the square."""
        return self._bent((points - self._centre) @ np.linalg.inv(self._axes))

    def take(self, picture: Array) -> Array:
        """The picture in the square, with zero where the picture ends."""
        fine = cv2.remap(picture, self._sources[0], self._sources[1], cv2.INTER_LINEAR)
        return cv2.resize(fine, (self.side, self.side), interpolation=cv2.INTER_AREA)

    def take_image(self, image: Image) -> tuple[Image, Mask]:
        """With the part of the square that it fills."""
        square = self.take(cv2.cvtColor(image, cv2.COLOR_RGB2RGBA))  # Four channels are quicker than three.
        return cv2.cvtColor(square, cv2.COLOR_RGBA2RGB), square[..., 3] / np.float32(255)

    @cached_property
    def _sources(self) -> list[Field]:
        """The picture's x and y for a square twice as fine, to be averaged, since interpolation alone would alias."""
        steps = np.sinh(BULGE * ((np.arange(2 * self.side, dtype=np.float32) + 0.5) / self.side - 1))
        across, down = self._axes
        return [self._centre[axis] + steps * across[axis] + steps[:, None] * down[axis] for axis in (0, 1)]

    def restore(self, field: Field, shape: tuple[int, ...], step: int = 1) -> Field:
        """A field of the square, laid over a picture of this shape that has been reduced `step` times."""
        rows, columns = (
            np.arange(0, length, step, dtype=np.float32) + (step - 1) / 2 - centre
            for length, centre in zip(shape[:2], self._centre[::-1], strict=True)
        )
        x, y = (self._bent(columns * across + rows[:, None] * down) for across, down in np.linalg.inv(self._axes).T)
        return cv2.remap(field, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def _bent(self, upright: Array) -> Array:
        arcsinh = np.log(upright + np.sqrt(np.square(upright) + 1))  # NumPy's own is several times as slow.
        return np.asarray(arcsinh * (self.side / 2 / BULGE) + (self.side - 1) / 2, np.float32)


def network_input(square: Image, real: Mask, points: Points) -> Field:
    """Six channels: the exposed picture, which pixels are real, the face's oval, and its eyes and lips."""
    oval = polygon_mask(square.shape, points[OVAL])
    eyes = [points[eye.outline] for eye in EYES]
    features = polygon_mask(square.shape, *eyes, points[UPPER_LIP_TOP + LOWER_LIP_BOTTOM[::-1]])
    brightest = float(typical(square, oval * real > 0.5, 95).max())
    exposed = np.minimum(square * np.float32(np.clip(200 / (brightest + 1), 1, MOST_GAIN) / 255), 1)
    return cv2.merge([exposed, real.astype(np.float32), blur(oval, 1.5), blur(features, 1.5)])
