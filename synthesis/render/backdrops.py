"""Plain backdrops for cartoons: a gradient, with a pale pattern on it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from synthesis.corrections import rgb_of
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.polygons import NOTHING, Shape, arc, ellipse, polygon, rectangle, transformed, union
from synthesis.imaging.spline import pixel_grid
from synthesis.imaging.view import View
from synthesis.render.coverage import patch_of
from synthesis.render.marks import polygons_of
from synthesis.render.rasterising import paint_patch

SIDE = 100  # of the square in which patterns are laid out
CENTRE = np.array([50, 46])
REACH = 72  # of a round gradient
GRADIENT_CELLS = 48


@cache
def disc() -> Shape:
    return polygon(arc(CENTRE, 44, 44, count=180))


@cache
def rays() -> Shape:
    return union(
        polygon(arc(CENTRE, 3, 3, start, start + 12, 2), arc(CENTRE, 90, 90, start + 12, start, 2))
        for start in range(3, 360, 24)
    )


@cache
def dots() -> Shape:
    places = [np.array([x + 6.25 * (row % 2), 6.25 * row]) for row in range(17) for x in np.arange(0, 101, 12.5)]
    return union(ellipse(place, np.interp(place[1], (0, SIDE), (0.8, 2.4))) for place in places)


@cache
def clouds() -> Shape:
    puffs = np.array([(-11, 0, 4.5), (-4, -3, 7), (5, -2, 5.5), (12, 0.5, 3.5)])
    return union(
        union(ellipse(np.array([x, y]) + size * puff[:2], size * puff[2]) for puff in puffs)
        & rectangle(bottom=y + 1.2 * size)
        for x, y, size in ((8, 26, 0.9), (91, 14, 0.7), (93, 62, 1.2), (4, 74, 1.3))
    )


@cache
def sparkles() -> Shape:
    angles = np.linspace(0, 2 * np.pi, 41)[:-1]
    star = (
        np.column_stack([np.cos(angles) ** 5, 1.3 * np.sin(angles) ** 5]) + 0.08 * arc(np.zeros(2), 1, 1, count=41)[:-1]
    )
    places = (
        (10, 14, 4),
        (20, 6, 1.8),
        (88, 11, 3),
        (94, 27, 1.8),
        (6, 45, 2),
        (91, 55, 4),
        (12, 70, 3),
        (84, 73, 1.6),
    )
    return union(polygon(star * size + (x, y)) for x, y, size in places)


@dataclass(frozen=True)
class Backdrop:
    near: str  # the colour behind the head or, when it is not `is_round`, at the foot
    far: str
    pattern: Callable[[], Shape] = lambda: NOTHING
    strength: float = 0.25  # of the pattern's white
    is_round: bool = True

    def colours(self, shares: Array) -> Array:
        """RGB at these shares of the way from near to far."""
        near, far = (np.array(rgb_of(colour), float) for colour in (self.near, self.far))
        return np.asarray(near + (far - near) * shares.clip(0, 1)[..., None] ** 1.4)

    def picture(self, canvas: View, result: View, turn: float) -> Image:
        """On a canvas from which the result will be cut, once it is turned clockwise by these degrees."""
        start, end = result.box.reshape(2, 2)
        side = (end - start).max()
        left, top = (start + end - side) / 2
        square = View(left, top, SIDE / side, SIDE, SIDE)
        upright = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), -turn, 1)
        cells = canvas.with_longest_side(GRADIENT_CELLS)
        x, y = cv2.split(cv2.transform(cv2.transform(pixel_grid(cells.shape), cells.to(square)), upright))
        share = np.hypot(x - CENTRE[0], y - CENTRE[1]) / REACH if self.is_round else 1 - y / SIDE
        picture: Image = cv2.resize(self.colours(share).round().astype(np.uint8), canvas.shape[::-1])
        if (pattern := self.pattern()).area:
            shown = transformed(
                pattern, lambda points: cv2.transform(points[None], cv2.invertAffineTransform(upright))[0]
            )
            paint_patch(picture, patch_of(polygons_of(shown), square, canvas), np.full(3, 255, np.uint8), self.strength)
        return picture
