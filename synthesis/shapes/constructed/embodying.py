"""Putting a constructed head on a small body. All that is needed is read from the head's own marks."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import ellipse, union
from synthesis.render.marks import Layer, Line, Part, Polygons, Region
from synthesis.scene.line_up import Stand
from synthesis.shapes.bodies.joining import Manner, join_body
from synthesis.shapes.bodies.overlap import shape_of
from synthesis.shapes.sheet import tagged, tagged_as_body
from synthesis.sitter.description import Description

USUAL_PEN, CHIN_RADIUS, CLEARANCE = 1.5, 10, 14  # in pixels


def embody(
    sitter: Description, layer: Layer, stand: Stand, ceiling: float, manner: Callable[[Description, Manner], Manner]
) -> Layer:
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
    # A pen that suits a big head may be too broad for fingers.
    pen = min(pen, np.sqrt(pen * USUAL_PEN))
    layer = _under(
        ceiling, layer, min(shape.bounds[1] for _, shape in forms), np.array([chin.centroid.x, face.bounds[3]])
    )
    joined = join_body(sitter.head, layer, front, face.bounds[3], stand, manner(sitter, Manner(skin.colour, pen)))
    fills = joined.behind + joined.head.fills + tagged(Part.BODY, joined.ground) + joined.arms
    return Layer(layer.view, True, tagged_as_body(fills))


def _under(ceiling: float, layer: Layer, crown: float, chin: Array) -> Layer:
    """A head that was built taller than the frame allows for shrinks towards its chin."""
    view = layer.view
    room = chin[1] - (ceiling - view.top) * view.scale - CLEARANCE
    scale = view.scale * max((chin[1] - crown) / room, 1)
    left, top = view.box[:2] + chin / view.scale - chin / scale
    return replace(layer, view=replace(view, left=left, top=top, scale=scale))
