"""An active wheelchair, seen from the front quarter: a rigid frame, a low back, cambered wheels, and no armrests."""

import numpy as np

from synthesis.imaging.polygons import Shape, arc, ellipse, ribbon, transformed, union
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.paths import Move, area, lines, placed

FRAME, TYRE, METAL, CUSHION = (
    np.array([53, 58, 40]),
    np.array([24, 0, -3]),
    np.array([84, -1, -3]),
    np.array([28, 1, -6]),
)
NEAR_WHEEL, FAR_WHEEL = placed((-27, 120), 7), placed((20, 115), -5, 0.94)
RADIUS, FORESHORTENED = 40, 0.8
SPOKES = 12
CENTRE = np.zeros(2)


def draw_behind_sitter(easel: Easel) -> None:
    _draw_wheel(easel, FAR_WHEEL)
    _draw_caster(easel, placed((53, 150.5), 0, 0.92))
    _draw_tubes(easel, "20,96 40,95 48,101 51,118 55,141")
    easel.part(area("-24,118! 20,113! 20,116.5! -24,121.5!"), TYRE, 1.5)
    easel.part(area("-32,50 -26,46 0,48! 0,90! -28,90! -31,70"), CUSHION, 5)
    easel.part(area("-28,86! 36,84! 38,94 30,98.5 10,100.5 -27,99!"), CUSHION, 4)
    easel.part(area("21,142.5! 48,136.5! 76,138.5! 76,141.5! 58,148! 21,145.5!"), CUSHION, 2)


def draw_before_sitter(easel: Easel) -> None:
    _draw_caster(easel, placed((15, 153)))
    _draw_tubes(easel, "-28,100 -8,101.5 8,102 15,108 17.5,124 20.5,141 25,145.5 36,147")
    _draw_wheel(easel, NEAR_WHEEL)
    push_rim = transformed(_ring(33.5, 31), lambda points: NEAR_WHEEL(points - (3, 0)))
    easel.part(push_rim, METAL, 1.3, gloss=0.7, weight=0.7)


def _draw_tubes(easel: Easel, paths: str) -> None:
    easel.part(union(ribbon(tube, 2.4) for tube in lines(paths)), FRAME, 2.4, gloss=0.6)


def _draw_wheel(easel: Easel, move: Move) -> None:
    ends = arc(CENTRE, FORESHORTENED * (RADIUS - 4), RADIUS - 4, 8, 368, SPOKES + 1)[:-1]
    spokes = union(ribbon(np.array([(-2, 0), end]), 0.5) for end in ends)
    easel.part(transformed(spokes, move), METAL - (25, 0, 0), 0.5, weight=0.15)
    easel.part(transformed(_ring(RADIUS, RADIUS - 4.5), move), TYRE, 2.5, gloss=0.2)
    easel.part(transformed(ellipse(np.array([-2, 0]), 4, 4.8), move), FRAME, 3, gloss=0.6)


def _ring(outer: float, inner: float) -> Shape:
    return ellipse(CENTRE, FORESHORTENED * outer + 0.5, outer) - ellipse(CENTRE, FORESHORTENED * inner - 0.5, inner)


def _draw_caster(easel: Easel, move: Move) -> None:
    easel.part(transformed(ellipse(CENTRE, 6, 7), move), TYRE, 3)
    easel.part(area("-1.8,0 0,1.9 2,0! 6,-12! 1,-12!", move), METAL, 1.5, gloss=0.7, weight=0.7)
