"""Says what each pixel of a component shows, with the help of labels.toml."""

from typing import Any

import cv2
import numpy as np
from scipy import ndimage

from scripts.train_cartoons.artists.layers import Layer
from scripts.train_cartoons.drawn.sheet import FEATURES, GENEROSITY
from scripts.train_cartoons.example import SIDE, any_of
from synthesis.imaging.arrays import Array
from synthesis.training.cartoon.parsing import Label

Notes = dict[str, Any]  # one artist's table in labels.toml
THICKEST_LINE = 11  # pixels; ink that is wider is hair


def labels_of(layer: Layer, notes: Notes, head: str) -> Array:
    """Zero where the layer shows nothing. `head` is the variant of the head."""
    kind = notes["components"].get(layer.component, ["BODY"])[0]
    if kind == "SKIN":
        labels = _skin(notes, head) * layer.solid
    elif kind == "BODY":
        labels = (
            np.where(_grown(layer.dyed[..., 2] > 128, 2 * THICKEST_LINE - 3), any_of(Label.CLOTHES), any_of(Label.NECK))
            * layer.solid
        )
    elif kind == "WHOLE_HEAD":
        labels = _whole_head(layer, notes)
    elif kind == "MARKS":
        labels = _marks(layer, notes)
    elif kind == "HAIR":
        labels = _hair(layer, notes)
    else:
        labels = _one_thing(layer.solid, Label[kind])
    return np.asarray(labels, np.uint16)


def above_jaw(notes: Notes, head: str) -> Array:
    """The head lies within this, without its ears."""
    jaw = notes["jaw"].get(head) or notes["jaw"]["all"]
    return _polygons([[[0, 0], [0, jaw[0][1]], *jaw, [SIDE, jaw[-1][1]], [SIDE, 0]]]) & ~_polygons(notes["ears"])


def _polygons(corners: list[Any]) -> Array:
    return cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [np.array(each) for each in corners], (1,)) > 0


def _disc(width: int) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))


def _grown(mask: Array, width: int) -> Array:
    return cv2.dilate(mask.astype(np.uint8), _disc(width)) > 0


def _closed(mask: Array, width: int) -> Array:
    return ~_grown(~_grown(mask, width), width)


def _skin(notes: Notes, head: str) -> Array:
    labels = np.where(above_jaw(notes, head), any_of(Label.FACE), any_of(Label.NECK))
    labels[_polygons(notes["ears"])] = any_of(Label.EAR)
    labels[notes.get("open_neck", SIDE) :] |= any_of(Label.GROUND)
    return labels


def _one_thing(solid: Array, label: Label) -> Array:
    if label in (Label.EYE, Label.MOUTH):  # Their whites are often bare paper.
        solid = ndimage.binary_fill_holes(_closed(solid, 9))
    if label == Label.BEARD:
        return np.where(solid, any_of(label), _closed(solid, 9) * any_of(label, Label.FACE))
    return (_grown(solid, GENEROSITY + 2) if label in FEATURES else solid) * any_of(label)


def _hair(layer: Layer, notes: Notes) -> Array:
    if layer.variant in notes.get("hats", ()):
        return layer.solid * any_of(Label.HAT)
    ornament = any_of(Label.HAIR, Label.HAT, Label.FACE, Label.EAR)
    return np.where(layer.dyed[..., 0] > 128, ornament, _closed(layer.solid, 5) * any_of(Label.HAIR))


def _whole_head(layer: Layer, notes: Notes) -> Array:
    skin, hair, cloth = (layer.dyed > 128).transpose(2, 0, 1)
    skin = _grown(~_grown(~skin, 5), 5)
    thick = _grown(~_grown(skin | ~layer.solid, THICKEST_LINE + 2), THICKEST_LINE + 4)
    bare = skin | (_grown(skin, 2 * THICKEST_LINE - 1) & ~thick & ~_grown(hair | cloth, THICKEST_LINE))
    covering = any_of(Label.HAT if layer.variant in notes["hats"] else Label.HAIR)
    labels = np.where(bare, _skin(notes, layer.variant), np.where(_grown(cloth, 7), any_of(Label.HAT), covering))
    return np.asarray(labels * layer.solid)


def _marks(layer: Layer, notes: Notes) -> Array:
    solid, cuts = layer.solid, notes.get("cuts", {}).get(layer.variant, [])
    solid[cuts] = False
    anchors = [(Label[name], point) for name, points in notes["anchors"].items() for point in points]
    _, pieces, _, centres = cv2.connectedComponentsWithStats(solid.astype(np.uint8))
    names = [Label.GROUND]
    for centre in centres[1:]:
        near = min(anchors, key=lambda anchor: np.hypot(*(centre - anchor[1])))[0]
        if cuts and near in (Label.BROW, Label.EYE):
            near = Label.BROW if centre[1] < cuts[0] else Label.EYE
        names.append(near)
    named, labels = np.array(names)[pieces.astype(int)], np.zeros((SIDE, SIDE), np.uint16)
    for label in (Label.FACE, Label.MOUTH, Label.EYE, Label.NOSE, Label.BROW):
        mark = _one_thing(named == label, label)
        labels = np.where(mark, mark, labels)
    return labels
