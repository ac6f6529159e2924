"""The parts of a face that are bent one by one, as soft masks. Lengths are in face sizes."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from synthesis.face import landmarks as at
from synthesis.face.landmarks import EYES, LEFT_EYE, OVAL
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.fields import polygon_mask, ramp
from synthesis.imaging.spline import pixel_grid
from synthesis.render.features import Feature

LIPS = at.UPPER_LIP_TOP + at.LOWER_LIP_BOTTOM[-2:0:-1]
OPENING = at.UPPER_LIP_BOTTOM + at.LOWER_LIP_TOP[-2:0:-1]
NOSE = [193, 168, 417, 437, 358, 327, 2, 98, 129, 217]
LIDS = [130, 247, 30, 29, 27, 28, 56, 190, 243, 112, 26, 22, 23, 24, 110, 25]
FOREHEAD = [127, 162, 21, 54, 103, 67, 109, 10, 338, 297, 332, 284, 251, 389, 356, 168]
CHEEK = [168, 127, 234, 93, 132, 58, 172, 136, 61, 13]
CHIN = [61, 136, 150, 149, 176, 148, 152, 377, 400, 378, 379, 365, 291, 13]
EDGE = 0.02  # over which a mask fades


class Part(NamedTuple):
    outline: list[int]  # of the left one, if there are two
    margin: float
    features: tuple[Feature, ...] = ()  # none for skin
    is_paired: bool = False

    def outlines(self) -> list[Array]:
        return [np.array(self.outline), *([twins()[self.outline]] if self.is_paired else [])]


# Later ones lie over earlier ones.
PARTS = (
    Part(FOREHEAD, 0.02),
    Part(CHIN, 0.02),
    Part(CHEEK, 0.015, is_paired=True),
    Part(NOSE, 0.03, (Feature.NOSE,)),
    Part(LIPS, 0.035, (Feature.MOUTH,)),
    Part(LEFT_EYE.brow_outline, 0.03, (Feature.LEFT_BROW, Feature.RIGHT_BROW), is_paired=True),
    Part(LIDS, 0.022, (Feature.LEFT_EYE, Feature.RIGHT_EYE), is_paired=True),
)
# The landmarks by which one face is bent to another.
KNOTS = sorted(
    {
        *OVAL[::2],
        *(point for eye in EYES for point in [*eye.outline, *eye.brow_outline, eye.iris_centre]),
        *LIPS,
        *OPENING,
        *(168, 195, 4, 2, 98, 327, 48, 278, 217, 437),
    }
)


@cache
def twins() -> Array:
    """For each landmark, the one that it becomes in a mirror."""
    mean = shape_model().mean
    return np.asarray(np.linalg.norm(mean[:, None] * (-1, 1, 1) - mean, axis=2).argmin(axis=1))


def size_of(points: Points) -> float:
    return float(np.linalg.norm(points[at.CHIN] - points[at.FOREHEAD]))


def near(shape: tuple[int, ...], outline: Points, margin: float, edge: float) -> Mask:
    """1 inside an outline, and fading over `edge` pixels about `margin` pixels beyond it."""
    outside = np.ones(shape[:2], np.uint8)
    cv2.fillPoly(outside, [(16 * outline).round().astype(np.int32)], 0, shift=4)
    return ramp(cv2.distanceTransform(outside, cv2.DIST_L2, 3), margin + edge / 2, margin - edge / 2)


def part_mask(shape: tuple[int, ...], points: Points, part: Part, side: int) -> Mask:
    size = size_of(points)
    return near(shape, points[part.outlines()[side]], part.margin * size, EDGE * size)


def features_mask(shape: tuple[int, ...], points: Points) -> Mask:
    masks = [part_mask(shape, points, part, side) for part in PARTS for side in range(len(part.features))]
    return np.asarray(np.max(masks, axis=0))


def inner_face(shape: tuple[int, ...], points: Points) -> Image:
    """255 among the features."""
    outline = cv2.convexHull(points[[*LIPS, *LIDS, *twins()[LIDS]]].round().astype(np.int32))
    mask = cv2.fillConvexPoly(np.zeros(shape[:2], np.uint8), outline, 255)
    return cv2.polylines(mask, [outline], True, 255, max(1, round(3 * EDGE * size_of(points))))


def within_oval(shape: tuple[int, ...], points: Points) -> Field:
    inside = cv2.distanceTransform(polygon_mask(shape, points[OVAL]).astype(np.uint8), cv2.DIST_L2, 3)
    # No line ends the top of the forehead, so a bald head would show a seam there.
    down = points[at.CHIN] - points[at.FOREHEAD]
    below = (pixel_grid(shape) - points[at.FOREHEAD]) @ down / (down @ down)
    return ramp(inside / size_of(points) / np.interp(below, (0.1, 0.3), (6, 1.5)), 0, EDGE).astype(np.float32)
