"""Painting a draft in a style: its colours, then its texture, then its pens."""

import cv2
import numba
import numpy as np

from synthesis.arrays import Array, Field, Image
from synthesis.colour.finishing import over
from synthesis.draft.compose import Draft
from synthesis.draft.marks import Line
from synthesis.draft.render import line_coverage, paint_washes, shape_coverage
from synthesis.guided.detailed import synthesise
from synthesis.guided.guides import make_guides, texture_view
from synthesis.guided.texture import PEDESTAL
from synthesis.options import Options
from synthesis.styles.style import Style
from synthesis.view import View


def paint(draft: Draft, style: Style, canvas: View, options: Options) -> tuple[Image, Image]:
    """The picture and its opacity."""
    cut_out = options.backdrop not in ("style", "photo")
    picture, opacity = flat_colours(draft, style, canvas, options.colours or style.colours, cut_out)
    if style.examples:
        texture, source = synthesise(make_guides(draft), style.library), texture_view(draft.view)
        _apply_texture(picture, texture if source == canvas else canvas.take(texture, source))
    for kind, pen in zip(Line, style.pens, strict=True):
        if pen[0]:
            _ink(
                picture, opacity, line_coverage(draft.layers, kind, canvas, pen[0]), pen[1], pen[2:].astype(np.float32)
            )
    return picture, opacity


def flat_colours(draft: Draft, style: Style, canvas: View, colours: str | None, cut_out: bool) -> tuple[Image, Image]:
    picture = paint_washes(draft.layers, canvas, lambda washes: style.palette.colours(washes, colours))
    opacity = shape_coverage(draft.figure, draft.view, canvas)
    if cut_out:
        return picture, opacity
    backdrop = cv2.resize(style.backdrop, canvas.shape[::-1], interpolation=cv2.INTER_LINEAR)
    return over(picture, opacity, backdrop), np.full_like(opacity, 255)


@numba.njit(cache=True, fastmath=True)
def _apply_texture(picture: Image, texture: Field) -> None:
    values, ratios = picture.reshape(-1), texture.reshape(-1)
    for i in range(len(values)):
        textured = (np.float32(values[i]) + np.float32(PEDESTAL)) * ratios[i] - np.float32(PEDESTAL - 0.5)
        values[i] = np.uint8(min(max(textured, np.float32(0)), np.float32(255)))


@numba.njit(cache=True, fastmath=True)
def _ink(picture: Image, opacity: Image, coverage: Image, through: float, ink: Array) -> None:
    for y in range(picture.shape[0]):
        for x in range(picture.shape[1]):
            if coverage[y, x]:
                covered = opacity[y, x] + coverage[y, x] * (1 - opacity[y, x] / 255)
                opacity[y, x] = np.uint8(covered + 0.5)
                for channel in range(3):
                    under = picture[y, x, channel]
                    inked = min(max(under * through + ink[channel], 0), 255)
                    picture[y, x, channel] = np.uint8(under + (inked - under) * coverage[y, x] / covered + 0.5)
