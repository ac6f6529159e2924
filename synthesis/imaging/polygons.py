"""Making and smoothing Shapely's polygons. Their overlap is `a & b`, their union `a | b`, and the rest `a - b`."""

from collections.abc import Callable, Iterable
from functools import cache, reduce
from operator import xor
from typing import TypeAlias

import numpy as np
import shapely

from synthesis.imaging.areas import edges
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.compiling import compiled
from synthesis.imaging.curves import lengths, normals, shares, through

Shape: TypeAlias = shapely.Geometry
NOTHING: Shape = shapely.Polygon()
CORNER_POINTS = 5  # to a quarter circle
# Every point slows all that is later done with a shape, so those that bend an edge by less than this are dropped.
SAG = 0.012
LONGEST_EDGE = 4  # that dropping them may leave, since a shape may yet be warped
FEW_POINTS = 100  # Dropping any of so few would cost more than it saves.


def polygon(*parts: Points) -> Shape:
    """Inside the parts, joined end to end. They may cross themselves."""
    return _valid(shapely.polygons(shapely.linearrings(np.concatenate(parts))))


def _valid(shape: Shape) -> Shape:
    return shape if shapely.is_valid(shape) else shapely.make_valid(shape, method="structure", keep_collapsed=False)


def rectangle(left: float = -1e3, top: float = -1e3, right: float = 1e3, bottom: float = 1e3) -> Shape:
    return shapely.box(left, top, right, bottom)


def arc(centre: Array, width: float, height: float, start: float = 0, end: float = 360, count: int = 40) -> Points:
    """Part of an ellipse with these half axes. Angles are in degrees, clockwise from the right."""
    angles = np.radians(start) + np.radians(end - start) * shares(count)
    return np.asarray(centre + np.column_stack([width * np.cos(angles), height * np.sin(angles)]))


def ellipse(centre: Array, width: float, height: float | None = None) -> Shape:
    return shapely.polygons(centre + _circle(20 if width < 3 else 40) * (width, height or width))


@cache
def _circle(count: int) -> Points:
    return arc(np.zeros(2), 1, 1, count=count)[:-1]


def curve(*points: Array | tuple[float, float], count: int = 24) -> Points:
    return through(np.array(points), count)


def loop(points: Points, count: int = 96) -> Points:
    """A smooth closed curve through the points."""
    wrapped = np.concatenate([points[-3:], points, points[:4]])
    along = lengths(wrapped)
    dense = through(wrapped, 4 * count)
    places = (along[3] + (along[-4] - along[3]) * shares(count + 1)[:-1]) / along[-1]
    return np.asarray(_at(np.asarray(dense, float), shares(len(dense)), places))


def ribbon(points: Points, half_widths: Array | float) -> Shape:
    across = normals(points) * np.reshape(half_widths, (-1, 1))
    return polygon(points + across, (points - across)[::-1])


def leaf(points: Points, half_width: float, bluntness: float = 0.8) -> Shape:
    """A ribbon that comes to a point at both ends."""
    along = shares(len(points))
    return ribbon(points, half_width * (4 * along * (1 - along)) ** bluntness + 1e-3)


def union(shapes: Iterable[Shape]) -> Shape:
    return shapely.disjoint_subset_union_all(list(shapes))


def hull(*parts: Points) -> Shape:
    return shapely.convex_hull(shapely.linestrings(np.concatenate(parts)))


def shifted(shape: Shape, right: float, down: float) -> Shape:
    return shapely.transform(shape, lambda points: points + np.array([right, down]))


def swollen(shape: Shape, by: float) -> Shape:
    """Or shrunk, when `by` is negative."""
    return thinned(shapely.buffer(shape, by, quad_segs=CORNER_POINTS))


def thinned(shape: Shape, sag: float = SAG) -> Shape:
    """Without the points that bend its edge by less than `sag`."""
    if shapely.get_num_coordinates(shape) < FEW_POINTS:
        return shape
    if is_one_ring(shape):
        return polygon(_thinned(shapely.get_coordinates(shape), sag))
    outlines, owners = shapely.get_rings(shapely.get_parts(shape), return_index=True)
    kept = [shapely.linearrings(_thinned(shapely.get_coordinates(ring), sag)) for ring in outlines]
    return _valid(shapely.multipolygons(shapely.polygons(kept, indices=owners)))


def opened(shape: Shape, radius: float) -> Shape:
    """Without whatever is thinner than twice the radius, and with round corners. A negative one fills gaps instead."""
    return swollen(swollen(shape, -radius), radius)


def pieces(shape: Shape, smallest: float = 0) -> list[Shape]:
    return [piece for piece in shapely.get_parts(shape) if piece.area > smallest]


def holes(shape: Shape) -> list[Shape]:
    return [shapely.Polygon(hole) for piece in pieces(shape) for hole in piece.interiors]


def solid(shape: Shape, smallest: float) -> Shape:
    """Without the islands and holes that have less area than this."""
    kept = [
        shapely.Polygon(piece.exterior, [hole for hole in piece.interiors if shapely.Polygon(hole).area > smallest])
        for piece in pieces(shape, smallest)
    ]
    return kept[0] if len(kept) == 1 else union(kept)


def is_one_ring(shape: Shape) -> bool:
    """Most shapes are, and taking them apart would cost more than drawing them."""
    return isinstance(shape, shapely.Polygon) and not shapely.get_num_interior_rings(shape)


def rings(shape: Shape) -> list[Points]:
    """Each ends where it starts."""
    if is_one_ring(shape):
        return [points] if len(points := shapely.get_coordinates(shape)) else []
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(shape))]


def evenly(points: Points, step: float) -> Points:
    along = lengths(points)
    places = along[-1] * np.arange(count := max(int(along[-1] / step), 4) + 1) / (count - 1)
    return np.asarray(_at(np.ascontiguousarray(points, float), along, places))


def smooth(shape: Shape, sigma: float) -> Shape:
    step = max(sigma / 3, 0.8)
    return even_odd(_thinned(_rounded(evenly(ring, step)[:-1], sigma / step), SAG) for ring in rings(shape))


def traced_shape(distance: Field) -> Shape:
    """The area of a distance field."""
    return even_odd(outlines_of(distance))


def outlines_of(distance: Field) -> list[Points]:
    """Of the area of a distance field. Each ends where it starts."""
    return [np.concatenate([edge[::3], edge[:1]]) for edge in edges(distance)]


def contains(shape: Shape, points: Points) -> Array:
    shapely.prepare(shape)
    return np.asarray(shapely.contains_xy(shape, points[..., 0], points[..., 1]))


def scattered(shape: Shape, spacing: float) -> Points:
    """Points in it about `spacing` apart, unevenly but always alike."""
    if shape.is_empty:
        return np.zeros((0, 2))
    left, top, right, bottom = shape.bounds
    grid = np.mgrid[left:right:spacing, top : bottom : 0.87 * spacing]
    grid[0, :, ::2] += spacing / 2
    points = grid.reshape(2, -1).T + np.random.default_rng(0).uniform(-0.25, 0.25, (grid[0].size, 2)) * spacing
    return np.asarray(points[contains(shape, points)])


def even_odd(outlines: Iterable[Points]) -> Shape:
    shapes = [polygon(outline) for outline in outlines]
    # Islands that lie apart need only be gathered.
    if len(shapes) > 1 and shapely.is_valid(gathered := shapely.multipolygons(shapely.get_parts(shapes))):
        return gathered
    return reduce(xor, shapes) if shapes else NOTHING


def transformed(shape: Shape, move: Callable[[Points], Points]) -> Shape:
    return shape if shape.is_empty else _valid(shapely.transform(shape, move))


def oriented(shape: Shape) -> Shape:
    """With the inside always to the right of its rings."""
    return shapely.orient_polygons(shape)


def stepped(points: Points, step: float) -> Points:
    """With points added so that none are further apart than `step`. Corners stay sharp."""
    return np.asarray(shapely.get_coordinates(shapely.segmentize(shapely.linestrings(points), step)))


@compiled
def _at(points: Points, along: Array, places: Array) -> Points:
    """Between the points, which lie at `along`. The places are in order."""
    found, i = np.empty((len(places), 2)), 0
    for number, place in enumerate(places):
        while i < len(points) - 2 and along[i + 1] < place:
            i += 1
        after = min(i + 1, len(points) - 1)
        share = min((place - along[i]) / max(along[after] - along[i], 1e-12), 1.0)
        for axis in range(2):
            found[number, axis] = points[i, axis] + share * (points[after, axis] - points[i, axis])
    return found


@compiled
def _rounded(ring: Points, sigma: float) -> Points:
    """A Gaussian mean of the points of a ring, whose first is not repeated."""
    sums, total, reach = np.zeros_like(ring), 0.0, int(4 * sigma + 0.5)
    for offset in range(-reach, reach + 1):
        weight, other = np.exp(-0.5 * (offset / sigma) ** 2), offset % len(ring)
        total += weight
        for i in range(len(ring)):
            sums[i, 0] += weight * ring[other, 0]
            sums[i, 1] += weight * ring[other, 1]
            other = other + 1 if other + 1 < len(ring) else 0
    return sums / total


@compiled
def _thinned(points: Points, sag: float) -> Points:
    """Without those that lie within `sag` of the edge that takes their place. A speck keeps them all."""
    kept, count, start = points.copy(), 1, 0
    for end in range(2, len(points)):
        dx, dy = points[end, 0] - points[start, 0], points[end, 1] - points[start, 1]
        length = np.sqrt(dx * dx + dy * dy)
        fits = length <= LONGEST_EDGE
        for i in range(start + 1, end):
            x, y = points[i, 0] - points[start, 0], points[i, 1] - points[start, 1]
            fits &= abs(x * dy - y * dx) <= sag * length and 0 <= x * dx + y * dy <= length * length
        if not fits:
            start = end - 1
            kept[count, 0], kept[count, 1] = points[start, 0], points[start, 1]
            count += 1
    kept[count, 0], kept[count, 1] = points[-1, 0], points[-1, 1]
    return kept[: count + 1] if count > 3 else points
