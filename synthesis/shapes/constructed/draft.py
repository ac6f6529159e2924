"""Putting a draft together: the scenery, if there is any, and then each person from the back."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np

from synthesis.imaging.areas import Area, where_positive
from synthesis.imaging.arrays import Field
from synthesis.imaging.fields import blur
from synthesis.imaging.view import View
from synthesis.render.marks import Draft, Fill, Layer, Line
from synthesis.render.rasterising import paint_fills
from synthesis.scene.composition import Scene
from synthesis.shapes.constructed.placing import Below, Placing
from synthesis.shapes.constructed.scenery import draw_scenery, head_mask, shows_bodies
from synthesis.sitter.crop import FACE_SIZE
from synthesis.sitter.description import Description
from synthesis.sitter.maps import tone_of

SMALL_FACE, BOLDEST = 0.4, 2  # a share of the frame, and how many times bolder such a face's lines may be
GUIDE_SOFTNESS = 1.2  # in the draft's pixels


def construct(
    scene: Scene, sitters: Iterable[Description], draw_bust: Callable[[Description, Placing], list[Fill]]
) -> Draft:
    """`draw_bust` gives its marks in the sitter's pixels."""
    view, layers = scene.view, []
    heads = np.zeros(view.shape, np.float32)
    for sitter in sitters:
        layers.append(Layer(sitter.head.sitter.view, True, draw_bust(sitter, _placing(scene, sitter))))
        if shows_bodies(scene):
            heads += view.take(head_mask(sitter.head), sitter.head.sitter.view, outside=0)
    # Whoever is lower in the picture stands in front.
    layers = [layers[number] for number in np.argsort([face.centre[1] + face.size for face in scene.faces])]
    figure = _figure(layers, view)
    if shows_bodies(scene):
        scenery, area = draw_scenery(scene, heads)
        layers, figure = [scenery, *layers], np.maximum(figure, area)
    lightness = paint_fills(
        _only(layers, lambda fill: fill.line is None and not fill.softness),
        view,
        lambda fills: np.array([[2.55 * fill.colour[0]] for fill in fills]),
    )
    guide = blur(np.where(figure > 0, lightness[..., 0] / np.float32(2.55), 100), GUIDE_SOFTNESS)
    monochrome = scene.sitters[0].light.monochrome
    return Draft(scene.frame, view, layers, Area(figure), tone_of(guide), scene.faces, monochrome)


def _placing(scene: Scene, sitter: Description) -> Placing:
    view, frame = sitter.head.sitter.view, scene.frame
    left, top, right, bottom = frame.box
    corners = np.array([[(left, top), (right, top), (left, bottom), (right, bottom)]])
    share = FACE_SIZE / view.scale * frame.scale / max(frame.shape)
    return Placing(
        cv2.transform(corners, view.matrix)[0],
        Below.OWN_NECK if shows_bodies(scene) else Below.SHOULDERS,
        sitter.head.sitter.face.roll + scene.viewport.turn,
        float(np.clip(np.sqrt(SMALL_FACE / share), 1, BOLDEST)),
    )


def _figure(layers: list[Layer], view: View) -> Field:
    covered = paint_fills(
        _only(layers, lambda fill: bool(fill.form) or fill.line is Line.OUTLINE),
        view,
        lambda fills: np.full((len(fills), 1), 255),
    )
    return where_positive(blur(covered[..., 0] * np.float32(1 / 255), 0.8) - 0.6)


def _only(layers: list[Layer], is_wanted: Callable[[Fill], bool]) -> list[Layer]:
    return [Layer(layer.view, fills=list(filter(is_wanted, layer.fills))) for layer in layers]
