"""The shape of a mouth that an expression sets, whoever draws it. Its origin is the middle of the mouth at rest."""

from typing import NamedTuple

import numpy as np

from synthesis.imaging.arrays import Points
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import NOTHING, Shape, ellipse, polygon, union
from synthesis.shapes.expression import Expression

COUNT = 33
MIDDLE = COUNT // 2
ACROSS = np.sin(np.linspace(-np.pi / 2, np.pi / 2, COUNT))  # closest together at the corners, which may be round
WIDTHS = ((-1, 0, 1), (0.46, 1, 1.4))  # by `mouth_wide`
SMILE, OPEN_SMILE, FROWN = 0.5, 0.22, 0.5  # the corners' height over half the width
SLIDE, SLANT = 0.3, 0.24  # of a smirk, likewise
RISE = 0.2  # the share of the gap by which the upper lip goes up


class Parting(NamedTuple):
    """The inner edges of the lips, from left to right."""

    upper: Points
    lower: Points
    gap: float

    @property
    def shape(self) -> Shape:
        return polygon(self.upper, self.lower[-2:0:-1])

    @property
    def half(self) -> float:
        return float(np.ptp(self.upper[:, 0]) / 2)


class Inside(NamedTuple):
    tongue: Shape
    teeth: Shape
    bite: Points  # where clenched teeth meet


def parting_of(expression: Expression, half: float, widest_gap: float) -> Parting:
    """`half` is half the mouth's width at rest."""
    smile, opening = expression.smile, float(np.clip(expression.mouth_open, 0, 1))
    width, gap = half * np.interp(expression.mouth_wide, *WIDTHS), widest_gap * opening
    bend = smile * (np.interp(opening, (0, 0.3), (SMILE, OPEN_SMILE)) if smile > 0 else FROWN - 0.36 * opening)
    line = -bend * width * (np.abs(ACROSS) ** 2.2 - 0.3)
    line -= SLANT * width * expression.smirk * (ACROSS + 0.5 * np.sign(expression.smirk) * max(smile, 0) * ACROSS**2)
    # A smile is a D on its back, a gasp is an O, and a wail or a snarl is a bean.
    glad, grim = ramp(smile, 0, 0.6), ramp(smile, 0, -0.6)
    depth = gap * (1 - np.abs(ACROSS) ** (2 + 0.3 * glad + 1.4 * grim)).clip(0) ** (0.5 + 0.08 * glad - 0.08 * grim)
    above = 0.5 - 0.48 * glad + 0.16 * grim
    x = width * ACROSS + SLIDE * half * expression.smirk * (1 - 0.6 * glad)
    upper = line - above * depth + (above - RISE - 0.06 * grim) * gap
    return Parting(np.column_stack([x, upper]), np.column_stack([x, upper + depth]), gap)


def inside_of(parting: Parting, expression: Expression) -> Inside:
    upper, lower, gap = parting
    shape, bite = parting.shape, (upper + lower) / 2
    if expression.has_clenched_teeth:
        return Inside(NOTHING, shape, bite)
    lobes = [
        ellipse(lower[MIDDLE] + (side * 0.2 * parting.half, 0), 0.42 * parting.half, 0.36 * gap) for side in (-1, 1)
    ]
    # The lips of a gasp or a yawn cover the teeth.
    depth = min(0.8 * gap, 5.8) * np.interp(expression.smile, (-1, 0, 0.6), (0.7, 0, 1))
    row = upper + np.outer(depth * (1 - (0.35 + 1.2 * (expression.smile < 0)) * ACROSS**2), (0, 1))
    teeth = polygon(upper - (0, 9), row[::-1]) if depth > 1 else NOTHING
    return Inside(shape & union(lobes) if gap > 2 * depth else NOTHING, shape & teeth, bite)
