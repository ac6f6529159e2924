"""Putting a constructed head on a small body. All that is needed is read from the head's own marks."""

from collections.abc import Callable

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.polygons import ellipse, union
from synthesis.render.marks import Layer, Line, Polygons, Region
from synthesis.scene.line_up import Stand
from synthesis.shapes.bodies.joining import Manner, join_body
from synthesis.shapes.bodies.overlap import shape_of
from synthesis.sitter.description import Description

USUAL_PEN, CHIN_RADIUS = 1.3, 10  # in pixels


def embody(sitter: Description, layer: Layer, stand: Stand, manner: Callable[[Description, Manner], Manner]) -> Layer:
    """The face must be the largest fill of skin that has a form."""
    forms = [(fill, shape_of(fill.area)) for fill in layer.fills if fill.form and isinstance(fill.area, Polygons)]
    number = int(np.argmax([shape.area * (fill.region is Region.SKIN) for fill, shape in forms]))
    skin, face = forms[number]
    chin = ellipse(np.array([sitter.head.points[CHIN, 0], face.bounds[3] - CHIN_RADIUS]), CHIN_RADIUS)
    # Of the hair, only a beard is in front of the body.
    beard = [shape for _, shape in forms[number:] if shape.intersects(chin)]
    front = union([*beard, *(shape for fill, shape in forms if fill.region is not Region.HAIR)])
    inks = [fill.area for fill in layer.fills if fill.line is Line.OUTLINE and isinstance(fill.area, list)]
    pen = np.median(np.concatenate([stroke.radii for ink in inks for stroke in ink] or [np.array([USUAL_PEN])]))
    joined = join_body(sitter.head, layer, front, face.bounds[3], stand, manner(sitter, Manner(skin.colour, pen)))
    return Layer(layer.view, True, joined.behind + joined.head.fills + joined.ground + joined.arms)
