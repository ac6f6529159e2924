"""Smooth curves, and moving them onto the edges of a picture."""

from collections.abc import Callable
from functools import cache

import numpy as np

from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.compiling import compiled
from synthesis.imaging.fields import sample


def through(points: Points, count: int = 32) -> Points:
    """Evenly spaced points on a smooth curve through the given ones."""
    return np.asarray(_natural_spline(_plain(points), count))


def smoothed(points: Points, sigma: float) -> Points:
    """Smoothed along the curve, with both ends kept in place."""
    return np.asarray(_smoothed(_plain(points).reshape(len(points), -1), float(sigma)).reshape(points.shape))


def lengths(points: Points) -> Array:
    """The distance along the curve to each point."""
    return np.asarray(_lengths(_plain(points)))


def normals(points: Points) -> Points:
    """Unit vectors to the right of the direction of travel."""
    return np.asarray(_normals(_plain(points)))


def mirrored(right: Points) -> Points:
    """Both sides, from the top of the right one round to the top of the left."""
    return np.concatenate([right, right[::-1] * (-1, 1)])


def snapped(points: Points, field: Field, reach: int, stiffness: float, faint: float, to_edge: bool = False) -> Points:
    """A curve moved sideways onto a ridge of the field, or onto an edge in it; but not onto one that is `faint`."""
    across, offsets = normals(points), np.arange(-reach, reach + 1, dtype=np.float32)
    profiles = smoothed(sample(field, points[:, None] + offsets[:, None] * across[:, None]), stiffness * 0.7)
    shifts = _shifts(profiles, float(stiffness), float(faint), to_edge)
    return smoothed(points + shifts[:, None] * across, stiffness / 3)


def runs(keep: Array, shortest: int) -> list[slice]:
    """The unbroken stretches of a curve where `keep` is true."""
    padded = np.zeros(len(keep) + 2, np.bool_)
    padded[1:-1] = keep
    changes = (padded[1:] != padded[:-1]).nonzero()[0].reshape(-1, 2).tolist()
    return [slice(start, end) for start, end in changes if end - start >= shortest]


def affine(move: Callable[[Points], Points]) -> Callable[[Points], Points]:
    """A chain of moves that keep lines straight and even, as one quick step. It gives single precision."""
    origin, right, down = np.asarray(move(np.array([(0.0, 0), (1e3, 0), (0, 1e3)])), float)
    matrix = np.column_stack([(right - origin) / 1e3, (down - origin) / 1e3, origin])
    return lambda points: _moved(np.ascontiguousarray(points, float), matrix)


@cache
def shares(count: int) -> Array:
    """Evenly from 0 to 1. It must not be changed."""
    return np.linspace(0, 1, count)


# A drawing has hundreds of short curves, for which SciPy's and NumPy's overheads would be most of the cost.
def _plain(points: Points) -> Points:
    return np.ascontiguousarray(points, np.float32)


@compiled
def _lengths(points: Points) -> Array:
    along = np.zeros(len(points))
    for i in range(1, len(points)):
        across, down = points[i, 0] - points[i - 1, 0], points[i, 1] - points[i - 1, 1]
        along[i] = along[i - 1] + np.sqrt(across * across + down * down)
    return along


@compiled
def _normals(points: Points) -> Points:
    found = np.empty_like(points)
    for i in range(len(points)):
        before, after = max(i - 1, 0), min(i + 1, len(points) - 1)
        across, down = points[after, 0] - points[before, 0], points[after, 1] - points[before, 1]
        length = np.sqrt(across * across + down * down) + 1e-6 * max(after - before, 1)
        found[i, 0], found[i, 1] = -down / length, across / length
    return found


@compiled
def _shifts(profiles: Array, stiffness: float, faint: float, to_edge: bool) -> Array:
    """How far from the middle of each profile its ridge or edge lies, smoothed along the curve."""
    count, reach = len(profiles), profiles.shape[1] // 2
    moments, totals = np.zeros(count), np.full(count, faint**3)
    for j in range(2 * reach + 1):
        before, after, nearness = max(j - 1, 0), min(j + 1, 2 * reach), np.exp(-0.6 * (j / reach - 1) ** 2)
        for i in range(count):
            slope = (profiles[i, after] - profiles[i, before]) / (after - before)
            vote = ((abs(slope) if to_edge else max(profiles[i, j], 0)) * nearness) ** 3
            moments[i] += vote * (j - reach)
            totals[i] += vote
    shifts, weights = np.zeros(count), _gaussian(stiffness, int(4 * stiffness + 0.5))
    for i in range(count):
        for offset in range(len(weights)):
            at = (i + offset - len(weights) // 2) % (2 * count)
            at = min(at, 2 * count - 1 - at)
            shifts[i] += weights[offset] * moments[at] / totals[at]
    return shifts


@compiled
def _gaussian(sigma: float, reach: int) -> Array:
    weights, total = np.empty(2 * reach + 1), 0.0
    for offset in range(reach + 1):
        weights[reach - offset] = weights[reach + offset] = np.exp(-0.5 * (offset / sigma) ** 2)
        total += weights[reach + offset] * (2 if offset else 1)
    for at in range(len(weights)):
        weights[at] /= total
    return weights


@compiled
def _moved(points: Points, matrix: Array) -> Points:
    moved = np.empty(points.shape, np.float32)
    for i in range(len(points)):
        for axis in range(2):
            moved[i, axis] = matrix[axis, 0] * points[i, 0] + matrix[axis, 1] * points[i, 1] + matrix[axis, 2]
    return moved


@compiled
def _smoothed(values: Array, sigma: float) -> Array:
    """A Gaussian mean of the rows. Past each end, the curve goes on as its own reflection through that end."""
    last, depth = len(values) - 1, values.shape[1]
    reach = min(last, int(4 * sigma + 0.5))
    longer = np.empty((last + 1 + 2 * reach) * depth, np.float32)
    for i in range(-reach, last + 1 + reach):
        end = min(max(i, 0), last)
        for axis in range(depth):
            longer[(i + reach) * depth + axis] = 2 * values[end, axis] - values[2 * end - i, axis]
    sums = np.zeros(values.size, np.float32)
    for offset, weight in enumerate(_gaussian(sigma, reach)):
        for at in range(len(sums)):
            sums[at] += np.float32(weight) * longer[np.uint64(offset * depth + at)]
    return sums


@compiled
def _natural_spline(points: Points, count: int) -> Points:
    last, along = len(points) - 1, _lengths(points)
    for i in range(len(along)):
        along[i] += i * 1e-3
    curve = np.empty((count, 2), np.float32)
    for axis in range(2):
        # The second derivatives, from their tridiagonal system.
        bends, carried = np.zeros(last + 1), np.zeros(last + 1)
        for i in range(1, last):
            before, after = along[i] - along[i - 1], along[i + 1] - along[i]
            turn = (points[i + 1, axis] - points[i, axis]) / after - (points[i, axis] - points[i - 1, axis]) / before
            pivot = 2 * (before + after) - before * carried[i - 1]
            bends[i], carried[i] = (6 * turn - before * bends[i - 1]) / pivot, after / pivot
        for i in range(last - 1, 0, -1):
            bends[i] -= carried[i] * bends[i + 1]
        i = 0
        for number in range(count):
            place = along[last] * number / (count - 1)
            while i < last - 1 and along[i + 1] < place:
                i += 1
            span = along[i + 1] - along[i]
            b = (place - along[i]) / span
            a = 1 - b
            bend = ((a * a - 1) * a * bends[i] + (b * b - 1) * b * bends[i + 1]) * span * span / 6
            curve[number, axis] = a * points[i, axis] + b * points[i + 1, axis] + bend
    return curve
