"""The part of the photo that a result shows, once it has been moved, zoomed and turned by hand."""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Image, Points
from synthesis.imaging.view import View, around
from synthesis.options import Options


@dataclass(frozen=True)
class Viewport:
    level: View  # what would show without the turn
    turn: float = 0  # degrees by which the picture is turned clockwise
    automatic: "Viewport | None" = None  # what it was before it was changed by hand

    def by_hand(self, options: Options) -> "Viewport":
        if not options.is_framed_by_hand:
            return self
        level, turn = self.level, self.turn + options.turn
        start, end = level.box.reshape(2, 2)
        size = (end - start) / options.zoom
        centre = (start + end) / 2 - rotation(-turn) @ (size * (options.move_x, options.move_y))
        left, top = centre - size / 2
        return Viewport(View(left, top, level.scale * options.zoom, level.width, level.height), turn, self)

    @property
    def frame(self) -> View:
        """What has to be drawn: the level box round all that shows."""
        if not self.turn:
            return self.level
        start, end = self.level.box.reshape(2, 2)
        reach = 1.005 * np.abs(rotation(self.turn)) @ (end - start) / 2
        return View.of_box(np.concatenate([(start + end) / 2 - reach, (start + end) / 2 + reach]), self.level.scale)

    @property
    def drafted_box(self) -> Array:
        """The whole face is drafted even when only a part of it shows."""
        return around([(self.automatic or self).frame.box, self.frame.box])

    def canvas(self, size: int) -> View:
        """The frame, on pixels as fine as those of a result of this size."""
        return self.frame.with_longest_side(round(size * max(self.frame.shape) / max(self.level.shape)))

    def cut(self, picture: Image, canvas: View, size: int) -> Image:
        """The result, from a picture of the canvas."""
        result = self.level.with_longest_side(size)
        if self.turn:
            fine = View.of_box(self.level.box, canvas.scale)
            flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
            picture = cv2.warpAffine(
                picture, self.to(canvas, fine), fine.shape[::-1], None, flags, cv2.BORDER_REPLICATE
            )
        return cv2.resize(picture, result.shape[::-1], interpolation=cv2.INTER_AREA)

    def shares(self, points: Points) -> Points:
        """Where points of the photo lie in the result, as shares of its width and height."""
        start, end = self.level.box.reshape(2, 2)
        return np.asarray((points + 0.5 - (start + end) / 2) @ rotation(self.turn).T / (end - start) + 0.5)

    def to(self, canvas: View, result: View) -> Array:
        """The 2×3 transform from a result's pixels to the canvas's."""
        turning = cv2.getRotationMatrix2D(((result.width - 1) / 2, (result.height - 1) / 2), self.turn, 1)
        return np.asarray(result.to(canvas) @ np.vstack([turning, (0, 0, 1)]))


def rotation(degrees: float) -> Array:
    """Clockwise on a screen."""
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cosine, -sine], [sine, cosine]])
