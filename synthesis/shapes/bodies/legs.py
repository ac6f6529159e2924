"""Trousers and shoes, in a few stances."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from synthesis.imaging.polygons import NOTHING
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.paths import Move, area, lines, placed
from synthesis.shapes.bodies.wardrobe import Wardrobe
from synthesis.shapes.rigged.colours import WHITE, darker, lighter

RUBBER = np.array([95, 0, 4])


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
    "-27,60! -30,75 -28,93 -24.3,111 -23.8,125 -21.3,136 -22.8,140 -21.5,145.5! -12.5,144 -3.5,147! -2.8,141 -4.3,136 "
    "-3.8,124 -3.6,110 -2.5,90! 4,60!",
    "-21.5,136 -16,139.5 -9,139 | -4,113 -9,116.5 -15,116.5 | -28.5,79 -22,77 -18,70",
    "-4,113! -9,116.5 -15,116.5! -9,119.5 -3,120!",
    placed((-12, 143), 0, 1, True),
)
_PELVIS = "-12,55! 4,55! 0,87! -12,87!"
EASY = Stance(
    [
        _BEARING,
        Leg(
            "-6,60! -4.5,88! 3,101 9,114 13,127 16,137 16,141 19,145.5! 27,141.5 36,140.5! 35.5,135.5 33,132 31,121 "
            "28.5,108 24,89 19,64!",
            "9,114 14,114.5 20,111.5 | 16,137 22,137 28,133.5 | -4.5,88 1,87 7,83 | -4,72 -3,79 -4.5,86",
            "9,114! 14,114.5 20,111.5! 16,117.5 10,121!",
            placed((26.5, 141), 7),
            _PELVIS,
        ),
    ],
    -5,
    0.09,
)
ON_HEEL = Stance(
    [
        _BEARING,
        Leg(
            "-6,60! -4.5,88! 5,102 14,116 22,129 27,138 28,142 32,146! 38,139.5 46.5,135! 44.5,130.5 41.5,128 37,118 "
            "31.5,105 25,87 19,64!",
            "14,116 19,115 24,111 | 27,138 32,136 37,131.5 | -4.5,88 1,87 7,83 | -4,72 -3,79 -4.5,86",
            "14,116! 19,115 24,111! 21,118 17,122!",
            placed((38.5, 139.5), -36),
            _PELVIS,
        ),
    ],
    -5,
    0.1,
)
CROSSED = Stance(
    [
        Leg(
            "-27,60! -30,75 -26.5,93 -18,111 -12,125 -7.5,136 -8.5,140 -7,146.5! 2,144 11.5,145.5! 12,140 10,136 8,124 "
            "4,108 2,90! 4,60!",
            "-7.5,136 -2,139.5 5,139 | -28.5,79 -22,77 -18,70",
            "-20,110! 0,92! 12,112! 10,128! -8,138!",
            placed((2, 143)),
        ),
        Leg(
            "-6,60! -6,87! -5,97 -5.5,106! -14,114 -22,121 -26,122 -29.5,126.5! -24,132 -19,140! -14.5,138 -12,134.5 "
            "1,126 12,117 17.5,107 21,87 19,64!",
            "-5.5,106 0,108.5 5,113 | -22,121 -18,125 -16,131 | -6,87 0,86 6,82 | -4,72 -3.5,79 -6,87",
            "-5.5,106! 0,108.5 5,113! -2,112 -9,110!",
            placed((-24.5, 132), 70),
            _PELVIS,
        ),
    ],
    -5,
    0.09,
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
            "0,64! 22,66 42,69 54,73 59,83 59,100 58,118 59.5,123 58.5,128.5! 50,127.5 41,130! 40,122 39,105 36,92! "
            "0,90!",
            "58,118 53,122 46,122",
            "20,70! 38,76 46,90 47,130! 30,130!",
            placed((49, 127), 2, 0.9),
        ),
        Leg(
            "-24,60! -27,76 -22,90 -6,94.5 8,95.5 17,97! 18.5,110 21,122 19.8,127 21,133! 30,130.5 39,131.5! 40,126 "
            "38.5,121 39.5,104 39.5,87 34,76.5 21,72 8,66!",
            "17,97 20.5,92.5 26,90 | 17,97 15,92 10,89 | 21,122 27,125.5 34,124.5 | 4,72 0,77 -7,80",
            "17,97! 20.5,92.5 26,90! 23,97 19,106!",
            placed((29.5, 130), 3, 0.93),
        ),
    ],
    -1,
    0,
)


def draw_leg(easel: Easel, leg: Leg, wardrobe: Wardrobe) -> None:
    (_draw_shoe if wardrobe.is_smart else _draw_trainer)(easel, leg.shoe, wardrobe)
    joins = area(leg.joins) if leg.joins else NOTHING
    shape, shade = area(leg.outline), area(leg.shade)
    easel.part(shape, wardrobe.trousers, 10, lines(leg.folds), shade=shade, joins=joins, lift=1.5)


def _draw_trainer(easel: Easel, move: Move, wardrobe: Wardrobe) -> None:
    """The ankle is at the origin, and the toe points right."""
    upper = area("-7.5,-4! -9.5,4 -10.3,12! 10,15! 26.5,12! 25.3,6.3 19.5,2.8 12.5,0.8 6,-5!", move)
    easel.part(upper, wardrobe.shoes, 5, lines("-9,4.5 -5,7 -3.5,12", move))
    easel.part(area("17.5,2.2! 14.8,7 15,14! 26.8,12! 25.5,6.2", move) & upper, RUBBER, 3, weight=0.7)
    for lace in ("7.5,-0.8! 9,0.6! 5,5.4! 3.5,4!", "11.6,1.2! 13.2,2.2! 9.8,7.2! 8.2,6.1!"):
        easel.paint(area(lace, move), RUBBER)
    sole = area("-11,10.5! 0,12.2 14,12.8 27.3,10! 27.8,13.3 24,16 12,17.2 -2,16.8 -10.8,15.3!", move)
    easel.part(sole, RUBBER, 2)


def _draw_shoe(easel: Easel, move: Move, wardrobe: Wardrobe) -> None:
    sole = area("-10.3,10! 28.5,10.5! 28.5,13.5 22,16.3 11,17 5,15.6 0.5,14.6! 0.3,17! -9.8,16.3!", move)
    easel.part(sole, darker(wardrobe.shoes, 1.8), 2)
    upper = area("-7.5,-4! -9.6,4 -10,11.3! 1,12 12,14.2 22,13.6 27.8,11! 26,6.8 19.5,4 12.5,1.3 6,-5!", move)
    seams = lines("18,3.8 15.8,8 16.5,13.5 | 8.8,0 5.5,4 | 11.8,1.8 8.8,5.8", move)
    easel.part(upper, wardrobe.shoes, 5, seams, gloss=0.6)
    easel.paint(area("19,6! 22.5,6.6 25,9! 21.5,8.5", move), (lighter(wardrobe.shoes) + WHITE) / 2)
