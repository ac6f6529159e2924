"""The locks of short cuts and fringes. Those at the back come first."""

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.shapes.rigged.hair.cut import Cut
from synthesis.shapes.rigged.hair.locks import FLAME, Lock, lock_through
from synthesis.shapes.rigged.rig import Rig

# Paths as (around, out), for hair that is swept to the right.
SHORT_SIDE = (
    [(-0.36, 0.62), (-0.52, 0.82), (-0.7, 0.8), (-0.88, 1.04)],
    [(-0.42, 0.12), (-0.56, 0.36), (-0.76, 0.4), (-1.0, 0.6)],
)
SWEPT = (
    [(0.3, 0.5), (0.55, 0.6), (0.78, 0.6), (1.0, 0.7)],
    [(-0.38, 0.55), (-0.22, 0.83), (0.08, 0.85), (0.4, 1.1)],
    [(-0.4, 0.3), (-0.16, 0.64), (0.28, 0.72), (0.68, 1.12)],
    [(-0.42, 0.12), (-0.14, 0.42), (0.36, 0.45), (0.82, 0.9)],
    [(-0.43, 0.0), (-0.16, 0.19), (0.22, 0.14), (0.6, -0.04)],
)
SIDES = ([(0.4, 0.55), (0.6, 0.75), (0.82, 1.08)], [(0.52, 0.1), (0.74, 0.42), (0.98, 0.8)])
# Roots along the hairline, and the `out` that each lock rises to.
BACK_ROW, FRONT_ROW = ((0.3, 1.06), (0.06, 1.12), (-0.2, 1.1), (-0.44, 1.04)), ((0.3, 0.8), (0.07, 0.9), (-0.16, 0.96), (-0.38, 0.86))
# Where the locks of a fringe end, and how far each reaches past the hairline.
FRINGE = ((0.8, 0.1), (-0.62, 0.1), (0.56, 0.2), (-0.36, 0.16), (0.3, 0.26), (-0.14, 0.1), (0.06, 0.22))
FORELOCKS = ((0.42, 15, 4.2), (-0.3, 17, 3.8), (0.2, 21, 4.6))  # around from the parting, length and half width
BROWS = -11  # No fringe comes lower.


def parted_locks(rig: Rig, cut: Cut) -> list[Lock]:
    half = _half_width(cut)
    return [lock_through(_placed(rig, cut, path), 0.75 * half, gleam=(0.2, 0.55)) for path in SHORT_SIDE] + [
        lock_through(_placed(rig, cut, path), half * (1 if number else 0.7), gleam=(0.15, 0.5) if number else None)
        for number, path in enumerate(SWEPT)
    ]


def raised_locks(rig: Rig, cut: Cut) -> list[Lock]:
    locks, lean = side_locks(rig, cut), 0.13 + 0.2 * cut.lean
    for row, root, half in ((BACK_ROW, 0.3, 8.5), (FRONT_ROW, -0.15, 6.8)):
        for around, top in row:
            path = [(around, root), (around + 0.1 * lean, 0.5 * root + 0.5 * top), (0.92 * around + lean, top)]
            is_front = row is FRONT_ROW
            locks.append(lock_through(_placed(rig, cut, path), half, FLAME, (0.35, 0.75) if is_front else None))
    return locks


def side_locks(rig: Rig, cut: Cut) -> list[Lock]:
    paths = [_placed(rig, cut, np.multiply(path, (side, 1))) for side in (-1, 1) for path in SIDES]
    return [lock_through(path, 0.6 * _half_width(cut), gleam=None) for path in paths]


def crown_locks(rig: Rig, cut: Cut) -> list[Lock]:
    """Behind a fringe."""
    paths = [SHORT_SIDE[0], SWEPT[1], SWEPT[2]]
    return [lock_through(_placed(rig, cut, path), _half_width(cut), gleam=None) for path in paths]


def fringe_locks(rig: Rig, cut: Cut) -> list[Lock]:
    locks, crown = [], -0.3
    for around, beyond in FRINGE:
        path = [(0.8 * crown + 0.2 * around, 0.8), (0.3 * crown + 0.62 * around, 0.52), (around, -beyond)]
        points = _placed(rig, cut, path)
        points[-1, 1] = min(points[-1, 1], BROWS + 16 * max(abs(around) - 0.55, 0))
        locks.append(lock_through(points, 0.66 * rig.design.lock_width, gleam=(0.2, 0.55)))
    return locks


def forelocks(cut: Cut) -> list[Lock]:
    """A few that fall loose on the forehead."""
    locks = []
    for aside, length, half in FORELOCKS:
        way = cut.way * np.sign(aside)
        root, edge = cut.outline.at(0.7 * cut.parting + cut.way * aside * np.array([0.15, 0.8]), np.array([0.5, 0.05]))
        tip = edge + (0.3 * way * length, min(length, BROWS - 4 - edge[1]))
        locks += [lock_through(np.array([root, edge, tip]), half, gleam=None)] if tip[1] > edge[1] + 6 else []
    return locks


def tufts(cut: Cut) -> list[Lock]:
    """At the sides of a bald head."""
    locks = []
    for side, (start, end) in cut.outline.ends.items():
        for share in (0.45, 0.2, -0.03):
            around = side * (start + (end - start) * (share + np.array([0, 0.22, 0.45])))
            locks.append(lock_through(cut.outline.at(around, np.array([0.2, 0.6, 1.07])), 2.8, gleam=None))
    return locks


def _placed(rig: Rig, cut: Cut, path: Array | list[tuple[float, float]]) -> Points:
    around, out = np.transpose(path)
    # The young are spikier.
    out = np.minimum(out, 1) + np.maximum(out - 1, 0) * rig.design.lock_tips * np.interp(rig.age, (35, 60), (1, 0.2))
    return cut.outline.at(cut.way * around + 0.45 * rig.turn * (1 - around**2), out)


def _half_width(cut: Cut) -> float:
    return float(np.clip(0.25 * cut.outline.thickness(np.linspace(-0.3, 0.3, 5)).mean(), 3.4, 9))
