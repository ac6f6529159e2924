"""Areas as distance fields. Of two such fields, the minimum is their overlap and the maximum their union."""

from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Field, Points, Single
from synthesis.imaging.compiling import compiled, inlined
from synthesis.imaging.fields import blur

FAR = 4.0
POLYGON_REACH = 12  # pixels from its edge, within which a polygon's distance is exact


@dataclass(frozen=True, eq=False)
class Area:
    """An area, as the distance to its edge in pixels: positive inside, and exact only near the edge."""

    distance: Field
    origin: tuple[int, int] = (0, 0)  # of the array in its layer


def where_positive(field: Field, smallest: int = 0) -> Field:
    """The distance field of the area where a smooth field is above zero, less islands and holes under `smallest`."""
    distance = _distance_to_zero(np.ascontiguousarray(field, np.float32))
    if not smallest:
        return np.asarray(distance)
    for sign in (1, -1):
        _flip_small(distance, sign, smallest)
    return blur(distance, 0.7)


def edges(distance: Field) -> list[Points]:
    """The closed outlines of an area, to a fraction of a pixel."""
    contours, _ = cv2.findContours((distance > 0).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return [_onto_edge(contour[:, 0], distance) for contour in contours if len(contour) > 16]


def scatter(where: Array, spacing: int) -> Points:
    """Points about `spacing` apart in a boolean mask, unevenly but always alike."""
    grid = np.mgrid[: where.shape[1] - spacing : spacing, : where.shape[0] - spacing : spacing].reshape(2, -1).T
    points = grid + np.random.default_rng(spacing).uniform(0, spacing, grid.shape)
    return np.asarray(points[where[points[:, 1].astype(int), points[:, 0].astype(int)]], np.float32)


class Box:
    """A small part of a layer, in which the areas of one feature are worked out."""

    def __init__(self, points: Points, margin: int = 8) -> None:
        low, high = np.floor(points.min(axis=0)).astype(int) - margin, np.ceil(points.max(axis=0)).astype(int) + margin
        self.origin = (int(low[0]), int(low[1]))
        self.grid = _grid(*self.origin, *(high - low).tolist())

    def polygon(self, points: Points) -> Field:
        return np.asarray(_distance_to_polygon(self.grid, np.ascontiguousarray(points, np.float32)))

    def disc(self, centre: Array, radius: float) -> Field:
        return np.asarray(_distance_to_circle(self.grid, float(centre[0]), float(centre[1]), float(radius)))

    def area(self, *distances: Field) -> Area:
        """The overlap of some distance fields."""
        return Area(reduce(np.minimum, distances).astype(np.float32), self.origin)


@compiled
def _distance_to_zero(field: Field) -> Field:
    height, width = field.shape
    distance = np.empty_like(field)
    far = np.float32(FAR)
    for y in range(height):
        above, row, below = field[max(y - 1, 0)], field[y], field[min(y + 1, height - 1)]
        out = distance[y]
        out[0] = far if row[0] > 0 else -far
        for x in range(1, width - 1):
            across, down = row[x + 1] - row[x - 1], below[x] - above[x]
            slope = np.sqrt(across * across + down * down) * np.float32(0.5) + np.float32(1e-7)
            out[x] = min(max(row[x] / slope, -far), far)
        if width > 2:
            out[0], out[width - 1] = out[1], out[width - 2]
        else:
            out[width - 1] = out[0]
    return distance


@inlined
def _runs(distance: Field, sign: int) -> Array:
    """The start and end of each stretch of a row that has this sign, counted along rows with a gap after each."""
    height, width = distance.shape
    inside, changes = np.zeros(width + 2, np.uint8), np.zeros(width // 8 * 8 + 8, np.uint8)
    eights, found, count = changes.view(np.uint64), np.empty(height * (width + 1), np.int32), 0
    for y in range(height):
        for x in range(width):
            inside[x + 1] = distance[y, x] * np.float32(sign) > 0
        for x in range(width + 1):
            changes[x] = inside[x] ^ inside[x + 1]
        for eight in range(len(eights)):
            for x in range(8 * eight, 8 * eight + 8 if eights[eight] else 0):
                if changes[x]:
                    found[count] = y * (width + 1) + x
                    count += 1
    return found[:count].reshape(-1, 2)


@compiled
def _flip_small(distance: Field, sign: int, smallest: int) -> None:
    """Joins runs that touch into pieces, which takes a fraction of the time of labelling each pixel."""
    runs, stride = _runs(distance, sign), distance.shape[1] + 1
    parents, areas = np.arange(len(runs)), np.zeros(len(runs), np.int64)
    above = 0
    for run in range(len(runs)):
        while runs[above, 1] + stride <= runs[run, 0]:
            above += 1
        other = above
        while runs[other, 0] + stride < runs[run, 1]:
            parents[_root(parents, run)] = _root(parents, other)
            other += 1
    for run in range(len(runs)):
        areas[_root(parents, run)] += runs[run, 1] - runs[run, 0]
    for run in range(len(runs)):
        if areas[_root(parents, run)] < smallest:
            for at in range(runs[run, 0], runs[run, 1]):
                distance[divmod(at, stride)] = -sign * FAR


@inlined
def _root(parents: Array, run: int) -> int:
    while parents[run] != run:
        parents[run] = parents[parents[run]]
        run = parents[run]
    return run


@compiled
def _onto_edge(pixels: Array, distance: Field) -> Points:
    height, width = distance.shape
    points = pixels.astype(np.float32)
    for i in range(len(pixels)):
        x, y = pixels[i]
        if 0 < x < width - 1 and 0 < y < height - 1:
            across, down = distance[y, x + 1] - distance[y, x - 1], distance[y + 1, x] - distance[y - 1, x]
            step = min(distance[y, x], 1.0) / (np.hypot(across, down) + 1e-6)
            points[i, 0] -= across * step
            points[i, 1] -= down * step
    return points


@compiled
def _grid(left: int, top: int, width: int, height: int) -> Field:
    grid = np.empty((height, width, 2), np.float32)
    for y in range(height):
        for x in range(width):
            grid[y, x, 0], grid[y, x, 1] = left + x, top + y
    return grid


@compiled
def _distance_to_circle(grid: Field, x: float, y: float, radius: float) -> Field:
    distance = np.empty(grid.shape[:2], np.float32)
    for j in range(grid.shape[0]):
        for i in range(grid.shape[1]):
            distance[j, i] = radius - np.sqrt((grid[j, i, 0] - x) ** 2 + (grid[j, i, 1] - y) ** 2)
    return distance


@compiled
def _distance_to_polygon(grid: Field, corners: Points) -> Field:
    (height, width), left, top = grid.shape[:2], grid[0, 0, 0], grid[0, 0, 1]
    nearest, crossings = np.full((height, width), POLYGON_REACH**2, np.float32), np.zeros((height, width + 1), np.bool_)
    for i in range(len(corners)):
        x0, y0, x1, y1 = corners[i - 1, 0] - left, corners[i - 1, 1] - top, corners[i, 0] - left, corners[i, 1] - top
        dx, dy = x1 - x0, y1 - y0
        inverse = np.float32(1 / (dx * dx + dy * dy + 1e-9))
        start, end = _within_reach(x0, x1, width)
        for y in range(*_within_reach(y0, y1, height)):
            ay = y0 - np.float32(y)
            for x in range(start, end):
                ax = x0 - np.float32(np.int32(x))
                along = min(max(-(ax * dx + ay * dy) * inverse, np.float32(0)), np.float32(1))
                nearest[y, x] = min(nearest[y, x], (ax + along * dx) ** 2 + (ay + along * dy) ** 2)
            if (y0 > y) != (y1 > y):
                crossings[y, min(max(int(np.ceil(x0 - ay * dx / dy)), 0), width)] ^= True
    for y in range(height):
        is_inside = False
        for x in range(width):
            is_inside ^= crossings[y, x]
            nearest[y, x] = np.sqrt(nearest[y, x]) if is_inside else -np.sqrt(nearest[y, x])
    return nearest


@inlined
def _within_reach(first: float, second: float, limit: int) -> tuple[Single, Single]:
    start, end = int(min(first, second)) - POLYGON_REACH, int(max(first, second)) + POLYGON_REACH + 1
    return np.uint64(min(max(start, 0), limit)), np.uint64(min(max(end, 0), limit))
