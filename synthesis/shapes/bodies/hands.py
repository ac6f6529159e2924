"""Hands. Each gesture has its wrist at the origin, 17 wide, and an open hand is 60 long."""

from collections.abc import Sequence
from dataclasses import dataclass

from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import NOTHING, Shape, union
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.paths import Move, area, lines

FINGER = 3  # its roundness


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
            "-8,5! -8.5,-2 -12.5,-10 -14.5,-20 -16.8,-27.5 -22.5,-34 -27,-40.5 -26.5,-44.5 -22.3,-44.5 -17,-39 "
            "-11.3,-32.5! -14,-42 -16.3,-52 -14.3,-56.2 -10.2,-54.5 -6.8,-45 -4,-35.5! -4.5,-46 -3.9,-57 -0.5,-60.8 "
            "3.1,-57.5 4,-46 4,-35.5! 7.3,-44.5 11.3,-53 15.3,-55.2 17.6,-51 15,-41 12.3,-30 13,-24 16.3,-22.8 "
            "21,-27 27,-30 31,-28 29.8,-23.7 24.5,-18.5 19.5,-10.5 13,-4.2 8.5,-1! 8,5!",
            "9.5,-22 3.5,-16.5 1,-6 | -11.5,-23.5 -4,-25.5 5,-29.5",
            "9.5,-22! 3.5,-16.5 1,-6! -2.5,-13 -0.5,-21",
        )
    ]
)
THUMB_UP = Gesture(
    [
        Piece(
            "-5,-8! 1,-8.8 6,-13 11.3,-20.5 13.3,-28 12.6,-36.5 15,-42.3 20.3,-42.3 23.8,-35.5 24.6,-26 23,-16.5! "
            "33,-14 35,0 30,14! 19,15.8 9.5,13.5 2,9.3 -5,8.3!",
            "19.5,-15 16.5,-6 9,0.5 | 17,-27.5 20,-27 23,-27.8",
            "19.5,-15! 16.5,-6 9,0.5! 15,6 19,16! 30,14! 30,-14!",
        ),
        Piece("22.5,8.5 28,7.3 34.5,8 37,11.8 34,15.6 27,16.2 22,14.5 20.6,11.3"),
        Piece("21,0.6 28,-0.8 37,0 40,4.2 37,8.4 28,9.2 21,7.8 18.8,4.2"),
        Piece("21,-7.8 29,-9.6 38.5,-8.8 41.8,-4.3 38.5,0.2 29,1 21,-0.2 18.5,-4"),
        Piece("23,-15.8 30,-18.2 37.5,-17.6 40.6,-13 37.5,-8.6 30,-7.9 23,-8.3 20.6,-12"),
    ]
)
RELAXED = Gesture(
    [
        Piece(
            "-7.8,-5! -7.8,2 -11.5,8.5 -14.5,16.5 -16,24 -18,29.5 -16.3,33.2 -11.8,31.5 -8.6,26 -6.8,20.5! -5,28 "
            "-6,35 -8.8,41 -7.5,45 -3.3,43.8! -2.6,47.3 1.8,47 5,42.8! 7,44.5 10.2,42 11.6,37.5! 14,37.3 16,32 "
            "15.8,23 12.8,12 8.4,2 7.8,-5!",
            "-3.3,43.8 0.9,36 1.8,26.5 | 5,42.8 7.4,35 7.2,26 | 11.6,37.5 12.3,31 11.5,25 | -6.8,20.5 -7,17.5 -6,14",
        )
    ]
)
# The back of a hand that lies on a hip, a knee or the other arm.
RESTING = Gesture(
    [
        Piece(
            "-5,-7.8! 2,-8 9,-12.5 17,-17.5 25,-20 28.6,-18.4 27,-14.5 20.5,-11.3! 29,-11.8 38,-10 44,-7 44,-3.4 "
            "40,-3.2! 45.5,0.2 45.8,4 41,4.4! 43,7.8 41,10.6 35,9.9! 36.3,13.3 33,15 25,13 14,11.5 3,8.4 -5,7.8!",
            "40,-3.2 33,-4.8 25,-4.8 | 41,4.4 33,2 25,1.5 | 35,9.9 30,8 24,7.3 | 20.5,-11.3 17.5,-10 15,-8",
        )
    ]
)
POCKETED = Gesture(
    [
        Piece(
            "-7.8,-5! -8.4,2 -11.5,9 -13,17! -2,16 7,11.5! 10,17 13,23.5 17,25 19,21.5 17,14 13,6 8,0.5 7.8,-5!",
            "-16,17 -2,16 7,11.5",
        )
    ]
)
# Round a cup that stands at (27, 0): the palm is behind it, and the thumb and fingertips come round to the front.
CUPPING = Gesture(
    [Piece("-5,-8! 1,-8.8 8,-13 20,-16! 24,14! 16,15 8,13 2,9.3 -5,8.3!", "", "10,-4! 12,6 12,16! 30,16! 30,-4!")],
    [
        Piece(
            "1,-8.8! 6,-12.8 13,-16.5 21,-18 27.5,-18.8 30,-15.5 27.3,-11.5 20.5,-9.3 15.5,-5 11,1.5 5,3!",
            joins="-3,-7! 6,-9! 11,1! 9,8! -3,8!",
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
        *THUMB_UP.pieces[1:],
        Piece(
            "1,-8.8! 6,-13.5 13,-19 21,-20.5 29,-17 33.5,-12 32,-8 26.5,-8.3 20.5,-11 16,-6 10.5,0.5 5,2!",
            joins="-3,-7! 6,-9! 10.5,0! 9,8! -3,8!",
        ),
    ],
)
# The back of a hand whose fingers close over a rail below it.
CLASPING = Gesture(
    [
        Piece(
            "-7.8,-5! -8.3,2 -12,10 -15,19 -15.5,27 -13,31 -9,30! -7.5,33.5 -3.5,34 -1.5,31.5! 0.8,35 5,34.8 "
            "6.5,31.5! 9,33.6 12.8,32 13.8,26 13,19.5! 17,23 21.5,26.5 25,25 24.3,20.5 19.5,14 14.5,7 8.4,1.5 7.8,-5!",
            "-9,30 -9.3,25.5 -8.3,21 | -1.5,31.5 -1.8,27 -1.3,22 | 6.5,31.5 6.4,27 5.6,22 | 13,19.5 12,16.5 10,14",
        )
    ]
)


def draw_pieces(easel: Easel, pieces: Sequence[Piece], skin: Array, move: Move, arm: Shape = NOTHING) -> None:
    """The first is one with the bare `arm`."""
    for piece in pieces:
        shade, joins = (area(path, move) if path else NOTHING for path in (piece.shade, piece.joins))
        shape = union([area(piece.outline, move), arm if piece is pieces[0] else NOTHING])
        creases = lines(piece.creases, move)
        easel.part(shape, skin, FINGER, creases, is_skin=True, shade=shade, joins=joins, gloss=0.15, weight=0.85)
