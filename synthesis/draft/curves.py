"""Smooth curves, and the tapered strokes that a brush makes along them."""

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

from synthesis.arrays import Array, Field, Points
from synthesis.draft.marks import Stroke
from synthesis.fields import sample


def through(points: Points, count: int = 32) -> Points:
    """Evenly spaced points on a smooth curve through the given ones."""
    along = lengths(points) + np.arange(len(points)) * 1e-3
    return np.asarray(CubicSpline(along, points, bc_type="natural")(np.linspace(0, along[-1], count)), np.float32)


def smoothed(points: Points, sigma: float) -> Points:
    """Smoothed along the curve, with both ends kept in place."""
    reach = min(len(points) - 1, int(3 * sigma) + 1)
    padded = np.concatenate([2 * points[0] - points[reach:0:-1], points, 2 * points[-1] - points[-2 : -reach - 2 : -1]])
    return np.asarray(gaussian_filter1d(padded, sigma, axis=0)[reach : reach + len(points)])


def lengths(points: Points) -> Array:
    """The distance along the curve to each point."""
    steps = points[1:] - points[:-1]
    return np.concatenate([[0], np.cumsum(np.hypot(steps[:, 0], steps[:, 1]))])


def normals(points: Points) -> Points:
    """Unit vectors to the right of the direction of travel."""
    tangents = np.gradient(points, axis=0)
    return np.asarray(tangents[:, ::-1] * (-1, 1) / (np.linalg.norm(tangents, axis=1, keepdims=True) + 1e-6))


def snapped(points: Points, field: Field, reach: int, stiffness: float, faint: float, to_edge: bool = False) -> Points:
    """A curve moved sideways onto a ridge of the field, or onto an edge in it; but not onto one that is `faint`."""
    across, offsets = normals(points), np.arange(-reach, reach + 1, dtype=np.float32)
    profiles = smoothed(sample(field, points[:, None] + offsets[:, None] * across[:, None]), stiffness * 0.7)
    evidence = np.abs(np.gradient(profiles, axis=1)) if to_edge else np.maximum(profiles, 0)
    votes = (evidence * np.exp(-0.6 * (offsets / reach) ** 2)) ** 3
    shift = gaussian_filter1d(votes @ offsets / (votes.sum(axis=1) + faint**3), stiffness)
    return smoothed(points + shift[:, None] * across, stiffness / 3)


def tapered(points: Points, radius: float | Array, taper: float = 14) -> Stroke:
    """A stroke that swells from a point over `taper` pixels at each end."""
    along = lengths(points)
    from_end = np.minimum(along, along[-1] - along) / max(min(taper, along[-1] / 2), 1e-3)
    return Stroke(points, radius * (0.1 + 0.9 * np.sin(np.pi / 2 * np.minimum(from_end, 1))))


def weighted(points: Points, radii: list[float]) -> Stroke:
    """A stroke whose radius passes through the given values at even intervals."""
    return Stroke(points, np.interp(np.linspace(0, 1, len(points)), np.linspace(0, 1, len(radii)), radii))


def runs(keep: Array, shortest: int) -> list[slice]:
    """The unbroken stretches of a curve where `keep` is true."""
    changes = np.flatnonzero(np.diff(np.concatenate([[0], keep, [0]]).astype(np.int8))).reshape(-1, 2)
    return [slice(start, end) for start, end in changes if end - start >= shortest]
