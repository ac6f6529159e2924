"""How one drawing treats hair, shade and colour."""

from typing import NamedTuple

import cv2
import numpy as np
from skimage.morphology import skeletonize

from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import grown, sample
from synthesis.shapes.parts.kit import DIRECTIONS, HEAD_CENTRE
from synthesis.training.cartoon.canvas import SCALE, Canvas, from_canvas, to_canvas
from synthesis.training.cartoon.outline import Outline
from synthesis.training.cartoon.parsing import Label
from synthesis.training.cartoon.tracing import is_black

ENOUGH_HAIR = 400  # square units
COLOURED = 12  # in chroma
THIN = 5  # in pixels: half the width of the broadest strand


class Handling(NamedTuple):
    """NaN for whatever the drawing does not show."""

    colour: float  # the share of the figure that is not grey
    skin_shade: float  # the share of the face that is in a second tone
    softness: float  # how far its colours are from flat, in CIELAB
    hair_shade: float = np.nan
    hair_strands: float = np.nan  # their length, in units to a square of 100
    black_hair: float = np.nan
    hair_height: float = np.nan  # above the skull
    hair_points: float = np.nan  # how many stand out of its outline
    hairline: float = np.nan  # as a share of the way from the eyes to the crown


def measure_handling(canvas: Canvas, outline: Outline) -> Handling:
    flat, figure = canvas.flat, ~canvas.where(Label.GROUND)
    chroma = np.hypot(*flat.colours[:, 1:].T)
    # Ink may be blue or sepia, and paper cream.
    is_colour = (chroma > COLOURED) & (flat.colours[:, 0] > flat.colours[:, 0].min() + 1)
    if canvas.ground == canvas.skin:
        is_colour[canvas.skin] = False
    face, hair = (grown(canvas.where(label).view(np.uint8), -THIN) > 0 for label in (Label.FACE, Label.HAIR))
    general = (
        float(is_colour[flat.first[figure]].mean()),
        _share(_broad(face & (flat.first != canvas.skin)), face),
        float(flat.error[figure].mean()),
    )
    if hair.sum() < ENOUGH_HAIR * SCALE**2 or (main := flat.commonest(hair)) is None:
        return Handling(*general)
    other = hair & (flat.first != main)
    strands = skeletonize(other & (grown(_broad(other).view(np.uint8), 2) == 0))
    return Handling(
        *general,
        _share(_broad(other), hair),
        100 * SCALE * _share(strands, hair),
        is_black(flat.colours[main]),
        *_silhouette(canvas, outline),
    )


def _silhouette(canvas: Canvas, outline: Outline) -> tuple[float, float, float]:
    hair = canvas.where(Label.HAIR).view(np.uint8)
    edge = from_canvas(np.argwhere(hair)[:, ::-1])
    skull = HEAD_CENTRE[1] + (outline.radii * DIRECTIONS[:, 1]).min()
    points = hair - cv2.morphologyEx(hair, cv2.MORPH_OPEN, np.ones((round(5 * SCALE),) * 2, np.uint8))
    sizes = cv2.connectedComponentsWithStats(grown(points, -1))[2][1:, cv2.CC_STAT_AREA]
    eyes = canvas.points[:2].mean(axis=0)
    ups = np.linspace(eyes, (eyes[0], skull), 50)[:, None] + np.outer(np.arange(-16, 17, 4), (1, 0))
    bare = np.cumprod(sample(hair, to_canvas(ups)) == 0, axis=0).mean()
    return float(skull - np.percentile(edge[:, 1], 1)), float((sizes > 5 * SCALE**2).sum()), float(bare)


def _broad(marks: Array) -> Array:
    return grown(grown(marks.view(np.uint8), -THIN), THIN) > 0


def _share(part: Array, whole: Array) -> float:
    return float(part.sum() / max(whole.sum(), 1))
