"""Turning marks into pixels."""

from collections.abc import Callable, Sequence

import numpy as np

from synthesis.imaging.areas import Area
from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.compiling import compiled, inlined
from synthesis.imaging.view import View
from synthesis.render.coverage import Patch, patch_of, soft_patch_of
from synthesis.render.finishing import mixed
from synthesis.render.marks import Fill, Layer, Line, Stroke

OUTSIDE, EDGE, INSIDE = range(3)  # what lies between four neighbouring values of a distance field
UNEVEN = -1


def paint_fills(
    layers: Sequence[Layer], canvas: View, values: Callable[[list[Fill]], Array], onto: Image | None = None
) -> Image:
    """Paint every fill with its row of `values`: a colour, or any other bytes."""
    fills = [(layer.view, fill) for layer in layers for fill in layer.fills]
    if onto is not None and not fills:
        return onto
    rows = np.clip(values([fill for _, fill in fills]).round(), 0, 255).astype(np.uint8)
    picture = np.zeros((*canvas.shape, rows.shape[1]), np.uint8) if onto is None else onto
    for (view, fill), row in zip(fills, rows, strict=True):
        if isinstance(fill.area, Area):
            _paint_area(picture, fill.area, view, canvas, row)
        else:
            paint_patch(picture, soft_patch_of(fill.area, view, canvas, fill.softness), row, fill.opacity)
    return picture


def paint_patch(picture: Image, patch: Patch, value: Array, opacity: float = 1) -> None:
    _blend(picture.reshape(len(picture), -1), *patch, value, round(256 * opacity))


def area_coverage(area: Area, view: View, canvas: View) -> Image:
    coverage = np.zeros((*canvas.shape, 1), np.uint8)
    _paint_area(coverage, area, view, canvas, np.array([255], np.uint8))
    return coverage[..., 0]


def line_coverage(layers: Sequence[Layer], kind: Line, canvas: View, weight: float = 1) -> Image:
    return stroke_coverage([(layer.view, layer.lines[kind]) for layer in layers], canvas, weight)


def stroke_coverage(groups: Sequence[tuple[View, list[Stroke]]], canvas: View, weight: float = 1) -> Image:
    """How much of each pixel the strokes cover, 0 to 255, with their widths multiplied by `weight`."""
    coverage = np.zeros(canvas.shape, np.uint8)
    for view, strokes in groups:
        patch = patch_of(strokes, view, canvas, weight)
        np.maximum(coverage[patch.place], patch.coverage, out=coverage[patch.place])
    return coverage


def _paint_area(picture: Image, area: Area, view: View, canvas: View, value: Array) -> None:
    matrix = view.to(canvas)
    left, top = matrix @ (*area.origin, 1)
    distance = np.ascontiguousarray(area.distance, np.float32)
    _fill(picture.reshape(len(picture), -1), distance, matrix[0, 0], left, top, value)


@compiled
def _fill(lines: Array, distance: Field, zoom: float, left: float, top: float, value: Array) -> None:
    """`lines` are the picture's rows of bytes. Only the pixels at the area's edge are worked out one by one."""
    (rows, columns), depth = distance.shape, len(value)
    xs, ys = _spans(left, zoom, columns, lines.shape[1] // depth), _spans(top, zoom, rows, len(lines))
    solid = np.empty(lines.shape[1], np.uint8)
    for x in range(xs[0], xs[-1]):
        for channel in range(depth):
            solid[x * depth + channel] = value[channel]
    kinds = np.zeros(columns // 8 * 8 + 8, np.uint8)
    eights = kinds.view(np.uint64)
    for j in range(rows):
        if ys[j] == ys[j + 1]:
            continue
        above, below = distance[j], distance[min(j + 1, rows - 1)]
        _classify(kinds, above, below, np.float32(0.5 / zoom))
        end = 0
        while end < columns:
            start, kind = end, kinds[end]
            while end < columns and kinds[end] == kind:
                end += 8 if end % 8 == 0 and eights[end // 8] == np.uint64(kind * 0x0101010101010101) else 1
            end = min(end, columns)
            if kind == INSIDE:
                for y in range(ys[j], ys[j + 1]):
                    for at in range(np.uint64(xs[start] * depth), np.uint64(xs[end] * depth)):
                        lines[y, at] = solid[at]
            elif kind == EDGE:
                for y in range(ys[j], ys[j + 1]):
                    down = max((y - top) / zoom - j, 0.0)
                    for i in range(start, end):
                        following = min(i + 1, columns - 1)
                        first = above[i] + (below[i] - above[i]) * down
                        slope = above[following] + (below[following] - above[following]) * down - first
                        for x in range(xs[i], xs[i + 1]):
                            cover = first * zoom + slope * max(x - left - i * zoom, 0.0) + 0.5
                            amount = int(255 * min(max(cover, 0.0), 1.0))
                            for channel in range(depth):
                                byte = np.uint64(x * depth + channel)
                                lines[y, byte] = mixed(lines[y, byte], value[channel], amount)


@compiled
def _spans(origin: float, zoom: float, count: int, limit: int) -> Array:
    """The first pixel of the canvas after each value of a field, and the end of the last."""
    starts = np.empty(count + 1, np.int64)
    for i in range(count):
        starts[i] = np.ceil(origin + i * zoom)
    # An area reaches a little past its array, so that rounding leaves no bare line at the canvas's edge.
    starts[0], starts[count] = int(origin - 1.5 * zoom), int(origin + (count + 0.5) * zoom) + 1
    for i in range(count + 1):
        starts[i] = min(max(starts[i], 0), limit)
    return starts


@compiled
def _classify(kinds: Array, above: Array, below: Array, soft: float) -> None:
    last = len(above) - 1
    for i in range(last):
        kinds[i] = _kind(above[i], below[i], above[i + 1], below[i + 1], soft)
    kinds[last] = _kind(above[last], below[last], above[last], below[last], soft)


@inlined
def _kind(a: float, b: float, c: float, d: float, soft: float) -> int:
    return int(max(a, b, c, d) > -soft) + int(min(a, b, c, d) >= soft)


@compiled
def _blend(lines: Array, coverage: Image, left: int, top: int, value: Array, opacity: int) -> None:
    """`lines` are the picture's rows of bytes, and `opacity` is out of 256."""
    (height, width), depth = coverage.shape, len(value)
    solid, shares = np.empty(width * depth, np.uint8), np.empty(width * depth, np.uint8)
    for x in range(width):
        for channel in range(depth):
            solid[x * depth + channel] = value[channel]
    eights, shift = coverage.ravel()[: coverage.size // 8 * 8].view(np.uint64), np.uint64(left * depth)
    for y in range(height):
        end, group, row = 0, y * width // 8, np.uint64(top + y)
        while end < width:
            start, amount = end, _level(eights, group)
            while end < width and _level(eights, group) == amount:
                group += 1
                end = min(8 * group - y * width, width)
            span = range(np.uint64(start * depth), np.uint64(end * depth))
            if amount == UNEVEN:
                # Saying the usual depth outright lets the loop be vectorised.
                if depth == 3:
                    _spread(shares, coverage, y, start, end, 3)
                else:
                    _spread(shares, coverage, y, start, end, depth)
                for at in span:
                    lines[row, shift + at] = mixed(
                        lines[row, shift + at], solid[at], np.uint16(shares[at] * opacity) >> 8
                    )
            elif amount * opacity >> 8 == 255:
                for at in span:
                    lines[row, shift + at] = solid[at]
            elif amount:
                for at in span:
                    lines[row, shift + at] = mixed(lines[row, shift + at], solid[at], amount * opacity >> 8)


@inlined
def _level(eights: Array, group: int) -> int:
    """The coverage that eight pixels in a row all have, or else `UNEVEN`."""
    if group >= len(eights):
        return UNEVEN
    eight = eights[np.uint64(group)]
    first = eight & np.uint64(255)
    return int(np.int64(first)) if eight == first * np.uint64(0x0101010101010101) else UNEVEN


@inlined
def _spread(shares: Array, coverage: Image, y: int, start: int, end: int, depth: int) -> None:
    """Repeats each pixel's coverage for all its channels."""
    for x in range(np.uint64(start), np.uint64(end)):
        amount = coverage[y, x]
        for channel in range(np.uint64(depth)):
            shares[x * np.uint64(depth) + channel] = amount
