"""Hands. Each gesture has its wrist at the origin, 17 wide, and an open hand is 60 long."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import NOTHING, Shape, ellipse, smooth, swollen, transformed
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.paths import Move, area, lines

FINGER, FOREARM = 3.6, 5  # in roundness
WEIGHT = 0.82  # against other outlines


@dataclass(frozen=True)
class Piece:
    """In the notation of `paths.py`."""

    outline: str
    creases: str = ""
    shade: str = ""
    joins: str = ""  # where it grows out of the piece behind


@dataclass(frozen=True)
class Gesture:
    pieces: Sequence[Piece]  # from the back
    over_held: Sequence[Piece] = ()  # in front of whatever the hand holds


OPEN = Gesture(
    [
        Piece(
            "-8,5! -8.4,-1 -12,-8.5 -14.2,-18 -16.3,-26 -20.8,-33.7 -24.9,-40.4 -25,-43.6 -22.2,-45.3 -19.3,-44 "
            "-14.8,-38 -10.4,-33.3! -13.2,-43.5 -15.4,-53.2 -14.4,-56.6 -11.2,-57.5 -8.6,-55.1 -5.7,-46 -3.3,-36! "
            "-3.9,-47 -3.6,-58 -2.2,-61 1,-61.5 3.5,-58.6 4.4,-47 4.6,-35.8! 7.6,-45 10.8,-54 13.3,-56 16.5,-55 "
            "17.4,-51.6 15,-41.5 12.9,-31.5 13.4,-25 16.5,-23.5 21,-27.2 27,-30 30.6,-28.8 30.6,-25 25.3,-19.5 "
            "20,-11 13.3,-4.6 8.8,-0.5 8,5!",
            "9,-22.5 3.5,-17 1.3,-7 | -12,-24 -5,-25 3,-28.5",
            "9,-22.5! 3.5,-17 1.3,-7! -2.5,-14 0.5,-21",
        )
    ]
)
# Seen from the palm's side, from the little finger up.
_CURLED_FINGERS = [
    Piece("22.5,8 28,7 34.5,7.5 36.8,10.5 35.5,14.3 31,15.7 24.5,15.6 21.5,14.2 20.7,11"),
    Piece("20.5,0.5 28,-1 37,-0.7 39.8,2.5 38.8,7 34,8.8 24,9 19.7,7.6 18.4,4"),
    Piece("20.3,-7.6 29,-9.6 38.3,-9.4 41.4,-6 40.5,-1.3 35.5,0.6 24,1.2 19.4,-0.3 18.1,-4"),
    Piece("23,-15.5 30,-17.8 37,-18 40.2,-14.8 39.6,-10.2 35,-8.2 26,-7.4 22,-8.6 20.7,-12"),
]
THUMB_UP = Gesture(
    [
        Piece(
            "-5,-8! 1,-8.8 6,-12.8 11.5,-19.5 13.8,-26.5 12.6,-33.5 12.8,-38.6 16.3,-41 21,-39 24.4,-32.5 25,-25 "
            "23.5,-16! 33,-14 35,0 30,14! 19,15.8 9.5,13.5 2,9.3 -5,8.3!",
            "20,-13.5 16.5,-5.5 9,0.5 | 24.5,-26.3 21.8,-25.3 19,-25.6",
            "20,-13.5! 16.5,-5.5 9,0.5! 15,6 19,16! 30,14! 30,-14!",
        ),
        *_CURLED_FINGERS,
    ]
)
# The first finger lies along the chin, and the thumb along the jaw.
PONDERING = Gesture(
    [
        THUMB_UP.pieces[0],
        *_CURLED_FINGERS[:3],
        Piece(
            "19,-15! 30,-18 43,-20 53,-21.6 56.8,-19 55.4,-14.6 45,-11.2 34,-8.4 19,-7!",
            "38,-15.5 38.6,-13.5 38.6,-11.5",
            joins="17,-17! 23,-17! 23,-9! 25,-5! 17,-5!",
        ),
    ]
)
RELAXED = Gesture(
    [
        Piece(
            "-7.8,-5! -7.9,2 -11.3,8.5 -14,16 -15.3,23.5 -17.4,29 -16.6,32.6 -13,32.8 -9.3,28 -6.8,21! -4.8,28 "
            "-5.6,34.5 -9,40 -9.3,43.6 -6,45 -2.8,42.8! -2.8,46.3 0.6,47.6 3.8,45.3 5.4,42.3! 6.3,44.4 9.4,43.8 "
            "11.6,40 12,36.8! 13.6,38 16,35.8 17.2,30 16.3,22 13,12 8.6,2.5 7.8,-5!",
            "-2.8,42.8 1.4,35.5 2.2,26.5 | 5.4,42.3 7.8,35 7.5,26 | 12,36.8 12.6,31 11.8,25 | "
            "-6.8,21 -6.8,17.5 -5.6,14",
        )
    ]
)
# The back of a hand that lies on a hip or on the other arm.
RESTING = Gesture(
    [
        Piece(
            "-5,-7.8! 2,-8.2 9,-12.3 16.5,-17.8 24,-21 27.8,-20.3 27.8,-16.8 24,-13.8 20.5,-11.6! 28,-12.6 36,-11.6 "
            "43,-9 44.8,-6.2 43.2,-3.8 39.5,-4.2! 45.3,-1.2 46.8,1.8 44.8,4 40.5,3.2! 43.6,6 43.6,9.2 40.6,10.2 "
            "34.5,8.6! 36.8,11.8 36,14.6 32.6,15 24.5,12.8 14,11.6 3,8.4 -5,7.8!",
            "39.5,-4.2 32,-5.6 24,-5.2 | 40.5,3.2 32.5,1.2 24.5,1 | 34.5,8.6 29.5,7.2 23.5,6.8 | "
            "20.5,-11.6 17.5,-10.2 15,-8",
        )
    ]
)
# The fingers are in a pocket, and the thumb is hooked over its edge.
POCKETED = Gesture(
    [
        Piece(
            "-7.8,-5! -8.2,2 -10.8,8.5 -12.3,16! -3,16 6.5,12! 9.5,16 12.8,20.8 16.4,21.8 18.3,18.5 16.6,12.5 "
            "13,6 8.6,1 7.8,-5!",
            "6.5,12 5.2,9 3,6.8",
        )
    ]
)
_BALL_OF_THUMB = "-6,-12! 0,-12! 1.5,-8! 8,-2! 9,8! -6,8!"
# Round a cup that stands at (27, 0): the palm is behind it, and the thumb and fingertips come round to the front.
CUPPING = Gesture(
    [Piece("-5,-8! 1,-8.8 8,-13 20,-16! 24,14! 16,15 8,13 2,9.3 -5,8.3!", "", "10,-4! 12,6 12,16! 30,16! 30,-4!")],
    [
        Piece(
            "-1,-6! 1,-8.8! 6.5,-12.8 13,-16.5 21,-18 27.5,-19 30.2,-16 27.5,-11.7 20.5,-9.3 15.5,-4.5 10,1.5 3,3!",
            joins=_BALL_OF_THUMB,
        ),
        Piece("35,11.8 39,10 43,10 45,13 43,16.3 38,17.8 34.3,17.3 33.2,14.5"),
        Piece("32,4.8 38,2.8 44.5,2.5 47.2,6 44.8,9.8 38,11.5 32,11.6 30,8.3"),
        Piece("31,-2.5 38,-5 45.5,-5.2 48.4,-1.5 46,2.5 38,4.2 31,4.6 28.8,1.2"),
        Piece("35,-10 40,-12.4 45.8,-12.8 48.5,-9.2 46,-5.2 40,-3.6 35,-3.3 32.8,-6.5"),
    ],
)
# A fist round a stem that stands at (28, 0).
GRIPPING = Gesture(
    [
        Piece(
            "-5,-8! 1,-8.8 8,-13.5 20,-17! 33,-14 35,0 30,14! 19,15.8 9.5,13.5 2,9.3 -5,8.3!",
            "",
            "16,-8! 14,4 18,16! 34,16! 34,-8!",
        )
    ],
    [
        *_CURLED_FINGERS,
        Piece(
            "-1,-6! 1,-8.8! 6.5,-13.5 13,-19 21,-20.5 29,-17 33.5,-12 32,-8 26.5,-8.3 20.5,-11 16,-6 10,1 3,3!",
            joins=_BALL_OF_THUMB,
        ),
    ],
)
# These stand upright like an open hand, with the palm to the viewer. The fingers are listed from the little one.
_FOLDED_FINGERS = [
    Piece("-15.6,-27 -14.6,-31.8 -11.2,-33 -8.2,-30.5 -7.4,-24 -8.2,-18.6 -11.3,-17.2 -14.4,-20"),
    Piece("-8.6,-30 -7.4,-35 -3.8,-36.2 -0.6,-33.5 -0.2,-25 -1,-18 -4.3,-16.3 -7.6,-19"),
    Piece("-0.8,-31 0.5,-36.4 4.3,-37.5 7.5,-34.6 7.6,-26 6.6,-19 3.2,-17.2 -0.1,-20"),
    Piece("7,-30 8.5,-35.3 12.3,-36.2 15.4,-33 15.2,-26 14,-20 10.6,-18.5 7.4,-21"),
]
_FOLDED_THUMB = Piece(
    "9,-2! 15,-9 18,-17 15.5,-23.3 8,-25.3 0.5,-25 -1.8,-21.3 1,-17.6 7.5,-16 5,-11 2,-6!",
    joins="0,-10! 4,-10! 11,-3! 9,1! 0,0!",
)


def _palm(top: str) -> Piece:
    return Piece(f"-8,5! -8.4,-1 -13,-8 -15.5,-18 -14,-28 {top} 16,-19 14.5,-9 8.8,-0.5 8,5!")


FIST = Gesture([_palm("0,-32 14,-30"), *_FOLDED_FINGERS, _FOLDED_THUMB])
PEACE = Gesture(
    [
        _palm(
            "-2.2,-33! -4.4,-45 -6.4,-57 -4.6,-61 -1,-61.3 1.4,-58 3.6,-47 5.8,-36! 9.4,-46 13.3,-56.3 16.4,-58.3 "
            "19.7,-56.8 20,-52.7 16.8,-41.5 14.6,-30"
        ),
        *_FOLDED_FINGERS[:2],
        _FOLDED_THUMB,
    ]
)
# Flat, and seen from the little finger's side, with the palm to the left.
SIDEWAYS = Gesture(
    [
        Piece(
            "-8,5! -8.8,-6 -9,-22 -9,-40 -8.6,-52 -6.4,-58.6 -2.8,-59.6 -0.6,-55.5! 2.4,-54 4.2,-47.5! 6.8,-44.5 "
            "9,-35 11.6,-24 11,-12 8.6,-2 8,5!",
            "-0.6,-55.5 -1.8,-43 -2.2,-30 | 4.2,-47.5 3.8,-38 3.8,-28",
        )
    ]
)


def draw_pieces(easel: Easel, pieces: Sequence[Piece], skin: Array, move: Move, arm: Shape = NOTHING) -> None:
    """The first is one with the bare `arm`."""
    for piece in pieces:
        shade, joins = (area(path, move) if path else NOTHING for path in (piece.shade, piece.joins))
        shape, roundness = area(piece.outline, move), FINGER
        if arm.area and piece is pieces[0]:
            shape, roundness = _with_arm(shape, arm, move), FOREARM
        creases = lines(piece.creases, move)
        easel.part(shape, skin, roundness, creases, is_skin=True, shade=shade, joins=joins, weight=WEIGHT)


def _with_arm(hand: Shape, arm: Shape, move: Move) -> Shape:
    """With no step at the wrist, however it is bent."""
    wrist = transformed(ellipse(np.zeros(2), 13), move)
    return ((hand | arm) - wrist) | (smooth(hand | arm, 2) & swollen(wrist, 0.1))
