"""A head without its neck and shoulders: cut at the jaw, with its ears, hair, beard, hat and scarf whole."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.face.landmarks import CHIN, NOSE_BASE, NOSE_ROOT, OVAL
from synthesis.imaging.areas import where_positive
from synthesis.imaging.arrays import Array, Field, Mask
from synthesis.imaging.fields import blur, grown, polygon_mask
from synthesis.imaging.pieces import Pieces
from synthesis.imaging.polygons import NOTHING, Shape, ellipse, hull, rectangle, rings, smooth, swollen, traced_shape
from synthesis.imaging.spline import pixel_grid
from synthesis.sitter.description import Description
from synthesis.sitter.head import Head
from synthesis.sitter.headwear import measure_headwear

EAR_LOBES = [132, 361]
# In pixels.
SMOOTHING, THINNEST, SMALLEST = 3, 4, 500
# How far a face's own edge may lie outside its landmarks. On a turned head it goes back to the ear.
BEYOND_OVAL_BY_YAW = ((30, 50), (14, 70))
BRIM_DROP = 30  # Cloth that hangs further below the chin is not a hat.
SCARF_LENGTH, SCARF_ROUNDING = 52, 16  # the first below the chin
NAPE_WIDTH, NAPE_TOP = 170, 90  # half of it, and how far above the chin it is widest


def head_alone(sitter: Description) -> Head:
    head = sitter.head
    across, down = cv2.split((pixel_grid(head.oval.shape) - head.points[NOSE_ROOT]) @ head.axes.T)
    face = _face(sitter, down)
    kept = (face > 0.5) | (head.hair > 0) | (head.figure > 0) & _worn(head, across, down)
    pieces = Pieces(grown(grown(grown(kept.view(np.uint8), 2), -2 - THINNEST), THINNEST))
    soft = blur(pieces.only(pieces.areas(head.oval > 0) > 0).astype(np.float32), SMOOTHING)
    figure = np.minimum(where_positive(soft - 0.5, SMALLEST), head.figure + 1)
    # A collar may have hidden some of the jaw.
    jaw = face * (1 - head.sitter.cover) * (head.hair < 0) * (down > _level(head, [NOSE_BASE]))
    skin = np.maximum(head.skin, where_positive(blur(jaw, 1.5) - 0.3))
    skin = np.minimum.reduce([skin, where_positive(blur(face, SMOOTHING) - 0.42), figure + 1])
    return replace(head, figure=figure, skin=skin, hair=np.minimum(head.hair, figure + 1), bare=head.bare * face)


def hair_behind(head: Head) -> Shape:
    """What the neck and shoulders hid of long hair."""
    x, chin = head.points[CHIN]
    hair = traced_shape(head.hair) & rectangle(top=head.points[NOSE_BASE, 1])
    sides = [hair & rectangle(right=x), hair & rectangle(left=x)]
    feet = [side.bounds[3] for side in sides if side.area > SMALLEST and side.bounds[3] > chin - 30]
    if not feet or (len(feet) == 1 and feet[0] < chin + 40):
        return NOTHING
    foot = min(feet) if len(feet) == 2 else min(feet[0], chin + 60)
    between = swollen(hull(*rings(hair), head.points[OVAL]), -7)
    return smooth(between & ellipse(np.array([x, chin - NAPE_TOP]), NAPE_WIDTH, foot - chin + NAPE_TOP), 8)


def _level(head: Head, landmarks: list[int]) -> float:
    return float((head.points[landmarks].mean(axis=0) - head.points[NOSE_ROOT]) @ head.axes[1])


def _face(sitter: Description, down: Field) -> Mask:
    """With the scalp, ears and beard."""
    head, features = sitter.head, sitter.features
    skin, oval = head.skin > 0, head.points[OVAL]
    above = down < _level(head, EAR_LOBES) - 12
    # The jaw sweeps in one curve from its landmarks to the cheeks' own edge.
    beyond = cv2.distanceTransform((head.oval == 0).view(np.uint8), cv2.DIST_L2, 3)
    near = beyond < np.interp(abs(head.sitter.face.yaw), *BEYOND_OVAL_BY_YAW)
    cheeks = np.argwhere(skin & above & (down > 0) & near)[:, ::-1]
    ears = [np.vstack([ear.root, ear.rim[::-1]]) for ear in features.ears] if features else []
    outline = [oval, *([features.jaw] if features else []), *([cheeks] if len(ears) < 2 else [])]
    face = polygon_mask(down.shape, cv2.convexHull(np.vstack(outline).astype(np.float32))[:, 0])
    whiskers = sitter.beard.cover > 0.5 if sitter.beard and sitter.beard.is_full else False
    kept = skin & (above | whiskers | (grown(polygon_mask(down.shape, *ears), 2) > 0))
    return np.asarray(np.maximum(face * (skin | ~above), kept))


def _worn(head: Head, across: Field, down: Field) -> Array:
    """Where the figure is a hat, a scarf or headphones, and not the clothes."""
    cloth, chin = measure_headwear(head), _level(head, [CHIN])
    if cloth and cloth.wraps:
        # A scarf closes in a curve under the chin.
        row, level = across[(head.figure > 0) & (np.abs(down) < 2)], _level(head, [NOSE_ROOT, NOSE_BASE])
        aside = (2 * across - row.min() - row.max()) / (1.1 * np.ptp(row))
        inside = np.hypot(aside, (down - level).clip(0) / (chin + SCARF_LENGTH - level)) < 1
        scarf = grown(grown((inside & (head.figure > 0)).view(np.uint8), -SCARF_ROUNDING), SCARF_ROUNDING)
        return np.asarray((down < 0) | (scarf > 0))
    rest = Pieces(grown(((head.figure > 0) & (np.maximum(head.hair, head.skin) < 0)).view(np.uint8), -THINNEST))
    is_clothes, high = rest.areas(down > chin + BRIM_DROP) > 0, rest.areas(down < 0)
    whole, shoulders = (
        grown(rest.only(kept).view(np.uint8), THINNEST + 2) > 0
        for kept in (~is_clothes & (high > 0), is_clothes & (high < 3 * SMALLEST))
    )
    return np.asarray(whole | (down < 0) & ~shoulders | (cloth.area > -3 if cloth else False))
