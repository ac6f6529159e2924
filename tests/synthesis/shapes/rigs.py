"""Real descriptions, changed in one respect, and rigs of them."""

from dataclasses import replace
from functools import cache

import numpy as np

from synthesis import Analysis, Options
from synthesis.imaging.areas import where_positive
from synthesis.imaging.polygons import contains
from synthesis.imaging.spline import pixel_grid
from synthesis.pipeline import scene_of
from synthesis.shapes.rigged.design import TOON
from synthesis.shapes.rigged.rig import Rig
from synthesis.sitter.description import measure
from tests.synthesis.sitters import astronaut


@cache
def described(photo=astronaut):
    return measure(scene_of(Analysis(photo()), Options()).sitters[0])


def changed(description, points=None, depth=None, **appearance):
    sitter = description.head.sitter
    face = sitter.face if points is None else replace(sitter.face, points=points.astype(np.float32))
    face = face if depth is None else replace(face, depth=depth)
    sitter = replace(sitter, face=face, appearance=replace(sitter.appearance, **appearance))
    flow = replace(description.head.hair_flow, texture=sitter.appearance.hair_texture)
    return replace(description, head=replace(description.head, sitter=sitter, hair_flow=flow))


def rig(description=None, design=TOON):
    return Rig(description or described(), design)


def field_of(shape):
    """The distance field, in the astronaut's pixels, of a shape in her head's space."""
    inside = contains(shape, rig().upright(pixel_grid(described().head.hair.shape)))
    return where_positive(inside.astype(np.float32) - 0.5)
