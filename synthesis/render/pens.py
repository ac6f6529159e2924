"""Handing a draft's coloured ink over to a medium's own pens."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import runs
from synthesis.imaging.view import View
from synthesis.render.coverage import patch_of
from synthesis.render.marks import Draft, Layer, Polygons, Region, Stroke, tested

FINENESS = 1.5  # of the map of what hides what, against the draft's view


def for_pens(draft: Draft) -> Draft:
    """Ink that lay among the fills becomes lines, which go above them all; so whatever later fills hid is cut away."""
    if not any(fill.line is not None for layer in draft.layers for fill in layer.fills):
        return draft
    grid = View.of_box(draft.view.box, FINENESS * draft.view.scale)
    hidden = np.zeros(grid.shape, bool)
    layers: list[Layer] = []
    for layer in reversed(draft.layers):
        lines = {kind: _visible(strokes, layer.view, grid, hidden) for kind, strokes in layer.lines.items()}
        for fill in reversed(layer.fills):
            if fill.line is not None and isinstance(fill.area, list):
                lines[fill.line] += _visible(fill.area, layer.view, grid, hidden)
            elif isinstance(fill.area, Polygons) and fill.form:
                patch = patch_of(fill.area, layer.view, grid)
                hidden[patch.place] |= patch.coverage > 250
        fills = [fill for fill in layer.fills if fill.line is None]
        layers.insert(0, Layer(layer.view, layer.fine, fills, lines))
    return replace(draft, layers=[*_split(layers[0]), *layers[1:]])


def _split(layer: Layer) -> list[Layer]:
    """What lies behind the features is free to run in a wet medium."""
    if not layer.fine:
        return [layer]
    first = [fill.region for fill in layer.fills].index(Region.FEATURE)
    return [Layer(layer.view, False, layer.fills[:first]), replace(layer, fills=layer.fills[first:])]


def _visible(strokes: list[Stroke], view: View, grid: View, hidden: Array) -> list[Stroke]:
    matrix, limits = view.to(grid), (grid.width - 1, grid.height - 1)

    def shows(points: Points) -> Array:
        x, y = np.clip(points * matrix[0, 0] + matrix[:, 2] + 0.5, 0, limits).astype(int).T
        return np.asarray(~hidden[y, x])

    return [
        Stroke(stroke.points[run], stroke.radii[run])
        for stroke, keep in tested(strokes, shows)
        for run in runs(keep, 2)
    ]
