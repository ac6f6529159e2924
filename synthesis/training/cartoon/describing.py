"""What a part shows, and how open, wide, curved and heavy it is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from synthesis.imaging.polygons import NOTHING, Shape, opened, pieces, rectangle, solid, union
from synthesis.shapes.parts.contours import girth, main_stroke, profile
from synthesis.shapes.parts.kit import FOOT, Mark, Piece, Role
from synthesis.training.cartoon.tracing import WHITE, is_black

Pieces = tuple[Piece, ...]
RED = 32  # in a*
LID, DASH = 0.26, 4.2  # A shut eye is a line: thinner than this share of its length, or a dash this low.
GLARING, DROOPING = 0.48, -0.35  # the slant of the upper lids, down towards the nose
KNITTED, WORRIED, COCKED = 0.27, -0.36, 0.3  # likewise of the brows, and the difference in their heights
SMILING, SULKING = 0.11, -0.07  # the bend of a shut mouth
LAUGHING = 0.2  # and of an open one. With less it is a grimace.
ROUND, TINY = 1.3, 11  # the thickness of a gasp, and the width of a pout
LOPSIDED, WOBBLY = 0.45, 0.04
ARMS = 48  # from the middle


class Described(NamedTuple):
    expression: str
    measures: Sequence[float]  # in the order of `synthesis.shapes.parts.traits`, but on scales of their own
    strain: float = 0  # how near it comes to a grimace or a glare, as a doubt


def describe(kind: str, part: Pieces) -> Described:
    return DESCRIBERS.get(kind, _anything)(part)


def _eyes(eyes: Pieces) -> Described:
    near = max(eyes, key=lambda eye: eye.size[0])
    width, height = near.size
    body = opened(main_stroke(near.shape), 0.25 * girth(near.shape))
    lashes = len(pieces(main_stroke(near.shape) - body.convex_hull, 0.5))
    measures = [np.log(height / width), min(lashes, 4), np.log(width * height) / 2]
    girths = [girth(eye.shape) for eye in eyes]
    bend, stroke = profile(near.shape).bend, main_stroke(near.shape)
    is_arc = max(girths) < 0.65 * height and abs(bend) > 0.35
    if max(girths) < LID * width or is_arc or height < min(0.55 * width, DASH):
        return Described("laugh" if bend < 0 else "sleepy", measures)
    if min(girths) < 0.55 * max(girths):
        return Described("wink", measures)
    red = _showing(near, lambda mark: mark.role is Role.OWN and mark.colour[1] > RED)
    if red.area > 0.4 * stroke.area or _is_heart(stroke):
        return Described("love", measures)
    if any(len(pieces(white.convex_hull - white, 0.6)) > 3 for white in pieces(solid(_showing(near, _is_white), 6))):
        return Described("joke", measures)  # a star
    # A slanting lid also puts the top of an eye to one side.
    slant = _inwards([profile(eye.shape).top_slope - 0.5 * _peak(eye) for eye in eyes])
    expression = "angry" if slant > GLARING else "sad" if slant < DROOPING else "neutral"
    # Level, alike and wide open is safest.
    uneven = np.ptp([eye.centre[1] for eye in eyes]) / 10 + max(np.ptp(np.log([eye.size[0] for eye in eyes])) - 0.45, 0)
    strain = 0.8 * (slant / GLARING) ** 2 + uneven**2 + 1 - stroke.area / stroke.convex_hull.area
    return Described(expression, measures, strain)


def _brows(brows: Pieces) -> Described:
    profiles, near = [profile(brow.shape) for brow in brows], max(brows, key=lambda brow: brow.size[0])
    bends = np.array([each.bend for each in profiles])
    measures = [np.log(near.shape.area / near.size[0]), -bends.mean(), np.log(near.size[0])]
    # A slope can be levelled, but not a sag, a kink or two brows that meet; and straight ones look stern.
    strain = 5 * max(bends.max() + 0.12, 0) + 8 * max(each.wobble for each in profiles) + max(np.ptp(bends) - 0.2, 0)
    strain += 2 * (len(brows) == 2 and brows[0].shape.distance(brows[1].shape) < 2)
    slope = _inwards([each.slope for each in profiles])
    if slope > KNITTED or slope < WORRIED:
        return Described("angry" if slope > 0 else "sad", measures, strain)
    is_cocked = np.ptp([brow.centre[1] for brow in brows]) > COCKED * near.size[0]
    return Described("thinking" if is_cocked else "neutral", measures, strain)


def _nose(noses: Pieces) -> Described:
    return Described("neutral", [*np.log(noses[0].size), 0], 0.25 * max(len(pieces(noses[0].shape)) - 1, 0))


def _mouth(mouths: Pieces) -> Described:
    (mouth,) = mouths
    shape, width = profile(mouth.shape), np.ptp(main_stroke(mouth.shape).bounds[::2])
    thickness = shape.thickness * width / 2
    teeth = _showing(mouth, _is_white)
    has_teeth = teeth.area > 0.1 * mouth.shape.area
    measures = [shape.bend, np.log(width), np.log(thickness)]
    strain = (shape.wobble / (WOBBLY + 0.15 * max(abs(shape.bend) - 0.2, 0))) ** 2 + (shape.slope / LOPSIDED) ** 2
    strain += max(TINY - width, 0) / 3
    if not has_teeth and (shape.thickness < 0.72 or thickness < 5.5):
        expression = "smile" if shape.bend > SMILING else "neutral" if shape.bend > SULKING else "sad"
        return Described("joke" if strain > 1.5 else expression, measures, strain)
    strain = (
        0.4 * strain
        + 0.15 * max(sum(len(pieces(mark.shape)) for mark in mouth.marks) - 3, 0)
        + 3 * max(shape.bluntness - 0.6, 0)
    )
    if shape.bend > max(LAUGHING * min(shape.thickness, 1), 0.09) and shape.thickness < ROUND + 0.2 * has_teeth:
        return Described("joke" if strain > 1.4 else "laugh", measures, strain)
    return Described("surprise" if shape.thickness > ROUND else "angry" if has_teeth else "sad", measures, strain)


def _anything(part: Pieces) -> Described:
    """Stray ink is likelier than a stroke too few."""
    inked = union(_showing(piece, lambda mark: mark.role is Role.OWN) for piece in part)
    ink, blobs = inked.area, len(pieces(inked))
    return Described("neutral", [0, 0, 0], ink / sum(piece.shape.area for piece in part) + 0.1 * blobs)


def _body(bodies: Pieces) -> Described:
    (body,) = bodies
    clothes = (Role.CLOTHES, Role.SHIRT)
    skin, whole = _showing(body, lambda mark: mark.role is Role.SKIN), body.shape & rectangle(bottom=FOOT - 60)
    dark = _showing(body, lambda mark: mark.role is Role.OWN and is_black(mark.colour)) & whole
    shirt = _showing(body, lambda mark: mark.role not in (Role.CLOTHES, Role.SKIN)) & whole
    is_dressed = any(mark.role in clothes for mark in body.marks)
    layered = opened(shirt, 2.5).area * is_dressed / max(whole.area, 1)
    measures = [np.sqrt(skin.area), opened(dark, 2.5).area / max(whole.area, 1), min(layered, 0.2)]
    # A pattern, a print, a tie and bare arms are their own sitter's.
    strain = 0.06 * max(sum(len(pieces(mark.shape, 8)) for mark in body.marks) - 10, 0)
    has_tie = any(_is_tie(piece) for piece in pieces(opened(shirt, 2.5)))
    has_bare_arms = (skin - rectangle(left=-ARMS, right=ARMS)).area > 150
    # Skin that is too narrow for a neck is the tip of the chin, over a high collar.
    has_chin = skin.area > 30 and opened(skin, 6).is_empty
    return Described("neutral", measures, strain + 0.7 * (has_tie + has_bare_arms + has_chin))


def _is_tie(shape: Shape) -> bool:
    left, top, right, bottom = shape.bounds
    return bool(abs(shape.centroid.x) < 22 and bottom - top > 1.8 * (right - left))


DESCRIBERS: dict[str, Callable[[Pieces], Described]] = {
    "eyes": _eyes,
    "brows": _brows,
    "nose": _nose,
    "mouth": _mouth,
    "body": _body,
}


def _peak(eye: Piece) -> float:
    """How far to the right its top is, in half widths."""
    top = eye.shape & rectangle(bottom=eye.corners[0, 1] + 0.1 * eye.size[1])
    return float(2 * (top.centroid.x - eye.centre[0]) / eye.size[0])


def _is_heart(shape: Shape) -> bool:
    """It is solid, with a notch in the middle of its top."""
    left, top, right, bottom = shape.bounds
    middle = rectangle(0.65 * left + 0.35 * right, top, 0.35 * left + 0.65 * right, 0.7 * top + 0.3 * bottom)
    notch = (shape.convex_hull - shape) & middle
    return bool(shape.area > 0.85 * shape.convex_hull.area and notch.area > 0.025 * shape.area)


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
