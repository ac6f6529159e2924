"""Cutting a shape out of marks that are already drawn, so that what lies behind them shows through."""

from dataclasses import replace
from functools import cache

import numpy as np
import shapely

from synthesis.imaging.areas import Area, where_positive
from synthesis.imaging.arrays import Field
from synthesis.imaging.fields import blur
from synthesis.imaging.polygons import Shape, contains, even_odd
from synthesis.render.coverage import coverage_of
from synthesis.render.marks import Fill, Layer, Polygons, Stroke, polygons_of, tested
from synthesis.shapes.sheet import cut


def shape_of(polygons: Polygons) -> Shape:
    return even_odd(np.split(polygons.points, polygons.ends[:-1]))


def cut_away(layer: Layer, gap: Shape) -> Layer:
    """Any `Area` must lie within the layer's view."""
    shapely.prepare(gap)

    @cache
    def outside() -> Field:
        coverage = coverage_of(polygons_of(gap), layer.view, layer.view).astype(np.float32)
        return where_positive(127.5 - blur(coverage, 0.8))

    def rest_of(fill: Fill) -> Fill | None:
        if isinstance(fill.area, Area):
            (left, top), (height, width) = fill.area.origin, fill.area.distance.shape
            distance = np.minimum(fill.area.distance, outside()[top : top + height, left : left + width])
            return replace(fill, area=Area(distance, fill.area.origin))
        if not isinstance(fill.area, Polygons):
            return replace(fill, area=strokes) if (strokes := _outside(fill.area, gap)) else None
        if not gap.intersects(shapely.linestrings(fill.area.points).envelope):
            return fill
        rest = shape_of(fill.area) - gap
        return replace(fill, area=polygons_of(rest)) if rest.area else None

    lines = {kind: _outside(strokes, gap) for kind, strokes in layer.lines.items()}
    return Layer(layer.view, layer.fine, [rest for fill in layer.fills if (rest := rest_of(fill))], lines)


def _outside(strokes: list[Stroke], gap: Shape) -> list[Stroke]:
    return [
        part
        for stroke, is_hidden in tested(strokes, lambda points: contains(gap, points))
        for part in (cut(stroke, ~is_hidden) if is_hidden.any() else [stroke])
    ]
