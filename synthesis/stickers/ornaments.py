"""What floats round the head. Each is drawn about 40 across and placed in the sticker's pixels."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import shapely

from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import Shape, ellipse, swollen, transformed, union
from synthesis.render.marks import Layer
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.paths import area, lines, placed
from synthesis.shapes.colours import WHITE
from synthesis.shapes.sheet import Sheet
from synthesis.stickers.layout import CANVAS, nudge

# CIELAB
RED, PINK, GOLD, ORANGE = np.array([(56, 70, 36), (70, 50, 2), (87, 2, 76), (74, 30, 66)])
BLUE, VIOLET, GREEN, GREY = np.array([(76, -14, -34), (64, 34, -48), (77, -46, 40), (74, -1, -10)])
PEN = 1.7


def _thick(paths: str, half_width: float) -> Shape:
    return union(swollen(shapely.linestrings(line), half_width) for line in lines(paths))


def _discs(*discs: tuple[float, float, float]) -> Shape:
    return union(ellipse(np.array([x, y]), radius) for x, y, radius in discs)


HEART = area("0,-10! 5,-17 12,-18.5 19,-14 20.5,-5 14,6 0,18! -14,6 -20.5,-5 -19,-14 -12,-18.5 -5,-17")
SPARKLE = area("0,-22! 4.5,-5 17,0! 4.5,5 0,22! -4.5,5 -17,0! -4.5,-5")
DROP = area("0,-20! 6,-8 11,4 8.5,14 0,18 -8.5,14 -11,4 -6,-8")
BOLT = area("3,-22! 12,-22! 4,-6! 12,-6! -9,22! -2,2! -10,2!")
STAR = area("0,-20! 6,-7! 20,-6! 9.5,3.5! 12.5,17! 0,10! -12.5,17! -9.5,3.5! -20,-6! -6,-7!")
WEDGE = area("-5.5,-19 0,-21 5.5,-19 3.6,0 2,17 0,18.5 -2,17 -3.6,0")
SLIP = area("-7,-12! 7,-12! 7,12! -7,12!")
DOT = _discs((0, 0, 10))
STREAMER = _thick("-4,-20 5,-12 -5,-3 5,6 -4,14 1,21", 2.6)
CLOUD = _discs((-20, 4, 10), (-8, -5, 13), (9, -4, 11), (21, 4, 9), (-7, 6, 10), (8, 6, 10))
MOON = _discs((0, 0, 20)) - _discs((10, -7, 17))
QUESTION = _thick("-9,-11 -5,-18 3,-19 9,-13 7,-5 1,0 0,6", 3.8) | _discs((0, 18, 4.4))
EXCLAMATION = area("-5.5,-19 0,-21 5.5,-19 4.4,-6 2.6,6 0,7.5 -2.6,6 -4.4,-6") | _discs((0, 16.5, 4.6))
SNORE = _thick("-11,-13 11,-13! -11,13! 11,13", 3.8)
VEIN = _thick("-18,-6 -8,-8 -6,-18 | 18,-6 8,-8 6,-18 | -18,6 -8,8 -6,18 | 18,6 8,8 6,18", 2.8)
GLEAMS = {HEART: area("-15.5,-6 -14.5,-12 -9.5,-14 -11.5,-10"), DROP: area("-7,3 -5.5,10 -1.5,13.5 -3.6,8")}


@dataclass(frozen=True, eq=False)
class Ornament:
    shape: Shape
    colour: Array
    x: float
    y: float
    size: float = 1
    turn: float = 0


def _mirrored(*ornaments: Ornament) -> list[Ornament]:
    twins = [
        Ornament(each.shape, each.colour, CANVAS.width - each.x, each.y, each.size, -each.turn) for each in ornaments
    ]
    return [*ornaments, *twins]


ORNAMENTS = {
    "hearts": [
        Ornament(HEART, RED, 82, 112, 2.1, -18),
        Ornament(HEART, PINK, 62, 214, 1.2, -10),
        Ornament(HEART, PINK, 424, 72, 1.4, 14),
        Ornament(HEART, RED, 436, 186, 1.9, 18),
        Ornament(HEART, PINK, 442, 286, 1.05, 8),
    ],
    "blown-hearts": [
        Ornament(HEART, PINK, 352, 322, 0.95, 10),
        Ornament(HEART, PINK, 404, 282, 1.35, 16),
        Ornament(HEART, RED, 432, 198, 2.2, 20),
    ],
    "bursts": _mirrored(
        Ornament(WEDGE, GOLD, 62, 168, 1.3, -84),
        Ornament(WEDGE, ORANGE, 68, 116, 1.6, -60),
        Ornament(WEDGE, GOLD, 102, 72, 1.3, -36),
    ),
    "sparkles": [
        Ornament(SPARKLE, GOLD, 76, 118, 2, -6),
        Ornament(SPARKLE, GOLD, 58, 192, 1.1),
        Ornament(SPARKLE, GOLD, 432, 84, 1.5, 8),
    ],
    "confetti": [
        Ornament(STAR, GOLD, 76, 74, 1.6, -14),
        Ornament(STREAMER, PINK, 58, 158, 1.5, -24),
        Ornament(SLIP, BLUE, 138, 48, 0.85, 32),
        Ornament(DOT, GREEN, 110, 130, 0.85),
        Ornament(STREAMER, BLUE, 438, 76, 1.6, 34),
        Ornament(SLIP, GREEN, 378, 48, 0.85, -28),
        Ornament(STAR, ORANGE, 452, 164, 1.2, 16),
        Ornament(DOT, PINK, 402, 128, 0.85),
    ],
    "exclamation": [
        Ornament(EXCLAMATION, RED, 420, 96, 2.6, 12),
        Ornament(EXCLAMATION, ORANGE, 456, 138, 1.9, 26),
        Ornament(WEDGE, GOLD, 66, 140, 1.3, -70),
        Ornament(WEDGE, GOLD, 88, 88, 1.5, -42),
    ],
    "questions": [Ornament(QUESTION, BLUE, 80, 104, 2.6, -16), Ornament(QUESTION, GOLD, 440, 112, 1.8, 18)],
    "rain": [
        Ornament(DROP, BLUE, 396, 142, 0.7),
        Ornament(DROP, BLUE, 428, 172, 0.7),
        Ornament(DROP, BLUE, 458, 138, 0.7),
        Ornament(CLOUD, GREY, 414, 78, 2.2),
    ],
    "drops": _mirrored(
        Ornament(DROP, BLUE, 66, 232, 1.45, 104),
        Ornament(DROP, BLUE, 78, 296, 1.15, 62),
        Ornament(DROP, BLUE, 72, 172, 1, 134),
    ),
    "lightning": [
        Ornament(VEIN, RED, 432, 86, 2.1, 14),
        Ornament(BOLT, GOLD, 76, 110, 2.3, -42),
        Ornament(BOLT, ORANGE, 62, 220, 1.5, -72),
        Ornament(BOLT, GOLD, 450, 216, 1.6, 40),
    ],
    "glints": [Ornament(SPARKLE, GOLD, 432, 116, 2, 8), Ornament(HEART, PINK, 444, 214, 1.2, 14)],
    "snores": [
        Ornament(MOON, GOLD, 66, 68, 1.75, -8),
        Ornament(STAR, GOLD, 50, 142, 0.75, 12),
        Ornament(SNORE, VIOLET, 414, 214, 1, 8),
        Ornament(SNORE, VIOLET, 446, 160, 1.4, 14),
        Ornament(SNORE, VIOLET, 430, 78, 2.1, 10),
    ],
}


@cache
def draw_ornaments(name: str, growth: float = 1) -> Layer:
    easel = Easel(Sheet([], np.asarray, 1, PEN))
    for each in ORNAMENTS[name]:
        place = np.array([each.x, each.y])
        place = place + nudge(transformed(each.shape, placed(place, each.turn, each.size)))
        move = placed(place, each.turn, each.size * growth)
        easel.part(transformed(each.shape, move), each.colour, 4.5 * each.size)
        if gleam := GLEAMS.get(each.shape):
            easel.paint(transformed(gleam, move), WHITE, 0.85)
    return Layer(CANVAS, True, easel.sheet.fills)
