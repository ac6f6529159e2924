"""A head without its neck and shoulders: cut at the jaw, with its ears, hair, beard, hat and scarf whole."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.face.landmarks import CHIN, NOSE_BASE, NOSE_ROOT, OVAL, UPPER_LIP_TOP
from synthesis.imaging.areas import where_positive
from synthesis.imaging.arrays import Field, Mask
from synthesis.imaging.fields import blur, grown, polygon_mask
from synthesis.imaging.pieces import Pieces
from synthesis.imaging.polygons import NOTHING, Shape, hull, rectangle, rings, smooth, swollen, traced_shape
from synthesis.imaging.spline import pixel_grid
from synthesis.sitter.description import Description
from synthesis.sitter.head import Head
from synthesis.sitter.headwear import measure_headwear

EAR_LOBES = [132, 361]
# In pixels.
FAR_CHEEK, BY_EAR, SMOOTHING, SMALLEST = 9, 34, 3, 500
SCARF_LENGTH, SCARF_WIDTH = 52, 1.03  # below the chin, and against its width at the ears


def head_alone(sitter: Description) -> Head:
    head = sitter.head
    down = (pixel_grid(head.oval.shape) - head.points[NOSE_ROOT]) @ head.axes[1]
    face, is_person = _face(sitter, down), head.figure > 0
    hair = head.hair > 0
    kept = (face > 0.5) | hair | is_person & ((down < 0) | _headwear(head, down))
    pieces = Pieces(grown(grown(kept.view(np.uint8), 2), -2))
    soft = blur(pieces.only(pieces.areas(head.oval > 0) > 0).astype(np.float32), SMOOTHING)
    figure = np.minimum(where_positive(soft - 0.5, SMALLEST), head.figure + 1)
    # Skin fills the outline wherever that is the jaw.
    skin = np.maximum(
        head.skin,
        where_positive(blur(face * (1 - head.sitter.cover) * ~hair, 1.5) - 0.3) * (down > 0) - 4 * (down <= 0),
    )
    skin = np.minimum(np.minimum(skin, where_positive(blur(face, SMOOTHING) - 0.42)), figure + 1)
    return replace(head, figure=figure, skin=skin, hair=np.minimum(head.hair, figure + 1), bare=head.bare * face)


def hair_behind(head: Head) -> Shape:
    """What the neck and shoulders hid of long hair."""
    x, chin = head.points[CHIN]
    hair = traced_shape(head.hair) & rectangle(-1e4, head.points[NOSE_BASE, 1], 1e4, 1e4)
    sides = [hair & rectangle(-1e4, 0, x, 1e4), hair & rectangle(x, 0, 1e4, 1e4)]
    feet = [side.bounds[3] for side in sides if side.area > SMALLEST and side.bounds[3] > chin - 30]
    if not feet:
        return NOTHING
    foot = min(feet) if len(feet) == 2 else min(feet[0], chin + 60)
    return smooth(swollen(hull(*rings(hair & rectangle(-1e4, 0, 1e4, foot)), head.points[OVAL]), -7), 8)


def _level(head: Head, landmarks: list[int]) -> float:
    return float((head.points[landmarks].mean(axis=0) - head.points[NOSE_ROOT]) @ head.axes[1])


def _face(sitter: Description, down: Field) -> Mask:
    """With the scalp, ears and beard."""
    head, features = sitter.head, sitter.features
    oval = head.oval
    if features:
        oval = polygon_mask(
            oval.shape,
            cv2.convexHull(
                np.vstack(
                    [features.jaw, head.points[OVAL][head.points[OVAL] @ head.axes[1] < features.jaw[0] @ head.axes[1]]]
                )
            )[:, 0],
        )
    skin = head.skin > 0
    beside = (skin & (oval == 0)).view(np.uint8)
    # The landmarks stop short of a turned head's far cheek, which is a thinner strip than any neck.
    neck = grown(grown(beside, -FAR_CHEEK // 2 - 1), FAR_CHEEK) > 0
    cheek = (grown(oval, FAR_CHEEK) > 0) & ~neck & (down < _level(head, UPPER_LIP_TOP) + 20)
    ears = polygon_mask(
        oval.shape, *(np.vstack([ear.root, ear.rim[::-1]]) for ear in features.ears) if features else ()
    )
    beard = sitter.beard.cover > 0.5 if sitter.beard and sitter.beard.is_full else False
    above = down < _level(head, EAR_LOBES) - 12
    return np.maximum(oval, skin & (above | cheek | beard | (grown(ears, 2) > 0))).astype(np.float32)


def _headwear(head: Head, down: Field) -> Mask:
    if not (cloth := measure_headwear(head)):
        return np.zeros(down.shape, bool)
    worn = cloth.area > -3
    if not cloth.wraps:
        return worn
    # A scarf closes in a curve under the chin.
    across = (pixel_grid(down.shape) - head.points[NOSE_ROOT]) @ head.axes[0]
    level = _level(head, [NOSE_BASE])
    row = across[(head.figure > 0) & (np.abs(down - level + 40) < 2)]
    middle, half = (row.min() + row.max()) / 2, SCARF_WIDTH * np.ptp(row) / 2
    length = _level(head, [CHIN]) + SCARF_LENGTH - level
    return np.abs((across - middle) / half) ** 2.4 + ((down - level).clip(0) / length) ** 2.4 < 1 + 9 * (
        down < level - 40
    )
