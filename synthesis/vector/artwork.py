"""What a vector file is written from. Its units are the pixels of a picture whose longest side is `SIDE`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import Shape, rectangle, transformed, union
from synthesis.vector.curves import TOLERANCE, Loop, fitted
from synthesis.vector.outlines import blurred_above, only_areas

SIDE = 1024
Colour = tuple[int, ...]  # RGB
WHITE = (255, 255, 255)
FEWEST_STEPS, MOST_STEPS, STEP = 5, 16, 0.025  # of a soft edge that is made of flat tints, and the opacity of one
CRISP = 0.6  # An edge that is no softer needs no steps.


@dataclass(frozen=True, eq=False)
class Gradient:
    start: Array  # or the centre, if it `is_round`
    end: Array  # or a point on the rim
    colours: Sequence[Colour]  # evenly spaced
    is_round: bool = False


@dataclass(frozen=True, eq=False)
class Patch:
    """An area in one paint. Later ones cover earlier ones."""

    shape: Shape
    paint: Colour | Gradient
    part: str  # what it shows, which names its group
    opacity: float = 1
    softness: float = 0  # the σ of its edge's blur

    def tolerance(self, least: float = TOLERANCE) -> float:
        """A blur hides a rougher fit."""
        return max(least, self.softness / 20)

    def loops(self, tolerance: float = TOLERANCE) -> list[Loop]:
        return fitted(self.shape, self.tolerance(tolerance))

    def in_steps(self) -> list["Patch"]:
        """For a format that has no blur: faint tints, one inside another, that add up to the soft edge."""
        if self.softness <= CRISP:
            return [replace(self, softness=0)]
        count = int(np.clip(self.opacity / STEP, FEWEST_STEPS, MOST_STEPS))
        shapes = blurred_above(self.shape, self.softness, list((np.arange(count) + 0.5) / count))
        return [
            replace(self, shape=shape, opacity=opacity, softness=0)
            for shape, opacity in zip(shapes, stacked_opacities(self.opacity, count), strict=True)
            if shape.area
        ]

    def within(self, shape: Shape) -> "Patch":
        return replace(self, shape=only_areas(self.shape & shape))

    def placed(self, corner: Array, zoom: float) -> "Patch":
        paint = self.paint
        if isinstance(paint, Gradient):
            paint = replace(paint, start=(paint.start - corner) * zoom, end=(paint.end - corner) * zoom)
        shape = transformed(self.shape, lambda points: (points - corner) * zoom)
        return replace(self, shape=shape, paint=paint, softness=self.softness * zoom)


@dataclass(frozen=True, eq=False)
class Artwork:
    width: float
    height: float
    patches: Sequence[Patch]
    is_round: bool = False  # Only the largest circle in it shows.

    @property
    def figure(self) -> Shape:
        """All that is drawn and shows."""
        drawn = union(patch.shape for patch in self.patches if not patch.softness)
        return drawn & rectangle(0, 0, self.width, self.height)

    def square(self, corner: Array, side: float) -> "Artwork":
        """The part in this square, which may reach past the edges."""
        frame = rectangle(0, 0, self.width, self.height)
        shown = (patch.within(frame).placed(corner, SIDE / side) for patch in self.patches)
        window = rectangle(0, 0, SIDE, SIDE)
        return Artwork(SIDE, SIDE, [patch for each in shown if (patch := each.within(window)).shape.area])

    def on(self, colour: Colour) -> "Artwork":
        ground = Patch(rectangle(0, 0, self.width, self.height), colour, "background")
        return replace(self, patches=[ground, *self.patches])

    def edged(self, sigma: float, level: float) -> "Artwork":
        """With a white edge, which ends where a blur of the figure falls to this level."""
        edge = blurred_above(self.figure, sigma, [level])[0] if self.patches else shapely.Polygon()
        return replace(self, patches=[Patch(edge, WHITE, "edge"), *self.patches])


def stacked_opacities(whole: float, count: int) -> list[float]:
    """Those of tints that lie on each other, so that each adds an equal share of the whole opacity."""
    return [whole / (count - whole * step) for step in range(count)]


def colour_of(rgb: Array) -> Colour:
    return tuple(int(level) for level in np.clip(np.round(rgb), 0, 255))
