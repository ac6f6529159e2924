"""The inner and outer edges of a head of hair, between which its locks are laid out.

A place in the hair is given by two numbers. `around` is 0 at the top of the head, -1 and 1 at the tops of the ears, and
about 2 at the chin. `out` is 0 at the hairline and 1 on the silhouette.
"""

from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.compiling import compiled
from synthesis.imaging.polygons import Shape, polygon, rings

LEVEL = -5  # of the tops of the ears
QUARTER = 70  # the length of one unit of `around`
STEP = 0.05
AROUND = np.arange(-60, 61) * STEP
ASIDE = np.abs(AROUND)
SIDEBURN = 1.14  # how far around short hair ends
RADII = np.arange(12, 140, 1.5)
OVERSHOOT = 20  # the length of one unit of `out`, beyond either edge


@dataclass(frozen=True, eq=False)
class Outline:
    middle: float
    inner: Array  # this and the next are radii, at each of `AROUND`
    outer: Array
    start: float  # how far around the hair begins, on a bald head
    ends: dict[int, float]  # how far around it ends on each side

    def at(self, around: Array, out: Array | float, further: Array | float = 0) -> Points:
        inner, outer = (np.interp(around, AROUND, edge) for edge in (self.inner, self.outer))
        inside = np.clip(out, 0, 1)
        return on_rays(self.middle, around, inner + inside * (outer - inner) + OVERSHOOT * (out - inside) + further)

    def thickness(self, around: Array | float) -> Array:
        return np.asarray(np.interp(around, AROUND, self.outer - self.inner))

    def between(self, start: float, end: float, inner: float = 0, outer: float = 1) -> Shape:
        around = np.linspace(start, end, int(abs(end - start) / STEP) + 3)
        return polygon(self.at(around, outer), self.at(around, inner)[::-1])


def on_rays(middle: float, around: Array, radii: Array) -> Points:
    """Above the ears these fan out from the middle of the head, and below them they are level."""
    angle = np.clip(around, -1, 1) * np.pi / 2
    down = LEVEL + QUARTER * np.maximum(np.abs(around) - 1, 0)
    return np.stack([middle + radii * np.sin(angle), down - radii * np.cos(angle)], axis=-1)


def around_at(down: float) -> float:
    """Beside the face, at this height."""
    return 1 + (down - LEVEL) / QUARTER


def edges_of(shape: Shape, middle: float) -> tuple[Array, Array]:
    """The radii at which each ray enters a shape and leaves it. Both are 0 if it misses."""
    starts, ways = (
        on_rays(middle, AROUND, np.zeros(1)),
        on_rays(0, AROUND, np.ones(1)) - on_rays(0, AROUND, np.zeros(1)),
    )
    inside = np.zeros((len(AROUND), len(RADII)), bool)
    for ring in rings(shape):
        _flip_behind(inside, ring, starts, ways)
    hits = inside.any(axis=1)
    return hits * (RADII[inside.argmax(axis=1)] - 0.75), hits * (RADII[::-1][inside[:, ::-1].argmax(axis=1)] + 0.75)


@compiled
def _flip_behind(inside: Array, ring: Points, starts: Points, ways: Points) -> None:
    """Wherever a ray crosses the ring, all its nearer radii change sides."""
    for ray in range(len(starts)):
        across, down, last_aside, last_along = ways[ray, 0], ways[ray, 1], 0.0, 0.0
        for i in range(len(ring)):
            x, y = ring[i, 0] - starts[ray, 0], ring[i, 1] - starts[ray, 1]
            aside, along = x * down - y * across, x * across + y * down
            if i and (aside > 0) != (last_aside > 0):
                crossing = along + (last_along - along) * aside / (aside - last_aside)
                for radius in range(len(RADII)):
                    inside[ray, radius] ^= RADII[radius] < crossing
            last_aside, last_along = aside, along
