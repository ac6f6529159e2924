"""A lock of hair: a strip with two edges, that runs from its root to a point."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.compiling import compiled
from synthesis.imaging.curves import normals, through
from synthesis.imaging.polygons import Shape, polygon

COUNT = 22
ALONG = np.linspace(0, 1, COUNT)
LEAF = np.interp(ALONG, (0, 0.08, 0.22, 0.45, 0.65, 0.84, 1), (0.1, 0.5, 0.85, 1, 0.88, 0.5, 0.01))


@dataclass(frozen=True, eq=False)
class Lock:
    first: Points
    second: Points
    gleam: tuple[float, float] | None = (0.25, 0.6)  # the stretch that shines, in shares of its length

    @cached_property
    def shape(self) -> Shape:
        return polygon(self.first, self.second[::-1])

    def strand(self, across: Array | float, start: float = 0, end: float = 1, count: int = 16) -> Points:
        """A share `across` of the way from the first edge to the second."""
        first, second = (np.ascontiguousarray(edge, float) for edge in (self.first, self.second))
        return np.asarray(_between(first, second, np.full(count, across, float), float(start), float(end)))


@compiled
def _between(first: Points, second: Points, across: Array, start: float, end: float) -> Points:
    strand = np.empty((len(across), 2))
    for i in range(len(across)):
        place = min(max(start + (end - start) / (len(across) - 1) * i, 0.0), 1.0) * (len(first) - 1.001)
        before, share = int(place), place % 1
        for axis in range(2):
            near = first[before, axis] + share * (first[before + 1, axis] - first[before, axis])
            far = second[before, axis] + share * (second[before + 1, axis] - second[before, axis])
            strand[i, axis] = near + across[i] * (far - near)
    return strand


def lock_through(
    points: Points,
    half_width: float,
    gleam: tuple[float, float] | None = (0.25, 0.6),
) -> Lock:
    spine = through(points, COUNT)
    across = normals(spine) * (half_width * LEAF)[:, None]
    return Lock(spine - across, spine + across, gleam)
