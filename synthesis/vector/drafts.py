"""A draft's fills and lines as patches. It follows what `render/rasterising.py` does in pixels."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.polygons import Shape, opened, swollen, union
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
UNDERLAY = "underlay"  # the whole figure, which shows in the slivers between its parts
SLIVER = 0.8  # half the width of the widest
PHOTO = View(0, 0, 1, 1, 1)

Colours = Callable[[list[Fill]], Array]  # RGB for each


@dataclass(frozen=True, eq=False)
class Tracer:
    draft: Draft
    matrix: Array  # 2×3, from the photo's pixels to the artwork

    def fine_fills(self, colours: Colours) -> Iterator[Patch]:
        for layer in self.draft.layers:
            yield from self._fills(layer, colours) if layer.fine else ()

    def traced_fills(self, colours: Colours) -> list[Patch]:
        """Those of the layers that are not fine, which end at the figure's edge."""
        base, *heads = [self._fills(layer, colours) for layer in self.draft.layers if not layer.fine] or [[]]
        above = [patch for head in heads for patch in head]
        if base and above and base[0].opacity == 1:
            # Each colour of the clothes runs on under the head, where it would repeat the outline of every curl.
            covered = union(patch.shape for patch in above if patch.opacity == 1 and not patch.softness)
            open_to_view = swollen(opened(self.figure - covered, SLIVER), 4 * SLIVER)
            base = [replace(base[0], part=UNDERLAY), *(patch.within(open_to_view) for patch in base)]
        return [patch.within(self.figure) for patch in base + above]

    def _fills(self, layer: Layer, colours: Colours) -> list[Patch]:
        matrix = self._from(layer.view)
        return [
            Patch(
                outline_of(fill.area, matrix),
                colour_of(rgb),
                part_of(fill),
                fill.opacity,
                fill.softness * zoom_of(matrix),
            )
            for fill, rgb in zip(layer.fills, colours(layer.fills) if layer.fills else (), strict=True)
        ]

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
