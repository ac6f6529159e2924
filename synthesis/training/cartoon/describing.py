"""What a part shows, and how open, wide, curved and heavy it is."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import NOTHING, Shape, opened, pieces, rectangle, union
from synthesis.shapes.parts.contours import girth, main_stroke, profile
from synthesis.shapes.parts.kit import FOOT, Mark, Piece, Role
from synthesis.training.cartoon.tracing import WHITE, is_black

Pieces = tuple[Piece, ...]
RED = 32  # in a*
LID = 0.27  # A shut eye is a line, thinner than this share of its length.
GLARING, DROOPING = 0.42, -0.5  # the slope of the upper lids, down towards the nose
KNITTED, WORRIED, COCKED = 0.27, -0.42, 0.3  # likewise of the brows, and the difference in their heights
SMILING, SULKING = 0.11, -0.07  # the bend of a shut mouth
LAUGHING = 0.2  # and of an open one. With less it is a grimace.
LOPSIDED = 0.45


class Described(NamedTuple):
    expression: str
    measures: Array  # in the order of `synthesis.shapes.parts.traits`, but on scales of their own


def describe(kind: str, part: Pieces) -> Described:
    expression, measures = DESCRIBERS[kind](part)
    return Described(expression, np.array(measures, float))


def _eyes(eyes: Pieces) -> tuple[str, list[float]]:
    near = max(eyes, key=lambda eye: eye.shape.area)
    width, height = near.size
    body = opened(main_stroke(near.shape), 0.25 * girth(near.shape))
    lashes = len(pieces(main_stroke(near.shape) - body.convex_hull, 0.5))
    measures = [np.log(height / width), min(lashes, 4), np.log(width * height) / 2]
    shut = [girth(eye.shape) < LID * eye.size[0] for eye in eyes]
    if all(shut):
        return "laugh" if profile(near.shape).bend < 0 else "sleepy", measures
    if any(shut):
        return "wink", measures
    if _showing(near, lambda mark: mark.role is Role.OWN and mark.colour[1] > RED).area > 0.4 * near.shape.area:
        return "love", measures
    slope = _inwards([profile(eye.shape).top_slope for eye in eyes])
    return "angry" if slope > GLARING else "sad" if slope < DROOPING else "neutral", measures


def _brows(brows: Pieces) -> tuple[str, list[float]]:
    profiles, near = [profile(brow.shape) for brow in brows], max(brows, key=lambda brow: brow.size[0])
    measures = [
        np.log(near.shape.area / near.size[0]),
        -np.mean([each.bend for each in profiles]),
        np.log(near.size[0]),
    ]
    slope = _inwards([each.slope for each in profiles])
    if slope > KNITTED or slope < WORRIED:
        return "angry" if slope > 0 else "sad", measures
    return "thinking" if np.ptp([brow.centre[1] for brow in brows]) > COCKED * near.size[0] else "neutral", measures


def _nose(noses: Pieces) -> tuple[str, list[float]]:
    width, height = noses[0].size
    return "neutral", [np.log(width), np.log(height), 0]


def _mouth(mouths: Pieces) -> tuple[str, list[float]]:
    (mouth,) = mouths
    shape, width = profile(mouth.shape), np.ptp(main_stroke(mouth.shape).bounds[::2])
    thickness = shape.thickness * width / 2
    has_teeth = _showing(mouth, _is_white).area > 0.1 * mouth.shape.area
    measures = [shape.bend, np.log(width), np.log(thickness)]
    if not has_teeth and (shape.thickness < 0.72 or thickness < 5.5):
        if abs(shape.slope) > LOPSIDED:
            return "joke", measures
        return "smile" if shape.bend > SMILING else "neutral" if shape.bend > SULKING else "sad", measures
    if shape.bend > LAUGHING * min(shape.thickness, 1):
        return "laugh", measures
    if shape.thickness > 1.3:
        return "surprise", measures
    return "angry" if has_teeth else "sad", measures


def _ears(ears: Pieces) -> tuple[str, list[float]]:
    return "neutral", [0, 0, np.log(max(ear.size[1] for ear in ears))]


def _body(bodies: Pieces) -> tuple[str, list[float]]:
    (body,) = bodies
    clothes = (Role.CLOTHES, Role.SHIRT)
    skin, whole = _showing(body, lambda mark: mark.role is Role.SKIN), body.shape & rectangle(bottom=FOOT - 60)
    dark = _showing(body, lambda mark: mark.role is Role.OWN and is_black(mark.colour)) & whole
    shirt = _showing(body, lambda mark: mark.role not in (Role.CLOTHES, Role.SKIN)) & whole
    is_dressed = any(mark.role in clothes for mark in body.marks)
    layered = opened(shirt, 2.5).area * is_dressed / max(whole.area, 1)
    return "neutral", [np.sqrt(skin.area), opened(dark, 2.5).area / max(whole.area, 1), min(layered, 0.2)]


DESCRIBERS: dict[str, Callable[[Pieces], tuple[str, list[float]]]] = {
    "eyes": _eyes,
    "brows": _brows,
    "nose": _nose,
    "mouth": _mouth,
    "ears": _ears,
    "body": _body,
}


def _inwards(slopes: list[float]) -> float:
    """What the two sides have in common, whatever the tilt of the head."""
    return (slopes[0] - slopes[-1]) / 2


def _is_white(mark: Mark) -> bool:
    return mark.role is Role.OWN and bool(mark.colour[0] > WHITE - 6)


def _showing(piece: Piece, is_wanted: Callable[[Mark], bool]) -> Shape:
    shape = NOTHING
    for mark in piece.marks:
        shape = union([shape, mark.shape]) if is_wanted(mark) else shape - mark.shape
    return shape
