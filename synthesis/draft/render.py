"""Turning marks into pixels."""

from collections.abc import Callable, Sequence

import numba
import numpy as np

from synthesis.arrays import Array, Field, Image
from synthesis.draft.marks import Layer, Line, Shape, Stroke, Wash
from synthesis.view import View


def paint_washes(
    layers: Sequence[Layer], canvas: View, values: Callable[[list[Wash]], Array], onto: Image | None = None
) -> Image:
    """Paint every wash with its row of `values`: a colour, or any other bytes."""
    washes = [(layer.view, wash) for layer in layers for wash in layer.washes]
    if onto is not None and not washes:
        return onto
    rows = np.clip(values([wash for _, wash in washes]).round(), 0, 255).astype(np.uint8)
    picture = np.zeros((*canvas.shape, rows.shape[1]), np.uint8) if onto is None else onto
    for (view, wash), row in zip(washes, rows, strict=True):
        if isinstance(wash.area, Shape):
            _paint_shape(picture, wash.area, view, canvas, row)
        else:
            _blend(picture, stroke_coverage([(view, wash.area)], canvas), row)
    return picture


def shape_coverage(shape: Shape, view: View, canvas: View) -> Image:
    coverage = np.zeros((*canvas.shape, 1), np.uint8)
    _paint_shape(coverage, shape, view, canvas, np.array([255], np.uint8))
    return coverage[..., 0]


def line_coverage(layers: Sequence[Layer], kind: Line, canvas: View, weight: float = 1) -> Image:
    return stroke_coverage([(layer.view, layer.lines[kind]) for layer in layers], canvas, weight)


def stroke_coverage(groups: Sequence[tuple[View, list[Stroke]]], canvas: View, weight: float = 1) -> Image:
    """How much of each pixel the strokes cover, 0 to 255, with their widths multiplied by `weight`."""
    coverage = np.zeros(canvas.shape, np.uint8)
    for view, strokes in groups:
        if strokes:
            matrix = view.to(canvas)
            points = np.concatenate([stroke.points for stroke in strokes]) * matrix[0, 0] + matrix[:, 2]
            radii = np.concatenate([stroke.radii for stroke in strokes]) * matrix[0, 0] * weight
            ends = np.cumsum([len(stroke.points) for stroke in strokes])
            _draw_strokes(coverage, points.astype(np.float32), radii.astype(np.float32), ends)
    return coverage


def _paint_shape(picture: Image, shape: Shape, view: View, canvas: View, value: Array) -> None:
    matrix = view.to(canvas)
    left, top = matrix @ (*shape.origin, 1)
    _fill(picture, np.ascontiguousarray(shape.distance, np.float32), matrix[0, 0], left, top, value)


@numba.njit(cache=True, inline="always")
def _mix(picture: Image, y: int, x: int, value: Array, amount: int) -> None:
    for channel in range(len(value)):
        picture[y, x, channel] = (picture[y, x, channel] * (255 - amount) + value[channel] * amount + 127) // 255


@numba.njit(cache=True, fastmath=True)
def _fill(picture: Image, distance: Field, zoom: float, left: float, top: float, value: Array) -> None:
    rows, columns = distance.shape
    # A shape reaches a little past its array, so that rounding leaves no bare line at the canvas's edge.
    first_x, last_x = max(0, int(left - 1.5 * zoom)), min(picture.shape[1], int(left + (columns + 0.5) * zoom) + 1)
    first_y, last_y = max(0, int(top - 1.5 * zoom)), min(picture.shape[0], int(top + (rows + 0.5) * zoom) + 1)
    row = np.empty(columns + 1, np.float32)
    for y in range(first_y, last_y):
        v = min(max((y - top) / zoom, 0.0), rows - 1.0)
        above, below, down = distance[int(v)], distance[min(int(v) + 1, rows - 1)], np.float32(v - int(v))
        for i in range(columns):
            row[i] = (above[i] + (below[i] - above[i]) * down) * np.float32(zoom) + np.float32(0.5)
        row[columns] = row[columns - 1]
        for i in range(columns):
            if row[i] <= 0 and row[i + 1] <= 0:
                continue
            start = first_x if i == 0 else max(first_x, int(np.ceil(left + i * zoom)))
            end = last_x if i == columns - 1 else min(last_x, int(np.ceil(left + (i + 1) * zoom)))
            if row[i] >= 1 and row[i + 1] >= 1:
                for x in range(start, end):
                    for channel in range(len(value)):
                        picture[y, x, channel] = value[channel]
                continue
            for x in range(start, end):
                amount = row[i] + (row[i + 1] - row[i]) * max((x - left) / zoom - i, 0.0)
                _mix(picture, y, x, value, int(255 * min(max(amount, 0.0), 1.0)))


@numba.njit(cache=True)
def _blend(picture: Image, coverage: Image, value: Array) -> None:
    for y in range(picture.shape[0]):
        for x in range(picture.shape[1]):
            if coverage[y, x]:
                _mix(picture, y, x, value, int(coverage[y, x]))


@numba.njit(cache=True, fastmath=True)
def _draw_strokes(coverage: Image, points: Array, radii: Array, ends: Array) -> None:
    height, width = coverage.shape
    start = 0
    for end in ends:
        for i in range(start, end):
            j = min(i + 1, end - 1)
            ax, ay, bx, by = points[i, 0], points[i, 1], points[j, 0], points[j, 1]
            dx, dy, reach = bx - ax, by - ay, max(radii[i], radii[j]) + 1
            inverse = 1 / (dx * dx + dy * dy + 1e-9)
            for y in range(max(0, int(min(ay, by) - reach) + 1), min(height, int(max(ay, by) + reach) + 1)):
                for x in range(max(0, int(min(ax, bx) - reach) + 1), min(width, int(max(ax, bx) + reach) + 1)):
                    along = min(max(((x - ax) * dx + (y - ay) * dy) * inverse, 0.0), 1.0)
                    radius = radii[i] + (radii[j] - radii[i]) * along
                    away = np.sqrt((x - ax - along * dx) ** 2 + (y - ay - along * dy) ** 2)
                    # A line thinner than a pixel fades instead of breaking up.
                    amount = min(radius + 0.5 - away, 2 * radius, 1.0)
                    coverage[y, x] = max(coverage[y, x], int(255 * max(amount, 0.0)))
        start = end
