"""Making shapes. Of two distance fields, the minimum is their overlap and the maximum their union."""

import cv2
import numba
import numpy as np

from synthesis.arrays import Array, Field, Points
from synthesis.draft.marks import Shape
from synthesis.fields import blur

FAR = 4.0


def where_positive(field: Field, smallest: int = 0) -> Field:
    """The distance field of the area where a smooth field is above zero, less islands and holes under `smallest`."""
    distance = _distance_to_zero(np.ascontiguousarray(field, np.float32))
    for sign in (1, -1) if smallest else ():
        count, labels = cv2.connectedComponents((sign * distance > 0).view(np.uint8), connectivity=4)
        _flip_small(distance, labels, count, smallest, sign)
    return blur(distance, 0.7) if smallest else distance


def edges(distance: Field) -> list[Points]:
    """The closed outlines of a shape, to a fraction of a pixel."""
    contours, _ = cv2.findContours((distance > 0).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return [_onto_edge(contour[:, 0], distance) for contour in contours if len(contour) > 16]


def scatter(where: Array, spacing: int) -> Points:
    """Points about `spacing` apart in a boolean mask, unevenly but always alike."""
    grid = np.mgrid[: where.shape[1] - spacing : spacing, : where.shape[0] - spacing : spacing].reshape(2, -1).T
    points = grid + np.random.default_rng(spacing).uniform(0, spacing, grid.shape)
    return np.asarray(points[where[points[:, 1].astype(int), points[:, 0].astype(int)]], np.float32)


class Box:
    """A small part of a layer, in which the shapes of one feature are worked out."""

    def __init__(self, points: Points, margin: int = 8) -> None:
        low, high = np.floor(points.min(axis=0)).astype(int) - margin, np.ceil(points.max(axis=0)).astype(int) + margin
        self.origin = (int(low[0]), int(low[1]))
        self.grid = np.stack(np.meshgrid(*map(np.arange, low, high)), axis=-1).astype(np.float32)

    def polygon(self, points: Points) -> Field:
        return np.asarray(_distance_to_polygon(self.grid, points.astype(np.float32)))

    def disc(self, centre: Array, radius: float) -> Field:
        return np.asarray(radius - np.linalg.norm(self.grid - centre, axis=-1), np.float32)

    def shape(self, *distances: Field) -> Shape:
        """The overlap of some distance fields."""
        return Shape(np.minimum.reduce(distances).astype(np.float32), self.origin)


@numba.njit(cache=True, fastmath=True)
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


@numba.njit(cache=True)
def _flip_small(distance: Field, labels: Array, count: int, smallest: int, sign: int) -> None:
    areas = np.zeros(count, np.int32)
    for label in labels.ravel():
        if label:
            areas[label] += 1
    for y in range(distance.shape[0]):
        for x in range(distance.shape[1]):
            if labels[y, x] and areas[labels[y, x]] < smallest:
                distance[y, x] = -sign * FAR


@numba.njit(cache=True)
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


@numba.njit(cache=True, fastmath=True)
def _distance_to_polygon(grid: Array, corners: Points) -> Field:
    distance = np.empty(grid.shape[:2], np.float32)
    for row in range(grid.shape[0]):
        for column in range(grid.shape[1]):
            x, y = grid[row, column, 0], grid[row, column, 1]
            nearest, inside = 1e9, False
            for i in range(len(corners)):
                ax, ay = corners[i - 1, 0] - x, corners[i - 1, 1] - y
                bx, by = corners[i, 0] - x, corners[i, 1] - y
                dx, dy = bx - ax, by - ay
                along = min(max(-(ax * dx + ay * dy) / (dx * dx + dy * dy + 1e-9), 0.0), 1.0)
                nearest = min(nearest, (ax + along * dx) ** 2 + (ay + along * dy) ** 2)
                if (ay > 0) != (by > 0) and (ax * dy - ay * dx > 0) == (dy > 0):
                    inside = not inside
            distance[row, column] = np.sqrt(nearest) if inside else -np.sqrt(nearest)
    return distance
