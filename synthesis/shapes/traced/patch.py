"""Working in the box round one part of a layer, since hair or a beard takes up little of it."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.areas import Area
from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import box_round
from synthesis.render.marks import Fill, Layer, Line, Stroke

MARGIN = 12  # pixels


class Patch:
    """The box that holds a boolean selection, with a margin; or everything, if nothing is selected."""

    def __init__(self, selected: Array) -> None:
        self.part = box_round(selected, MARGIN) if selected.any() else np.s_[0:, 0:]
        self.origin = (self.part[1].start, self.part[0].start)

    def of(self, field: Array) -> Array:
        return np.ascontiguousarray(field[self.part])

    def add(self, layer: Layer, fills: list[Fill], kind: Line, lines: list[Stroke]) -> None:
        """Marks that were made in the box's own pixels. The fills are of areas or of strokes."""
        for fill in fills:
            if isinstance(fill.area, Area):
                layer.fills.append(replace(fill, area=Area(fill.area.distance, self.origin)))
            elif isinstance(fill.area, list) and fill.area:
                layer.fills.append(replace(fill, area=self._moved(fill.area)))
        layer.lines[kind] += self._moved(lines)

    def _moved(self, strokes: list[Stroke]) -> list[Stroke]:
        origin = np.array(self.origin, np.float32)
        return [Stroke(stroke.points + origin, stroke.radii) for stroke in strokes]
