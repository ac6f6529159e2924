"""Painting a draft in a medium: its colours, then its texture, then its pens."""

from dataclasses import replace
from functools import partial, reduce

import cv2
import numpy as np

from synthesis.face.landmarks import OVAL
from synthesis.guided.bent.laying import Laid
from synthesis.guided.detailed.guides import texture_view
from synthesis.guided.detailed.texture import strengthened, textured
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.compiling import compiled
from synthesis.imaging.fields import blur, noise
from synthesis.imaging.view import View
from synthesis.medium.bleeding import bled
from synthesis.medium.fitting import fitted
from synthesis.medium.grain import grain_over
from synthesis.medium.habits import habitual_marks, in_proportion
from synthesis.medium.medium import Medium
from synthesis.medium.modelling import modelled
from synthesis.medium.redrawing import finely_textured
from synthesis.options import DEFAULT_SIZE, Options
from synthesis.render.features import LifelikeFace
from synthesis.render.finishing import lay_over
from synthesis.render.marks import Draft, Layer, Line, Region
from synthesis.render.rasterising import area_coverage, line_coverage, paint_fills

# The size of a face, in texture pixels, in a usual portrait.
USUAL_FACE = 480
SOFT_EDGE = 0.008  # in face sizes
SOFT_EDGE_GAIN, SOFT_EDGE_INSET = 1.6, 150  # applied to the blurred opacity, out of 255
SPARED_BY_FACE_SIZE = ((0.07, 0.22), (215, 0))  # how much of the texture a face is spared, out of 255, by its share
LINE_EDGE = 90  # the coverage, out of 255, at the edge of an artist's own line
# The unevenness of paper, on which a dry line breaks up.
TOOTH = noise((251, 251), 0.6)


def paint(draft: Draft, medium: Medium, laid: Laid | None, canvas: View, options: Options) -> tuple[Image, Image]:
    """The picture and its opacity. `laid` is from guided synthesis."""
    cut_out = options.effective_background not in ("style", "photo")
    colours = options.colours or medium.colours
    hair = canvas.take(laid.hair[0], laid.view) if laid and laid.hair else None
    flowing = canvas.take(laid.texture, laid.view) if laid and medium.bleed else None
    picture, opacity = underpainting(draft, medium, canvas, colours, cut_out, flowing, hair)
    if laid:
        picture, opacity = fitted(picture, opacity, laid, medium, canvas, draft.faces[0].size * canvas.scale, cut_out)
        if options.size > DEFAULT_SIZE and not medium.is_flat:
            marked = _in_fine_pixels(picture, laid, draft, medium, canvas, options.size)
        else:
            marked = textured(picture, _with_own_marks(laid, draft, medium, canvas), medium.ceiling)
        if colours == "style" and medium.palette.is_grey:
            cv2.applyColorMap(cv2.cvtColor(marked, cv2.COLOR_RGB2GRAY), medium.tones.reshape(256, 1, 3), marked)
        picture = _spare_small_faces(marked, picture, draft, canvas)
    if laid and laid.ink:
        _, _, through, *ink = medium.pens[Line.FEATURE]
        coverage = canvas.take(laid.ink.cover, laid.view)
        if (zoom := options.size / DEFAULT_SIZE) > 1:  # The lines' edges stay a pixel wide.
            coverage = cv2.addWeighted(coverage, zoom, coverage, 0, (1 - zoom) * LINE_EDGE)
        _ink(picture, opacity, coverage, np.flatnonzero(coverage > 0), 0.0, 0.0, np.array(ink) / max(1 - through, 0.01))
    else:
        for kind, (weight, roughness, through, *ink) in zip(Line, medium.pens, strict=True):
            if weight:
                coverage = line_coverage(draft.layers, kind, canvas, weight)
                _ink(picture, opacity, coverage, np.flatnonzero(coverage > 0), roughness, through, np.array(ink))
    if medium.habits.any():
        picture, opacity = in_proportion(medium.habits, draft, canvas, picture, opacity)
    return picture, opacity


def underpainting(
    draft: Draft,
    medium: Medium,
    canvas: View,
    colours: str | None = None,
    cut_out: bool = False,
    texture: Image | None = None,
    hair: Image | None = None,
) -> tuple[Image, Image]:
    """The fills, modelled, and their opacity. A cut-out has no backdrop, and strokes will make the edge of `hair`."""
    mixed = partial(medium.palette.colours, whose=colours)
    picture = paint_fills([layer for layer in draft.layers if not layer.fine], canvas, mixed)
    opacity = area_coverage(draft.figure, draft.view, canvas)
    if medium.bleed:
        reach = medium.bleed * max(face.size for face in draft.faces) * canvas.scale / USUAL_FACE
        picture = blur(picture, reach) if texture is None else bled(picture, texture, 5 * reach)
    if medium.has_soft_edges:
        # Only inwards: beyond the figure there is no colour to fade.
        soft = blur(opacity, SOFT_EDGE * draft.faces[0].size * canvas.scale)
        soft = cv2.addWeighted(soft, SOFT_EDGE_GAIN, soft, 0, -SOFT_EDGE_INSET)
        opacity = np.minimum(opacity, soft if hair is None else np.maximum(soft, hair))
    fine = [_as_features(layer) if medium.repertoire else layer for layer in draft.layers if layer.fine]
    if cut_out:
        # Glasses and earrings may reach beyond the figure.
        paint_fills(fine, canvas, lambda fills: np.full((len(fills), 1), 255), opacity[..., None])
    else:
        picture = lay_over(picture, opacity, cv2.resize(medium.backdrop, canvas.shape[::-1]))
        opacity[:] = 255
    picture, own_shading = paint_fills(fine, canvas, mixed, picture), medium.own_shading
    return modelled(picture, draft, canvas, medium.modelling, medium.ceiling, hair is not None, own_shading), opacity


def _as_features(layer: Layer) -> Layer:
    """Glasses keep their darkness, though the artist may leave clothes as paper."""
    if not isinstance(layer, LifelikeFace):
        return layer
    fills = [replace(fill, region=Region.FEATURE) if fill.region == Region.THINGS else fill for fill in layer.fills]
    return replace(layer, fills=fills)


def _with_own_marks(laid: Laid, draft: Draft, medium: Medium, canvas: View) -> Image:
    """The texture on a canvas, with the medium's grain and habits, which come from no one patch."""
    texture = canvas.take(laid.texture, laid.view)
    marks = [grain_over(area_coverage(draft.figure, draft.view, canvas), medium.grain)] if medium.grain.any() else []
    marks += [habitual_marks(medium.habits, draft, canvas)] if medium.habits[..., 0].any() else []
    return strengthened(texture, reduce(np.add, marks)) if marks else texture


def _in_fine_pixels(flat: Image, laid: Laid, draft: Draft, medium: Medium, canvas: View, size: int) -> Image:
    view = texture_view(draft.frame)
    texture = _with_own_marks(laid, draft, medium, view)
    return finely_textured(flat, canvas, texture, view, medium, min(size / DEFAULT_SIZE - 1, 1))


def _spare_small_faces(marked: Image, flat: Image, draft: Draft, canvas: View) -> Image:
    """Strokes do not shrink with a face, and would hide the features of a small one."""
    spared = np.zeros(canvas.shape, np.uint8)
    for face in (face.moved(canvas.matrix) for face in draft.faces):
        amount = np.interp(face.size / max(canvas.shape), *SPARED_BY_FACE_SIZE)
        cv2.fillPoly(spared, [face.points[OVAL].round().astype(np.int32)], float(amount))
    return lay_over(flat, blur(spared, max(canvas.shape) / 500), marked) if spared.any() else marked


@compiled
def _ink(
    picture: Image, opacity: Image, coverage: Image, inked: Array, roughness: float, through: float, ink: Array
) -> None:
    for pixel in inked:
        y, x = divmod(pixel, picture.shape[1])
        covered = opacity[y, x] + coverage[y, x] * (1 - opacity[y, x] / 255)
        opacity[y, x] = np.uint8(covered + 0.5)
        amount = coverage[y, x] / covered * (1 + roughness * TOOTH[y % len(TOOTH), x % len(TOOTH)])
        for channel in range(3):
            under = picture[y, x, channel]
            mixed = under + (under * through + ink[channel] - under) * amount
            picture[y, x, channel] = np.uint8(min(max(mixed + 0.5, 0), 255))
