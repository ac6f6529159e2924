"""A draft from layers whose fills have forms. Its figure and its guide are worked out from the marks themselves."""

from collections.abc import Callable
from functools import cache

import numpy as np

from synthesis.imaging.areas import Area, where_positive
from synthesis.imaging.arrays import Field
from synthesis.imaging.fields import blur
from synthesis.imaging.view import View
from synthesis.render.marks import Draft, Fill, Layer, Line
from synthesis.render.rasterising import paint_fills
from synthesis.scene.composition import Scene
from synthesis.sitter.maps import tone_of

GUIDE_SOFTNESS = 1.2  # in the draft's pixels


def assemble(scene: Scene, layers: list[Layer], scenery: tuple[Layer, Field] | None = None) -> Draft:
    """`scenery` is a layer to go behind, and the distance field of all that it covers."""
    view, shown = scene.view, [scenery[0], *layers] if scenery else layers

    @cache
    def figure() -> Area:
        return Area(np.maximum(_figure(layers, view), scenery[1]) if scenery else _figure(layers, view))

    tone = cache(lambda: _tone(shown, view, figure().distance))
    return Draft(scene.frame, view, shown, figure, tone, scene.faces, scene.sitters[0].light.monochrome)


def _tone(layers: list[Layer], view: View, figure: Field) -> Field:
    lightness = paint_fills(
        _only(layers, lambda fill: fill.line is None and not fill.softness),
        view,
        lambda fills: np.array([[2.55 * fill.colour[0]] for fill in fills]),
    )
    return tone_of(blur(np.where(figure > 0, lightness[..., 0] / np.float32(2.55), 100), GUIDE_SOFTNESS))


def _figure(layers: list[Layer], view: View) -> Field:
    covered = paint_fills(
        _only(layers, lambda fill: bool(fill.form) or fill.line is Line.OUTLINE),
        view,
        lambda fills: np.full((len(fills), 1), 255),
    )
    return where_positive(blur(covered[..., 0] * np.float32(1 / 255), 0.8) - 0.6)


def _only(layers: list[Layer], is_wanted: Callable[[Fill], bool]) -> list[Layer]:
    return [Layer(layer.view, fills=list(filter(is_wanted, layer.fills))) for layer in layers]
