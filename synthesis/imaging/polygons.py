"""Making and smoothing Shapely's polygons. Their overlap is `a & b`, their union `a | b`, and the rest `a - b`."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter1d

from synthesis.imaging.areas import edges
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.curves import lengths, normals, through

Shape: TypeAlias = shapely.Geometry
NOTHING: Shape = shapely.Polygon()
CORNER_POINTS = 5  # to a quarter circle


def polygon(*parts: Points) -> Shape:
    """Inside the parts, joined end to end. They may cross themselves."""
    shape = shapely.polygons(shapely.linearrings(np.concatenate(parts)))
    return shape if shapely.is_valid(shape) else shapely.make_valid(shape, method="structure", keep_collapsed=False)


def rectangle(left: float = -1e3, top: float = -1e3, right: float = 1e3, bottom: float = 1e3) -> Shape:
    return shapely.box(left, top, right, bottom)


def arc(centre: Array, width: float, height: float, start: float = 0, end: float = 360, count: int = 40) -> Points:
    """Part of an ellipse with these half axes. Angles are in degrees, clockwise from the right."""
    angles = np.radians(np.linspace(start, end, count))
    return np.asarray(centre + np.column_stack([width * np.cos(angles), height * np.sin(angles)]))


def ellipse(centre: Array, width: float, height: float | None = None) -> Shape:
    return shapely.polygons(arc(centre, width, height or width, count=20 if width < 3 else 40)[:-1])


def curve(*points: Array | tuple[float, float], count: int = 24) -> Points:
    return through(np.array(points), count)


def loop(points: Points, count: int = 96) -> Points:
    """A smooth closed curve through the points."""
    wrapped = np.concatenate([points[-3:], points, points[:4]])
    along = lengths(wrapped)
    dense = through(wrapped, 4 * count)
    places = np.linspace(along[3], along[-4], count, endpoint=False) / along[-1] * (len(dense) - 1)
    return np.column_stack([np.interp(places, np.arange(len(dense)), dense[:, axis]) for axis in (0, 1)])


def ribbon(points: Points, half_widths: Array | float) -> Shape:
    across = normals(points) * np.reshape(half_widths, (-1, 1))
    return polygon(points + across, (points - across)[::-1])


def leaf(points: Points, half_width: float, bluntness: float = 0.8) -> Shape:
    """A ribbon that comes to a point at both ends."""
    along = np.linspace(0, 1, len(points))
    return ribbon(points, half_width * (4 * along * (1 - along)) ** bluntness + 1e-3)


def union(shapes: Iterable[Shape]) -> Shape:
    return shapely.union_all(list(shapes))


def hull(*parts: Points) -> Shape:
    return shapely.convex_hull(shapely.linestrings(np.concatenate(parts)))


def shifted(shape: Shape, right: float, down: float) -> Shape:
    return shapely.transform(shape, lambda points: points + np.array([right, down]))


def swollen(shape: Shape, by: float) -> Shape:
    """Or shrunk, when `by` is negative."""
    return shapely.buffer(shape, by, quad_segs=CORNER_POINTS)


def opened(shape: Shape, radius: float) -> Shape:
    """Without whatever is thinner than twice the radius, and with round corners. A negative one fills gaps instead."""
    return swollen(swollen(shape, -radius), radius)


def pieces(shape: Shape, smallest: float = 0) -> list[Shape]:
    return [piece for piece in shapely.get_parts(shape) if piece.area > smallest]


def solid(shape: Shape, smallest: float) -> Shape:
    """Without the islands and holes that have less area than this."""
    kept = [
        shapely.Polygon(piece.exterior, [hole for hole in piece.interiors if shapely.Polygon(hole).area > smallest])
        for piece in pieces(shape, smallest)
    ]
    return kept[0] if len(kept) == 1 else union(kept)


def rings(shape: Shape) -> list[Points]:
    """Each ends where it starts."""
    # Most shapes have just one, and taking them apart would cost more than drawing them.
    if isinstance(shape, shapely.Polygon) and not shapely.get_num_interior_rings(shape):
        return [points] if len(points := shapely.get_coordinates(shape)) else []
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(shape))]


def evenly(points: Points, step: float) -> Points:
    along = lengths(points)
    places = np.linspace(0, along[-1], max(int(along[-1] / step), 4) + 1)
    return np.column_stack([np.interp(places, along, points[:, axis]) for axis in (0, 1)])


def smooth(shape: Shape, sigma: float) -> Shape:
    step = max(sigma / 3, 0.8)
    return even_odd(
        gaussian_filter1d(evenly(ring, step)[:-1], sigma / step, axis=0, mode="wrap") for ring in rings(shape)
    )


def traced_shape(distance: Field) -> Shape:
    """The area of a distance field."""
    return even_odd(edge[::3] for edge in edges(distance))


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
    shape = NOTHING
    for outline in outlines:
        shape = polygon(outline) if shape.is_empty else shape ^ polygon(outline)
    return shape


def transformed(shape: Shape, move: Callable[[Points], Points]) -> Shape:
    moved = shape if shape.is_empty else shapely.transform(shape, move)
    return moved if shapely.is_valid(moved) else shapely.make_valid(moved, method="structure", keep_collapsed=False)


def oriented(shape: Shape) -> Shape:
    """With the inside always to the right of its rings."""
    return shapely.orient_polygons(shape)


def stepped(points: Points, step: float) -> Points:
    """With points added so that none are further apart than `step`. Corners stay sharp."""
    return np.asarray(shapely.get_coordinates(shapely.segmentize(shapely.linestrings(points), step)))
