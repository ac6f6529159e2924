"""Curves as arrays of points. Angles are in turns, from the right and clockwise on the page."""

import numpy as np

from scripts.train_cartoons.chance import about, between, noise
from synthesis.imaging.arrays import Array, Points

Point = tuple[float, float] | Array


def oval(centre: Point, wide: float, high: float, start: float = 0, end: float = 1, power: float = 2) -> Points:
    """A `power` over 2 makes it boxy, and one under 2 a diamond."""
    angles = 2 * np.pi * np.linspace(start, end, 25)
    unit = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(np.sign(unit) * abs(unit) ** (2 / power) * (wide, high) + centre)


def bow(half: float, sag: float, power: float = 2) -> Points:
    """From left to right, with its ends on the x axis and its middle `sag` below."""
    xs = -np.cos(np.linspace(0, np.pi, 13))
    return np.column_stack([half * xs, sag * (1 - xs**2).clip(0) ** (2 / power)])


def path(*points: Point) -> Points:
    return np.array(points, float)


def smooth(points: Points, rounds: int = 2) -> Points:
    """Cuts the corners, and keeps the ends."""
    for _ in range(rounds):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points


def curve(*points: Point) -> Points:
    return smooth(path(*points))


def mirrored(points: Points) -> Points:
    """The other half of a shape, running back."""
    return points[::-1] * (-1, 1)


def both_halves(half: Points) -> Points:
    return np.vstack([half, mirrored(half)])


def turned(points: Points, radians: float) -> Points:
    cos, sin = np.cos(radians), np.sin(radians)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


def spaced(points: Points, count: int) -> Points:
    along = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
    at = np.linspace(0, along[-1], count)
    return np.column_stack([np.interp(at, along, values) for values in points.T])


def normals(points: Points) -> Points:
    """To the left of the way along, which is outwards for a clockwise shape."""
    padded = np.vstack([points[:1], points, points[-1:]])
    ahead = padded[2:] - padded[:-2]
    return np.asarray(ahead[:, ::-1] * (1, -1) / (np.hypot(*ahead.T)[:, None] + 1e-9))


def ribbon(points: Points, widths: Array) -> Points:
    aside = normals(points) * widths[:, None] / 2
    return np.vstack([points + aside, (points - aside)[::-1]])


def ruffled(points: Points, kind: str, depth: float) -> Points:
    """The edge of hair or a beard: smooth, curly, spiky, wavy or ragged."""
    if kind == "smooth":
        return points
    points = spaced(points, 110)
    beats = about(4, 22) if kind != "wavy" else between(2, 7)
    phase = np.linspace(0, beats, len(points)) + between(0, 0.25) * np.interp(range(110), range(0, 111, 10), noise(12))
    lean = between(0.1, 0.9)
    heights = {
        "curly": abs(np.sin(np.pi * phase)),
        "spiky": 1.7 * np.minimum(phase % 1 / lean, (1 - phase % 1) / (1 - lean)),
        "wavy": 0.5 * np.sin(2 * np.pi * phase),
        "ragged": 0.3 * noise(len(points)),
    }[kind]
    heights = heights * (1 + 0.3 * noise(32)[phase.astype(int)])
    return np.asarray(points + (depth * heights)[:, None] * (normals(points) + (kind == "spiky") * 0.4 * noise(2)))
