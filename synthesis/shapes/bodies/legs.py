"""Trousers and shoes, in a few stances."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import NOTHING
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.paths import Move, area, lines, placed
from synthesis.shapes.bodies.wardrobe import Wardrobe
from synthesis.shapes.colours import WHITE, darker, lighter

RUBBER, LEATHER = np.array([95, 0, 4]), np.array([36, 19, 24])


@dataclass(frozen=True)
class Leg:
    """In the notation of `paths.py`."""

    outline: str
    folds: str
    shade: str
    shoe: Move
    joins: str = ""  # where it is one with the leg behind


@dataclass(frozen=True)
class Stance:
    legs: Sequence[Leg]  # from the back
    sway: float  # how far the hips are to the right of the neck
    tilt: float  # how far the right hip drops, for each unit across; the shoulders slope the other way


_BEARING = Leg(
    "-31,60! -34,75 -31,93 -26,111 -24.5,125 -21.5,136 -23,140 -21.5,145.5! -12.5,144 -3.5,147! -3,141 -4.5,136 "
    "-4.5,124 -5.5,110 -5.5,90! 0,60!",
    "-21.5,136 -16,139.5 -9,139 | -5.5,113 -10.5,116.5 -16.5,116.5 | -32,79 -26,77 -22,70",
    "-5.5,113! -10.5,116.5 -16.5,116.5! -10,119.5 -4,120!",
    placed((-12, 143), 0, 1, True),
)
_PELVIS = "-16,55! 0,55! -3,87! -15,87!"
EASY = Stance(
    [
        _BEARING,
        Leg(
            "-10,60! -7.5,88! 0.5,101 7.5,114 12.5,127 16,137 16,141 19,145.5! 27,141.5 36,140.5! 35.5,135.5 32.5,132 "
            "30,121 26.5,108 21,89 15,64!",
            "7.5,114 12.5,114.5 18.5,111.5 | 16,137 22,137 27.5,133.5 | -7.5,88 -2,87 3.5,83 | -8,72 -6.5,79 -8,86",
            "7.5,114! 12.5,114.5 18.5,111.5! 14.5,117.5 9,121!",
            placed((26.5, 141), 7),
            _PELVIS,
        ),
    ],
    -9,
    0.13,
)
ON_HEEL = Stance(
    [
        _BEARING,
        Leg(
            "-10,60! -7.5,88! 2.5,102 12.5,116 21.5,129 27,138 28,142 32,146! 38,139.5 46.5,135! 44,130.5 41,128 "
            "35.5,118 29.5,105 22,87 15,64!",
            "12.5,116 17.5,115 22.5,111 | 27,138 32,136 36.5,131.5 | -7.5,88 -2,87 3.5,83 | -8,72 -6.5,79 -8,86",
            "12.5,116! 17.5,115 22.5,111! 19.5,118 16,122!",
            placed((38.5, 139.5), -36),
            _PELVIS,
        ),
    ],
    -9,
    0.14,
)
CROSSED = Stance(
    [
        Leg(
            "-31,60! -34,75 -29.5,93 -19.5,111 -13,125 -7.5,136 -8.5,140 -7,146.5! 2,144 11.5,145.5! 12,140 10,136 "
            "7,124 2,108 -1,90! 0,60!",
            "-7.5,136 -2,139.5 5,139 | -32,79 -26,77 -22,70",
            "-22,110! -3,92! 10.5,112! 9.5,128! -8,138!",
            placed((2, 143)),
        ),
        Leg(
            "-10,60! -9,87! -7.5,97 -7.5,106! -15.5,114 -23,121 -27,122 -30,126.5! -24.5,132 -19,140! -14.5,138 "
            "-12,134.5 0,126 10.5,117 15.5,107 18,87 15,64!",
            "-7.5,106 -2,108.5 3.5,113 | -23,121 -19,125 -16.5,131 | -9,87 -3.5,86 2.5,82 | -8,72 -7,79 -9,87",
            "-7.5,106! -2,108.5 3.5,113! -3.5,112 -11,110!",
            placed((-24.5, 132), 70),
            _PELVIS,
        ),
    ],
    -9,
    0.13,
)
ASTRIDE = Stance(
    [
        Leg(
            "-24,60! -28,76 -30.5,94 -32,111 -35,125 -35,135 -37,139 -36.5,144.5! -27.5,144 -18.5,147.5! -17,142 "
            "-17.5,137 -14.5,125 -10.5,110 -1.5,89! 5,60!",
            "-35,135 -30,139 -23,139.5 | -11.5,113 -17,115.5 -23,114 | -27.5,79 -21,77 -17,70",
            "-11.5,113! -17,115.5 -23,114! -18,118.5 -12,120!",
            placed((-27, 143), 0, 1, True),
        ),
        Leg(
            "-5,60! -2.5,88! 6,101 12,113 15,126 17.5,137 17,142 18.5,147.5! 27.5,144 36.5,144.5! 37,139 35,135 "
            "34.5,123 32.5,108 27,89 21,62!",
            "12,113 18,115 24,113 | 17.5,137 24,139 31,136.5 | -2.5,88 3,87 9,83 | -2,72 -1,79 -2.5,86",
            "12,113! 18,115 24,113! 19,118 13,120!",
            placed((27, 143)),
            "-12,55! 5,55! 1,87! -12,87!",
        ),
    ],
    -2,
    0.05,
)
SEATED = Stance(
    [
        Leg(
            "0,64! 24,65.5 46,68 58,71.5 63.5,81 62.5,98 60.5,117 62,122 61,127.5! 53,126.5 45,129! 44,121 43.5,105 "
            "41,92! 0,90!",
            "60.5,117 56,121 50,121",
            "22,69! 42,75 50,88 50,130! 30,130!",
            placed((52.5, 126.5), 2, 0.88),
        ),
        Leg(
            "-24,60! -27,76 -22,89 -6,93.5 10,94 23.5,95! 24,108 26,121 24.8,126 26,132! 34,129.5 42.5,130.5! "
            "43.5,125 42,120 44,103 45,86 39.5,76 24,71.5 8,66!",
            "23.5,95 26.5,91 32,88.5 | 23.5,95 21,90.5 15,87.5 | 26,121 31,124.5 38,123.5 | 4,73 0,78 -7,81",
            "23.5,95! 26.5,91 32,88.5! 29,95 24,106!",
            placed((34, 129.5), 3, 0.92),
        ),
    ],
    -2,
    0.03,
)


def draw_leg(easel: Easel, leg: Leg, wardrobe: Wardrobe) -> None:
    if wardrobe.trainers is None:
        _draw_shoe(easel, leg.shoe)
    else:
        _draw_trainer(easel, leg.shoe, wardrobe.trainers)
    joins = area(leg.joins) if leg.joins else NOTHING
    shape, shade = area(leg.outline), area(leg.shade)
    easel.part(shape, wardrobe.trousers, 10, lines(leg.folds), shade=shade, joins=joins, lift=1.5)


def _draw_trainer(easel: Easel, move: Move, colour: Array) -> None:
    """The ankle is at the origin, and the toe points right."""
    upper = area("-7.5,-4! -9.5,4 -10.3,12! 10,15! 26.5,12! 25.3,6.3 19.5,2.8 12.5,0.8 6,-5!", move)
    easel.part(upper, colour, 5, lines("-9,4.5 -5,7 -3.5,12", move))
    easel.part(area("17.5,2.2! 14.8,7 15,14! 26.8,12! 25.5,6.2", move) & upper, RUBBER, 3, weight=0.7)
    for lace in ("7.5,-0.8! 9,0.6! 5,5.4! 3.5,4!", "11.6,1.2! 13.2,2.2! 9.8,7.2! 8.2,6.1!"):
        easel.paint(area(lace, move), RUBBER)
    sole = area("-11,10.5! 0,12.2 14,12.8 27.3,10! 27.8,13.3 24,16 12,17.2 -2,16.8 -10.8,15.3!", move)
    easel.part(sole, RUBBER, 2)


def _draw_shoe(easel: Easel, move: Move) -> None:
    sole = area("-10.3,10! 28.5,10.5! 28.5,13.5 22,16.3 11,17 5,15.6 0.5,14.6! 0.3,17! -9.8,16.3!", move)
    easel.part(sole, darker(LEATHER, 1.8), 2)
    upper = area("-7.5,-4! -9.6,4 -10,11.3! 1,12 12,14.2 22,13.6 27.8,11! 26,6.8 19.5,4 12.5,1.3 6,-5!", move)
    seams = lines("18,3.8 15.8,8 16.5,13.5 | 8.8,0 5.5,4 | 11.8,1.8 8.8,5.8", move)
    easel.part(upper, LEATHER, 5, seams, gloss=0.6)
    easel.paint(area("19,6! 22.5,6.6 25,9! 21.5,8.5", move), (lighter(LEATHER) + WHITE) / 2)
