"""The outlines of a draft's marks and of smooth fields, as Shapely's polygons."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from skimage.measure import find_contours

from synthesis.imaging.areas import Area
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.fields import blur
from synthesis.imaging.polygons import NOTHING, Shape, arc, pieces, transformed, union
from synthesis.imaging.view import View
from synthesis.render.coverage import patch_of
from synthesis.render.marks import Polygons, Stroke, polygons_of

CELLS_TO_SIGMA = 2.5  # of the grid on which a blur is worked out
CIRCLE = arc(np.zeros(2), 1, 1, count=25)[:-1]
THINNEST = 0.02


def outline_of(area: Area | Polygons | list[Stroke], matrix: Array) -> Shape:
    """`matrix` is a 2×3 transform that keeps shapes as they are."""
    if isinstance(area, Area):
        # An area reaches a little past its array, as it does when it is painted.
        shape = above(np.pad(area.distance.astype(np.float32), 1, "edge"), 0)
        return transformed(shape, lambda points: moved(points + area.origin - 1, matrix))
    if isinstance(area, Polygons):
        return _inside(np.split(moved(area.points, matrix), area.ends[:-1]))
    zoom = zoom_of(matrix)
    return union(_swept(moved(stroke.points, matrix), stroke.radii * zoom) for stroke in area)


def moved(points: Points, matrix: Array) -> Points:
    return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])


def zoom_of(matrix: Array) -> float:
    return float(np.hypot(*matrix[:, 0]))


def above(field: Field, level: float) -> Shape:
    """Where a field is above a level, in its pixels."""
    walled = np.pad(field, 1, constant_values=level - np.abs(field - level).max(initial=1))
    return _inside(contour[:, ::-1] - 1 for contour in find_contours(walled, level))


def blurred_above(shape: Shape, sigma: float, levels: Sequence[float]) -> list[Shape]:
    """Where the shape, once blurred, is above each level from 0 to 1."""
    box = np.add(shape.bounds, 3 * sigma * np.array([-1, -1, 1, 1]))
    grid = View.of_box(box, min(CELLS_TO_SIGMA / sigma, 2))
    plane = View(0.5, 0.5, 1, 1, 1)  # whose pixels' centres are the shape's coordinates
    patch, field = patch_of(polygons_of(shape), plane, grid), np.zeros(grid.shape, np.float32)
    field[patch.place] = patch.coverage / 255
    field = blur(field, sigma * grid.scale)
    return [transformed(above(field, level), lambda points: moved(points, grid.to(plane))) for level in levels]


def _inside(outlines: Iterable[Points]) -> Shape:
    """An outline inside another is a hole."""
    loops = [shapely.Polygon(outline) for outline in outlines if len(outline) > 3]
    if not loops:
        return NOTHING
    return only_areas(shapely.make_valid(shapely.MultiPolygon(loops), method="linework"))


def only_areas(shape: Shape) -> Shape:
    """Without the stray lines and points that an overlap can leave."""
    return shapely.MultiPolygon([polygon for piece in pieces(shape) for polygon in pieces(piece)])


def _swept(points: Points, radii: Array) -> Shape:
    """What a disc covers as it moves along the points."""
    discs = points[:, None] + np.maximum(radii, THINNEST)[:, None, None] * CIRCLE
    pairs = np.concatenate([discs[:-1], discs[1:]], axis=1) if len(discs) > 1 else discs
    return shapely.union_all(shapely.convex_hull(shapely.linestrings(pairs)))
