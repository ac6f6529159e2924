"""Fitting Bézier curves to outlines: cut at the corners, then a smoothing spline (FITPACK) along each stretch."""

from itertools import pairwise

import numpy as np
import shapely

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import Shape, rings, stepped

# The start, then a piece after another: a line's end, or a cubic's two handles and its end. It closes by itself.
Loop = list[Points]

TOLERANCE = 0.1  # the root of the mean squared error, in an artwork's units
WORST = 4  # in tolerances: how far any one point may stray
CORNER = np.radians(40)
LONG, LONG_CORNER = 12, np.radians(12)  # A slight bend is a corner too, beside an edge that is straight for so long.
SPACING = 1.5  # of the points that are fitted, at most


def fitted(shape: Shape, tolerance: float = TOLERANCE) -> list[Loop]:
    """A loop inside another is a hole."""
    outlines = rings(shapely.simplify(shape, tolerance / 4))
    return [_loop(ring, tolerance) for ring in outlines if shapely.Polygon(ring).area > (6 * tolerance) ** 2]


def _loop(ring: Points, tolerance: float) -> Loop:
    ring = ring[np.append(True, np.diff(ring, axis=0).any(axis=1))]
    corners = _corners(ring, tolerance)
    first = corners[0] if len(corners) else 0
    ring = np.concatenate([ring[first:-1], ring[: first + 1]])
    cuts = [0, *(corners[1:] - first), len(ring) - 1]
    stretches = (_stretch(ring[start : end + 1], tolerance, not len(corners)) for start, end in pairwise(cuts))
    return [ring[:1], *(piece for stretch in stretches for piece in stretch)]


def _corners(ring: Points, tolerance: float) -> Array:
    """A turn that is too tight to see as round is one corner."""
    edges = np.diff(ring, axis=0) @ (1, 1j)
    turns, before = np.angle(edges / np.roll(edges, 1)), np.abs(np.roll(edges, 1))
    along = np.cumsum(before)
    thrice = np.concatenate([along - along[-1], along, along + along[-1]])
    turned, reach = np.append(0, np.cumsum(np.tile(turns, 3))), 5 * tolerance
    nearby = turned[np.searchsorted(thrice, along + reach)] - turned[np.searchsorted(thrice, along - reach)]
    is_beside_straight = np.maximum(before, np.abs(edges)) > 4 * LONG
    is_sharp = (np.abs(turns) > CORNER) | (np.abs(nearby) > 2 * CORNER)
    is_sharp |= (np.abs(turns) > LONG_CORNER) & is_beside_straight
    kept: list[int] = []
    for index in sorted(np.flatnonzero(is_sharp).tolist(), key=lambda index: -abs(turns[index])):
        if not kept or np.abs(along[kept] - along[index]).min() > 2 * reach:
            kept.append(index)
    return np.sort(np.array(kept, int))


def _stretch(points: Points, tolerance: float, is_closed: bool) -> list[Points]:
    from scipy.interpolate import splev, splprep  # It is slow to import, and only a vector file needs it.

    chord = (points[-1] - points[0]) @ (1, 1j)
    if abs(chord) and np.abs((((points - points[0]) @ (1, 1j)) / chord).imag).max() * abs(chord) < 1.5 * tolerance:
        return [points[-1:]]
    length = np.linalg.norm(np.diff(points, axis=0), axis=1).sum()
    dense = stepped(points, min(SPACING, length / 6))
    weights = np.ones(len(dense))
    weights[[0, -1]] = 10
    for share in (1, 0.4, 0.15, 0.05):
        allowed = share * len(dense) * tolerance**2
        (spline, places), *_ = splprep(dense.T, weights, s=allowed, per=is_closed, full_output=True, quiet=True)
        if np.linalg.norm(np.transpose(splev(places, spline)) - dense, axis=1).max() < WORST * tolerance:
            break
    knots = np.unique(spline[0][3:-3])
    ends, slopes = (np.transpose(splev(knots, spline, order)) for order in (0, 1))
    ends[[0, -1]] = points[[0, -1]]
    thirds = np.diff(knots)[:, None] / 3
    return list(np.stack([ends[:-1] + slopes[:-1] * thirds, ends[1:] - slopes[1:] * thirds, ends[1:]], axis=1))
