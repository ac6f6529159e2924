"""Where the person goes on a sticker. All that is needed is read from their marks, so any shapes will do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import Shape
from synthesis.imaging.view import View
from synthesis.render.marks import Fill, Layer, Line, Part, Polygons
from synthesis.scene.viewport import Viewport, rotation
from synthesis.stickers.catalogue import EDGE, MARGIN, SIDE

CANVAS = View(0, 0, 1, SIDE, SIDE)
INSET = MARGIN + EDGE + 4  # Nothing is drawn nearer to the sticker's sides. The rest allows for outlines.
HIGHEST_CHIN, LOWEST_CHIN, WIDEST_FACE = 326, 356, 224
TOP = INSET + 4
SHOULDERS = 112  # Clothes that end less far below the chin are only a collar or a scarf.
PENS = (1.2, 2.8)  # One that suits a big head may be too broad for fingers.


@dataclass(frozen=True, eq=False)
class Layout:
    """In the sticker's pixels."""

    viewport: Viewport
    view: View  # of the person's layer
    head: Points  # its convex outline, with hair and hat
    chin: Array
    half_width: float  # of the face
    pen: float
    skin: Array
    sleeve: Array | None  # None if the artist draws no shoulders

    def to_layer(self, points: Points) -> Points:
        matrix = self.viewport.to(self.view, self.viewport.level)
        return np.asarray(points @ matrix[:, :2].T + matrix[:, 2], np.float32)

    def possible(self, lean: float) -> float:
        """As much of a lean from the chin as keeps the head on the sticker."""
        for share in (1, 0.7, 0.4):
            head = (self.head - self.chin) @ rotation(share * lean).T + self.chin
            if np.abs(head - SIDE / 2).max() <= SIDE / 2 - INSET:
                return share * lean
        return 0

    @property
    def unit(self) -> float:
        """A pixel of the sticker, in those of the layer."""
        return self.view.scale / self.viewport.level.scale


def layout_of(layers: Sequence[Layer], viewport: Viewport) -> Layout:
    """One that holds the whole head in each of these layers, which show one person's expressions."""
    first, level = layers[0], viewport.level
    face = max((fill for fill in _forms(first) if fill.part is Part.FACE), key=_size)
    (left, _), (right, chin) = _corners(_in_result(_points(face), first, viewport))
    outline = np.vstack([_in_result(np.vstack([*map(_points, _forms(each))]), each, viewport) for each in layers])
    head = cv2.convexHull(outline[outline[:, 1] < chin - 0.2 * (right - left)].astype(np.float32))[:, 0]
    (low, crown), (high, _) = _corners(head)
    zoom = min((LOWEST_CHIN - TOP) / (chin - crown), (SIDE - 2 * TOP) / (high - low), WIDEST_FACE / (right - left))
    anchor = np.array([(low + high) / 2, chin])
    place = np.array([SIDE / 2, max(TOP + zoom * (chin - crown), HIGHEST_CHIN)])
    x, y = viewport.to(CANVAS, level) @ (*(anchor + (SIDE / 2 - place) / zoom), 1) + 0.5
    scale = zoom * level.scale
    return Layout(
        replace(viewport, level=View(x - SIDE / 2 / scale, y - SIDE / 2 / scale, scale, SIDE, SIDE), automatic=None),
        first.view,
        place + zoom * (head - anchor),
        place + zoom * (np.array([(left + right) / 2, chin]) - anchor),
        zoom * (right - left) / 2,
        float(np.clip(_pen(first) * scale / first.view.scale, *PENS)),
        face.colour,
        _cloth(first, _points(face)[:, 1].max(), SHOULDERS * first.view.scale / scale),
    )


def nudge(shape: Shape) -> Array:
    """The least move that brings it onto the sticker."""
    start, end = np.reshape(shape.bounds, (2, 2))
    return np.asarray(np.maximum(INSET - start, 0) - np.maximum(end - (SIDE - INSET), 0))


def _pen(layer: Layer) -> float:
    inks = [fill.area for fill in layer.fills if fill.line is Line.OUTLINE and isinstance(fill.area, list)]
    return float(np.median(np.concatenate([stroke.radii for ink in inks for stroke in ink] or [np.zeros(1)])))


def _cloth(layer: Layer, chin: float, least_depth: float) -> Array | None:
    """The colour of the outermost thing that reaches the shoulder: a jacket, and not the shirt under it."""
    things = [fill for fill in layer.fills if fill.part is Part.CLOTHES and isinstance(fill.area, Polygons)]
    worn = [fill for fill in things if fill.opacity == 1 and fill.shade == 0 and _points(fill)[:, 1].mean() > chin]
    if not any(_points(fill)[:, 1].max() > chin + least_depth for fill in worn):
        return None
    left, right = np.percentile(_points(whole := max(worn, key=_size))[:, 0], (0, 100))
    large = [fill for fill in worn if _size(fill) > 0.2 * _size(whole)]
    return [fill for fill in large if _points(fill)[:, 0].min() < left + 0.1 * (right - left)][-1].colour


def _forms(layer: Layer) -> list[Fill]:
    return [fill for fill in layer.fills if fill.form and isinstance(fill.area, Polygons)]


def _points(fill: Fill) -> Points:
    assert isinstance(fill.area, Polygons)
    return fill.area.points


def _size(fill: Fill) -> float:
    return cv2.contourArea(_points(fill).astype(np.float32))


def _in_result(points: Points, layer: Layer, viewport: Viewport) -> Points:
    matrix = cv2.invertAffineTransform(viewport.to(layer.view, viewport.level))
    return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])


def _corners(points: Points) -> tuple[Array, Array]:
    return points.min(axis=0), points.max(axis=0)
