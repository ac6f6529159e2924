"""Each flat medium as patches. `medium/flat.py` and `medium/painting.py` draw the same in pixels."""

from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from synthesis.guided.detailed.texture import textured
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.colour import grey, to_rgb
from synthesis.imaging.fields import grown
from synthesis.imaging.view import View
from synthesis.medium.medium import PLAIN, Medium
from synthesis.options import Options
from synthesis.render.backdrops import Backdrop
from synthesis.render.marks import Draft, Fill
from synthesis.render.rasterising import area_coverage
from synthesis.scene.viewport import Viewport
from synthesis.vector import grounds
from synthesis.vector.artwork import SIDE, Patch
from synthesis.vector.drafts import Tracer

EDGE_REACH = 1  # pixels round the figure, in which its own texture strays into the backdrop's


def size_of(viewport: Viewport, options: Options) -> Array:
    """The artwork's width and height, in the proportions of the picture that these options give."""
    return np.asarray(np.multiply(viewport.level.with_longest_side(options.size).shape[::-1], SIDE / options.size))


def in_flat_colour(backdrop: Backdrop, draft: Draft, viewport: Viewport, options: Options) -> Iterator[Patch]:
    def colours(fills: list[Fill]) -> Array:
        return to_rgb(np.array([fill.colour for fill in fills]))

    tracer = _tracer(draft, viewport, options)
    if options.effective_background == "style":
        yield from grounds.designed(backdrop, size_of(viewport, options))
    for fine, fills in ((False, tracer.traced_fills), (True, tracer.fine_fills)):
        yield from fills(colours)
        yield from tracer.lines([layer for layer in draft.layers if layer.fine == fine], PLAIN.pens)


def in_medium(
    medium: Medium, draft: Draft, texture: Image | None, canvas: View, viewport: Viewport, options: Options
) -> Iterator[Patch]:
    """A flat medium's `texture` adds nothing to the figure, but may light the backdrop round it."""
    whose = options.colours or medium.colours

    def toned(picture: Image) -> Image:
        return cv2.LUT(grey(picture), medium.tones) if whose == "style" and medium.palette.is_grey else picture

    def colours(fills: list[Fill]) -> Array:
        return np.asarray(toned(medium.palette.colours(fills, whose).round().clip(0, 255).astype(np.uint8)[None])[0])

    if options.effective_background in ("style", "photo"):
        ground = cv2.resize(medium.backdrop, canvas.shape[::-1])
        ground = ground if texture is None else toned(textured(ground, texture, medium.ceiling))
        figure = grown(area_coverage(draft.figure, draft.view, canvas), EDGE_REACH)
        cut = partial(viewport.cut, canvas=canvas, size=SIDE)
        yield from grounds.learned(cut(ground), cut(figure), size_of(viewport, options))
    tracer = _tracer(draft, viewport, options)
    yield from tracer.traced_fills(colours)
    yield from tracer.fine_fills(colours)
    yield from tracer.lines(draft.layers, medium.pens)


def _tracer(draft: Draft, viewport: Viewport, options: Options) -> Tracer:
    origin, *axes = viewport.shares(np.array([(0, 0), (1, 0), (0, 1)])) * size_of(viewport, options)
    return Tracer(draft, np.column_stack([*(axis - origin for axis in axes), origin]))
