"""Keeping a caricature kind. Racist cartoons narrow and slant eyes, swell noses and lips, and shrink foreheads."""

from functools import cache

import numpy as np

from synthesis.caricature import proportions as of
from synthesis.face import landmarks as at
from synthesis.face.key_points import PARTS, rows
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import ramp

# The least and most change at strength 1, as shares of the length on the mean face.
LIMITS = {
    of.FOREHEAD_HEIGHT: (-0.03, np.inf),
    of.EYE_WIDTH: (0, np.inf),
    of.NOSE_WIDTH: (-np.inf, 0.04),
    of.NOSE_LENGTH: (-np.inf, 0.1),
    of.MOUTH_HEIGHT: (-np.inf, 0.1),
    of.MOUTH_WIDTH: (-np.inf, 0.2),
}
# Once lips are thicker than the mean by the first share, the mouth changes less; by the second, it is `SPARED` most.
FULL_LIPS, SPARED = (0.1, 0.25), 0.7
MOUTH = rows(*PARTS["mouth"])


def restrained(movement: Array, traits: Array) -> Array:
    for span, (least, most) in LIMITS.items():
        movement = limited(movement, span, least, most)
    # An eye that grew wider and no taller would look narrowed.
    movement = limited(movement, of.EYE_HEIGHT, of.EYE_WIDTH.change(movement) / of.EYE_WIDTH.length, np.inf)
    movement = limited(movement, of.EYE_SLANT, -np.inf, 0)
    movement[MOUTH] -= SPARED * fullness_of_lips(traits) * (movement[MOUTH] - movement[MOUTH].mean(axis=0))
    return movement


def fullness_of_lips(traits: Array) -> float:
    """From 0 for usual lips to 1 for full ones."""
    model = shape_model()
    return float(ramp(_lip_thickness(np.tensordot(traits, model.modes, 1)) / _lip_thickness(model.mean), *FULL_LIPS))


def limited(movement: Array, span: of.Span, least: float, most: float) -> Array:
    change, length = span.change(movement), abs(span.length)
    return np.asarray(movement + (np.clip(change, least * length, most * length) - change) * _stretch(span))


@cache
def _stretch(span: of.Span) -> Array:
    """Makes the span one unit longer by stretching its whole part evenly. Moving only its ends would deform it."""
    points = shape_model().key_points
    part = next(part for part in PARTS.values() if span.start in part)
    start, end = points[rows(span.start, span.end)]
    fixed = (start + end) / 2 if span.end in part else end
    stretch = np.zeros_like(points)
    stretch[rows(*part), span.axis] = (points[rows(*part)] - fixed) @ (end - start)
    return np.asarray(shape_model().symmetrical(stretch) / span.change(stretch))


def _lip_thickness(mesh: Array) -> float:
    edges = (at.UPPER_LIP_TOP, at.UPPER_LIP_BOTTOM, at.LOWER_LIP_TOP, at.LOWER_LIP_BOTTOM)
    return float(mesh[[edge[len(edge) // 2] for edge in edges], 1] @ (-1, 1, -1, 1))
