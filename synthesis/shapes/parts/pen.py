"""Drawing in an artist's pen what they never drew."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import Shape, ellipse, ribbon, swollen
from synthesis.shapes.colours import WHITE
from synthesis.shapes.parts.kit import Kit, Mark, Role

INK = np.array([10.0, 2, 1])
HALF_WIDTHS = (1.15, 1.9)  # of a line that has to carry an expression
DARK, PALE = 40, 80  # in L*


class Pen(NamedTuple):
    half_width: float
    outline: float  # half the width of one round a feature; 0 for an artist whose own are hair-fine
    ink: Array
    inside: Array  # of a mouth

    @staticmethod
    @lru_cache(maxsize=4)
    def of(kit: Kit) -> "Pen":
        half_width = float(np.clip(0.85 * kit.pen, *HALF_WIDTHS))
        ink = _main_dark(kit, "eyes", INK)
        return Pen(half_width, half_width * (kit.pen > 0.5), ink, _main_dark(kit, "mouth", ink))

    def line(self, points: Points, weight: float = 1, is_even: bool = False) -> Mark:
        """A fine pen tapers, and a broad one is blunt."""
        ends = 1 if is_even else np.interp(self.half_width, HALF_WIDTHS, (0.4, 0.85)) * 0.9
        swell = np.sin(np.linspace(0, np.pi, len(points))).clip(0) ** 0.7
        half = self.half_width * weight
        return Mark(swollen(ribbon(points, half * (1 - ends) * swell + 0.01), half * ends), Role.OWN, self.ink)

    def edged(self, shape: Shape, colour: Array, weight: float = 1) -> list[Mark]:
        if not (half := self.outline * weight):
            return [Mark(shape, Role.OWN, colour)]
        marks = [
            Mark(swollen(shape, 1.6 * half), Role.OWN, self.ink),
            Mark(swollen(shape, -0.4 * half), Role.OWN, colour),
        ]
        return [mark for mark in marks if mark.shape.area]

    def glint(self, shape: Shape) -> Mark:
        corner, size = np.array(shape.bounds[:2]), np.ptp(np.reshape(shape.bounds, (2, 2)), axis=0)
        return Mark(ellipse(corner + (0.27, 0.28) * size, 0.075 * size[0]), Role.OWN, WHITE)


def _main_dark(kit: Kit, kind: str, otherwise: Array) -> Array:
    """The dark colour of which there is most in one mark, in these parts."""
    marks = [mark for part in kit.parts if part.kind == kind for piece in part.pieces for mark in piece.marks]
    dark = [mark for mark in marks if mark.role is Role.OWN and mark.colour[0] < DARK]
    return (
        max(dark, key=lambda mark: mark.shape.length if kind == "eyes" else mark.shape.area).colour
        if dark
        else otherwise
    )
