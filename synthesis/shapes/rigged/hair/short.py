"""The locks of short cuts and fringes. Those at the back come first."""

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.shapes.rigged.hair.cut import BRUSHED_UNTIL, Cut, Style
from synthesis.shapes.rigged.hair.locks import FLAME, Lock, lock_through
from synthesis.shapes.rigged.hair.outline import Outline
from synthesis.shapes.rigged.rig import Rig

# Paths as (around, out), for hair that is swept to the right.
SHORT_SIDE = (
    [(-0.36, 0.6), (-0.52, 0.72), (-0.7, 0.7), (-0.92, 0.95)],
    [(-0.42, 0.12), (-0.56, 0.36), (-0.76, 0.4), (-1.0, 0.6)],
)
SWEPT = (
    [(0.3, 0.5), (0.55, 0.6), (0.78, 0.6), (1.0, 0.7)],
    [(-0.38, 0.55), (-0.22, 0.8), (0.08, 0.82), (0.4, 1.08)],
    [(-0.4, 0.3), (-0.16, 0.64), (0.28, 0.72), (0.68, 1.12)],
    [(-0.42, 0.12), (-0.14, 0.42), (0.36, 0.45), (0.82, 0.9)],
    [(-0.43, 0.0), (-0.16, 0.19), (0.22, 0.14), (0.6, -0.04)],
)
SIDES = ([(0.3, 0.55), (0.55, 0.7), (0.8, 1.02)], [(0.48, 0.15), (0.72, 0.42), (1.0, 0.7)])
# Roots along the hairline, and the `out` that each lock rises to.
BACK_ROW, FRONT_ROW = (
    ((0.34, 1.03), (0.1, 1.08), (-0.15, 1.1), (-0.42, 1.08)),
    ((0.27, 0.86), (0.0, 0.95), (-0.27, 1.0), (-0.5, 0.9)),
)
# Where the locks of a fringe end, and how far each reaches past the hairline.
FRINGE = ((-0.74, 0.05), (0.82, 0.05), (-0.42, 0.2), (0.55, 0.22), (-0.08, 0.26), (0.26, 0.34))
SWEPT_FRINGE = (
    [(-0.3, 0.3), (0.05, 0.42), (0.42, 0.25), (0.7, -0.12)],
    [(-0.31, 0.1), (-0.04, 0.2), (0.22, 0.06), (0.42, -0.25)],
)
# Around from the parting, length and half width.
FORELOCKS = ((0.68, 28, 6.5), (-0.56, 30, 6), (0.36, 24, 5.5))
BROWS = -15  # No fringe comes lower.


def parted_locks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    half = _half_width(outline)
    return [lock_through(_placed(rig, cut, outline, path), 0.6 * half, gleam=(0.2, 0.55)) for path in SHORT_SIDE] + [
        lock_through(
            _placed(rig, cut, outline, path), half * (1 if number else 0.7), gleam=(0.15, 0.5) if number else None
        )
        for number, path in enumerate(SWEPT)
    ]


def raised_locks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    """They rise from the hairline. On the young they all lean one way; on others they fan out, brushed back."""
    locks, half = side_locks(rig, cut, outline), float(np.clip(_half_width(outline), 6, 7.5))
    for row, root in ((BACK_ROW, 0.1), (FRONT_ROW, -0.3)):
        for around, top in row:
            lean = 0.17 + 0.2 * cut.lean
            if rig.age > BRUSHED_UNTIL:
                lean, top = 0.3 * np.sign(around + 0.2), min(top, 0.95)
            path = [(around, root), (around + 0.12 * lean, 0.55), (0.92 * around + lean, top - 0.05 * (top > 0.9))]
            gleam = (0.4, 0.8) if row is FRONT_ROW else None
            locks.append(lock_through(_placed(rig, cut, outline, path), 1.07 * half, FLAME, gleam))
    return locks


def side_locks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    paths = [_placed(rig, cut, outline, np.multiply(path, (side, 1))) for side in (-1, 1) for path in SIDES]
    return [lock_through(path, 0.6 * _half_width(outline), gleam=None) for path in paths]


def fringed_locks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    paths = [_placed(rig, cut, outline, path) for path in (SHORT_SIDE[0], SWEPT[1], SWEPT[2])]
    crown = [lock_through(path, 0.7 * _half_width(outline), gleam=None) for path in paths]
    return side_locks(rig, cut, outline) + crown + fringe_locks(rig, cut, outline)


def fringe_locks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    """They fan out from the crown, and each bows outwards on its way down."""
    locks, crown = [], _placed(rig, cut, outline, [(-0.2, 0.86)])[0]
    for around, beyond in FRINGE:
        tip = _placed(rig, cut, outline, [(around, -beyond)])[0]
        tip[1] = min(tip[1], BROWS + 16 * max(abs(around) - 0.55, 0))
        path = crown + (tip - crown) * np.array([(0.06, 0.02), (0.48, 0.2), (0.82, 0.55), (1, 1)])
        locks.append(lock_through(path, 0.55 * rig.design.lock_width + 2, gleam=(0.25, 0.6)))
    return locks


def swept_fringe(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    half = 0.8 * _half_width(outline)
    return [lock_through(_placed(rig, cut, outline, path), half) for path in SWEPT_FRINGE]


def forelocks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    """A few that fall loose on the forehead, if the hair is young and thick enough."""
    if cut.has_fringe or outline.thickness(0) < 17 or rig.age > (36 if cut.is_long else 28):
        return []
    locks = []
    for aside, full_length, half in FORELOCKS[2 * (cut.style is Style.RAISED) :]:
        length = 0.6 * full_length if cut.style is Style.RAISED else full_length
        way = cut.way * np.sign(aside)
        root, edge = outline.at(0.7 * cut.parting + cut.way * aside * np.array([0.05, 0.7]), np.array([0.25, 0.06]))
        tip = edge + ((0.55 - 0.45 * abs(aside)) * way * length, min(length, BROWS + 12 * abs(aside) - edge[1]))
        locks += [lock_through(np.array([root, edge, tip]), half, gleam=None)] if tip[1] > edge[1] + 6 else []
    return locks


def tufts(outline: Outline) -> list[Lock]:
    """At the sides of a bald head."""
    locks, start = [], outline.start
    for side, end in outline.ends.items():
        for share in (0.45, 0.12):
            around = side * (start + (end - start) * (share + np.array([0, 0.22, 0.45])))
            locks.append(lock_through(outline.at(around, np.array([0.3, 0.6, 0.98])), 2.4, gleam=None))
    return locks


def comb_over(cut: Cut, outline: Outline) -> list[Lock]:
    """A few thin locks across the crown."""
    locks = []
    for start, end, lower in ((-0.5, 0.45, 0.5), (-0.5, 0.3, 5), (-0.52, 0.1, 9)):
        path = outline.at(cut.way * np.linspace(start, end, 5), 0, -lower * np.array([0.2, 0.7, 1, 1.1, 1.1]))
        locks.append(lock_through(path, 2.2 - 0.1 * lower, gleam=None))
    return locks


def _placed(rig: Rig, cut: Cut, outline: Outline, path: Array | list[tuple[float, float]]) -> Points:
    around, out = np.transpose(path)
    out = np.minimum(out, 1) + np.maximum(out - 1, 0) * rig.design.lock_tips * (0.25 + 0.75 * cut.tousle)
    return outline.at(cut.way * around + 0.45 * rig.turn * (1 - around**2), out)


def _half_width(outline: Outline) -> float:
    return float(np.clip(0.25 * outline.thickness(np.linspace(-0.3, 0.3, 5)).mean(), 2.6, 9))
