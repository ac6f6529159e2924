"""An artist's eyes, as an expression sets them: their own drawings where those fit, and otherwise in their pen."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import polygon, shifted, swollen, union
from synthesis.shapes.colours import WHITE
from synthesis.shapes.constructed.accents import RED, heart
from synthesis.shapes.expression import SHUT_AT, Expression
from synthesis.shapes.parts.bending import Feature, placed, refined
from synthesis.shapes.parts.choice import fittest
from synthesis.shapes.parts.contours import girth, main_stroke, profile
from synthesis.shapes.parts.kit import Kit, Mark, Part, Piece, Role
from synthesis.shapes.parts.pen import PALE, Pen

ACROSS = np.linspace(-1, 1, 17)
GLAD_BEND, RESTING_BEND = -0.62, 0.5  # of a shut eye
DOT = 9  # An eye that is narrower than this has no lids or whites.
LARGEST_STARE = 1.5  # a factor on the usual eyes' height
DARK_SKIN = 55  # in L*


def set_eyes(kit: Kit, usual: Feature, expression: Expression, skin: Array) -> list[Feature]:
    """One for each eye, since the two may be cut from different drawings."""
    return [_set_eye(kit, usual, number, expression, skin) for number in (0, 1)]


def _set_eye(kit: Kit, usual: Feature, number: int, expression: Expression, skin: Array) -> Feature:
    eye, opening, side = usual.pieces[number], expression.eyes_open[number], 2 * number - 1
    if opening <= SHUT_AT:
        return _shut(kit, eye, number, expression)
    if expression.has_heart_eyes:
        return _heart(kit, usual, number, 1 + 0.4 * opening)
    part, is_dot = usual.part, eye.size[0] < DOT
    # Staring whites on dark skin are the stuff of racist cartoons.
    if (
        opening > 0.6
        and skin[0] > DARK_SKIN
        and (wide := fittest(kit, "eyes", "surprise", lambda part: _is_like(part, eye)))
    ):
        part, stretch = wide, eye.size[0] / wide.pieces[number].size[0]
        eye = placed(wide.pieces[number], eye.centre, np.array([1, 1.05]) * stretch)
    elif opening > 0:
        eye = placed(
            eye,
            eye.centre,
            1 + opening * np.array((0.4, 0.4) if is_dot else (0.05, 0.28 if skin[0] > DARK_SKIN else 0.12)),
        )
    eye = _glancing(eye, np.array(expression.gaze), is_dot)
    return Feature(part, [_lidded(Pen.of(kit), eye, side, max(-opening, 0), expression.worry, is_dot)])


def _is_like(part: Part, usual: Piece) -> bool:
    return bool(max(piece.size[1] for piece in part.pieces) < LARGEST_STARE * usual.size[1])


def _shut(kit: Kit, eye: Piece, number: int, expression: Expression) -> Feature:
    bend = float(np.interp(expression.gladness, (0, 1), (RESTING_BEND, GLAD_BEND)))
    half, slope = max(eye.size[0] / 2, 6.5), 0.35 * expression.worry * (2 * number - 1)
    if part := fittest(kit, "eyes", "laugh" if bend < 0 else "sleepy", lambda part: _are_arcs(part, np.sign(bend))):
        own = part.pieces[number]
        drawn = profile(own.shape)
        more = max(bend - drawn.bend, 0) if bend > 0 else min(bend - drawn.bend, 0)
        stretch = np.full(2, np.clip(2 * half / own.size[0], 0.9, 1.2))
        lid = placed(refined(own), eye.centre, stretch, slope - drawn.slope, more)
        bolder = max(1.15 * Pen.of(kit).half_width - girth(lid.shape) / 2, 0)
        return Feature(part, [Piece(tuple(replace(mark, shape=swollen(mark.shape, bolder)) for mark in lid.marks))])
    line = eye.centre + half * np.column_stack([ACROSS, slope * ACROSS - bend * (ACROSS**2 - 0.4)])
    return Feature(None, [Piece((Pen.of(kit).line(line, 1.25),))])


def _are_arcs(part: Part, way: float) -> bool:
    """Plain lines that curve that way, and not lids with an eye beneath."""
    profiles = [profile(piece.shape) for piece in part.pieces]
    return all(way * each.bend > 0.15 and each.wobble < 0.06 + 0.1 * abs(each.bend) for each in profiles)


def _heart(kit: Kit, usual: Feature, number: int, size: float) -> Feature:
    eye, apart = usual.pieces[number], usual.pieces[1].centre[0] - usual.pieces[0].centre[0]
    half, pen = size * min(0.38 * apart, 13), Pen.of(kit)
    shape = heart(eye.centre, half, 2 * number - 1)
    if part := fittest(kit, "eyes", "love", _are_hearts):
        own = part.pieces[number]
        shape = main_stroke(placed(own, eye.centre, np.full(2, 2 * half / own.size[0])).shape)
        return Feature(part, [Piece((*pen.edged(shape, RED, 0.6), pen.glint(shape)))])
    # In one ink, a pale edge keeps it apart from brows and rims.
    edge = [Mark(swollen(shape, 1.3), Role.OWN, WHITE)] if pen.outline else []
    return Feature(None, [Piece((*edge, Mark(shape, Role.OWN, RED), pen.glint(shape)))])


def _are_hearts(part: Part) -> bool:
    """And not eyes with a heart in them, which would be too small to see."""
    return all(
        len(piece.marks) == 1 and piece.shape.area > 0.85 * piece.shape.convex_hull.area for piece in part.pieces
    )


def _glancing(eye: Piece, gaze: Array, is_dot: bool) -> Piece:
    """An iris rolls in its white. Where it is one mark with the lid, the eye's middle moves and its corners stay."""
    if not gaze.any():
        return eye
    if is_dot:
        return eye.shifted(3.2 * gaze)
    iris = union(mark.shape for mark in eye.marks if mark.role is Role.IRIS).convex_hull
    whites = [mark for mark in eye.marks if mark.role is Role.OWN and mark.colour[0] > PALE and mark.shape.area > 3]
    if iris.area and whites:
        socket, way = union([iris, *(mark.shape for mark in whites)]).convex_hull, gaze * eye.size * (0.2, 0.24)
        ball = [mark for mark in eye.marks if (mark.shape & iris).area > 0.8 * mark.shape.area]
        rolled = [replace(mark, shape=shifted(mark.shape, *way) & socket) for mark in ball]
        lids = [replace(mark, shape=mark.shape - iris) for mark in eye.marks if mark not in ball + whites]
        return Piece((replace(whites[0], shape=socket), *rolled, *lids))

    def move(points: Points) -> Points:
        free = 1 - np.square(2 * (points - eye.centre) / eye.size).clip(0, 1)
        return np.asarray(points + free * gaze * eye.size * 0.22)

    return refined(eye).moved(move)


def _lidded(pen: Pen, eye: Piece, side: int, droop: float, worry: float, is_dot: bool) -> Piece:
    """With a lid that comes down as a straight edge, and slants as the brow does. Worry is left to a dot's brows."""
    worry *= float(ramp(abs(worry), 0.3, 0.8)) * (worry < 0 or not is_dot)
    if droop < 0.05 and not worry:
        return eye
    (width, height), top = eye.size, eye.corners[0, 1]
    level = top + height * ((0.5 if is_dot else 0.8) * droop + abs(worry) * (0.26 if worry < 0 else 0.16))
    half = max(width / 2, 5.5)
    down = half * (
        worry * side * (0.36 if worry > 0 else 0.46) * ACROSS + 0.1 * (0.6 * (not is_dot) - 2 * droop) * ACROSS**2
    )
    edge = np.column_stack([eye.centre[0] + half * ACROSS, level + down])
    ends = edge[[0, -1]] + np.array([(-9, 0), (9, 0)])
    below = eye.within(polygon(ends[:1], edge, ends[1:], ends[::-1] + (0, 99)))
    return Piece((*(mark for mark in below.marks if mark.shape.area), pen.line(edge, 1 if is_dot else 1.15)))
