"""Hatching: the strokes of an artist's hair, laid on a slant over skin that is dark or in shade.

Lengths are in face sizes.
"""

from collections.abc import Sequence

import numpy as np

from synthesis.face.landmarks import CHIN, FOREHEAD, OVAL, Face
from synthesis.guided.bent.strokes import SIZE, SLANT, paths_over
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.fields import blur, blur_within, polygon_mask, ramp
from synthesis.imaging.flow import comb, tangents
from synthesis.render.marks import Region

LENGTH = 0.04  # by which each mark is drawn out
FAINT = 6  # in levels of a texture
SHADE = (0.02, 0.14)  # how much darker than the skin round it a shadow is, where hatching starts and is heaviest
CHIN_SHADOW = 0.12


def shadows_on(skin: Array, tone: Field, faces: Sequence[Face], unit: float) -> Mask:
    """Those of the photo's `tone`, and that which an artist puts under every chin."""
    shadows = ramp(blur_within(tone, skin.astype(np.float32), 0.15 * unit) - tone, *SHADE)
    for face in faces:
        oval, drop = face.points[OVAL], CHIN_SHADOW * (face.points[CHIN] - face.points[FOREHEAD])
        neck = polygon_mask(tone.shape, oval + 4 * drop) * (1 - polygon_mask(tone.shape, oval))
        shadows = np.maximum(shadows, neck * blur(polygon_mask(tone.shape, oval + drop), 0.04 * face.size))
    return shadows.astype(np.float32)


def slanting_paths(region: Array, unit: float) -> Points:
    return paths_over(region, np.tile(SLANT, (2, 2, 1)), SIZE[Region.THINGS] * unit, 1)


def marks_of(texture: Image, laid: Array, unit: float) -> Field:
    """The strokes that were `laid`, drawn out and without their tone. Their spread is nearly 1."""
    ways = np.tile(tangents(SLANT[None, None]), (*texture.shape, 1))
    marks = comb(texture.astype(np.float32), ways, laid.astype(np.float32), LENGTH * unit)
    marks -= blur(marks, 0.012 * unit)
    return np.asarray(1.6 * np.tanh(marks / (1.6 * marks[laid].std() + FAINT)))
