"""A draft's fills and lines as patches. It follows what `render/rasterising.py` does in pixels."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.polygons import Shape, union
from synthesis.imaging.view import View
from synthesis.render.marks import Draft, Fill, Layer, Line, Part, Region, Stroke
from synthesis.render.rasterising import paint_fills
from synthesis.vector.artwork import Patch, colour_of
from synthesis.vector.outlines import moved, outline_of, zoom_of

PARTS_BY_REGION = {
    Region.BACKDROP: Part.BACKGROUND,
    Region.THINGS: Part.CLOTHES,
    Region.SKIN: Part.FACE,
    Region.HAIR: Part.HAIR,
    Region.FEATURE: Part.EYES,
}
PARTS = list(Part)
OUTLINE = "outline"  # One line runs round hair, face and clothes, so it is a part of its own.
PHOTO = View(0, 0, 1, 1, 1)


@dataclass(frozen=True, eq=False)
class Tracer:
    draft: Draft
    matrix: Array  # 2×3, from the photo's pixels to the artwork

    def fills(self, colours: Callable[[list[Fill]], Array], fine: bool) -> Iterator[Patch]:
        """Those of the layers that are `fine`, or of the others, which end at the figure's edge."""
        for layer in self.draft.layers:
            if layer.fine != fine or not layer.fills:
                continue
            matrix = self._from(layer.view)
            for fill, rgb in zip(layer.fills, colours(layer.fills), strict=True):
                shape, softness = outline_of(fill.area, matrix), fill.softness * zoom_of(matrix)
                patch = Patch(shape, colour_of(rgb), part_of(fill), fill.opacity, softness)
                yield patch if fine else patch.within(self.figure)

    def lines(self, layers: Sequence[Layer], pens: Array) -> Iterator[Patch]:
        """`pens` are a `Medium`'s. Ink that is added to a share of the colour beneath is a translucent paint."""
        for kind, (weight, _, through, *ink) in zip(Line, pens, strict=True):
            opacity = float(np.clip(1 - through, 0, 1))
            shapes: dict[str, list[Shape]] = defaultdict(list)
            for layer in layers if weight and opacity else ():
                for stroke in layer.lines[kind]:
                    shape = outline_of([Stroke(stroke.points, weight * stroke.radii)], self._from(layer.view))
                    shapes[OUTLINE if kind is Line.OUTLINE else self._part_under(stroke, layer.view)].append(shape)
            for part, strokes in shapes.items():
                yield Patch(union(strokes), colour_of(np.array(ink) / opacity), part, opacity)

    @cached_property
    def figure(self) -> Shape:
        return outline_of(self.draft.figure, self._from(self.draft.view))

    def _from(self, view: View) -> Array:
        return np.asarray(self.matrix @ np.vstack([view.to(PHOTO), (0, 0, 1)]))

    def _part_under(self, stroke: Stroke, view: View) -> Part:
        """A line belongs with what it lies on. One that runs along an eye or a lip is theirs."""
        limits = np.array(self.draft.view.shape[::-1]) - 1
        x, y = np.clip(moved(stroke.points, view.to(self.draft.view)).round(), 0, limits).astype(int).T
        votes = self._parts[y, x].sum(axis=0)
        return PARTS[int(np.argmax(votes * [6 if part in (Part.EYES, Part.MOUTH) else 1 for part in PARTS]))]

    @cached_property
    def _parts(self) -> Image:
        """How far each pixel of the draft shows each part."""
        layers = [
            replace(layer, fills=[fill for fill in layer.fills if not fill.softness]) for layer in self.draft.layers
        ]
        return paint_fills(
            layers, self.draft.view, lambda fills: 255 * np.array([[part_of(f) is p for p in PARTS] for f in fills])
        )


def part_of(fill: Fill) -> Part:
    return fill.part or PARTS_BY_REGION[fill.region]
