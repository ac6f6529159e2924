"""The locks of short cuts. Those at the back come first."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import smoothed, through
from synthesis.imaging.polygons import Shape, curve, leaf, union
from synthesis.shapes.rigged.hair.cut import Cut
from synthesis.shapes.rigged.hair.locks import COUNT, Lock, lock_through
from synthesis.shapes.rigged.hair.outline import LEVEL, QUARTER, SIDEBURN, Outline
from synthesis.shapes.rigged.rig import Rig

Path = list[tuple[float, float]]

# Paths as (around, out), for hair that is swept to the right. A lock has two edges, and a tip where they meet.
PARTED = (
    ([(-0.37, 0.7), (-0.46, 0.98), (-0.64, 1)], [(-0.41, 0.05), (-0.56, 0.25), (-0.72, 0.55)], (-0.86, 1.07)),
    ([(-0.36, 0.6), (-0.27, 0.99), (-0.02, 1.03), (0.22, 1.02)], [(-0.37, 0.5), (0, 0.55), (0.3, 0.75)], (0.46, 1.2)),
    ([(-0.39, 0.3), (-0.2, 0.7), (0.15, 0.8), (0.52, 0.96)], [(-0.39, 0.2), (0.1, 0.2), (0.55, 0.45)], (0.78, 1.16)),
    ([(-0.41, 0), (-0.27, 0.36), (0.05, 0.48), (0.4, 0.36)], [(-0.41, 0), (-0.15, -0.02), (0.25, -0.13)], (0.68, 0.04)),
)
SIDE = ([(0.3, 0.95), (0.5, 1), (0.68, 0.98)], [(0.46, 0.05), (0.6, 0.3), (0.74, 0.6)], (0.86, 1.08))
TEMPLE = ([(0.5, 0.9), (0.75, 0.98), (0.95, 0.98)], [(0.5, 0.05), (0.75, 0.02), (0.95, 0.3)], (1.08, 0.9))
# Each lock of a quiff: where its roots begin and end on the hairline, and its tip.
QUIFF = ((0.2, 0.48, (0.66, 1.14)), (-0.06, 0.26, (0.42, 1.2)), (-0.3, 0, (0.15, 1.24)), (-0.52, -0.24, (-0.14, 1.2)))
# Where the locks of a fringe end, and how far each reaches past the hairline.
FRINGE = ((-0.72, 0.2), (0.84, 0.2), (-0.36, 0.4), (0.56, 0.55), (0.18, 0.6))
# Full hair falls over the tops of the ears.
SHAG = ([(0.55, 0.8), (0.78, 0.97), (0.95, 1)], [(0.6, 0.1), (0.85, 0.2), (1, 0.6)], (1.1, 1.14))
# Each lock at the nape: across from the side of the face, and down in shares of the longest.
NAPE = (((-6, -0.3), (0, 0.3), (11, 0.66)), ((-10, -0.1), (-6, 0.5), (4, 0.9)), ((-20, 0.1), (-16, 0.65), (-8, 1.04)))
BOWED = np.array([(0.06, 0.02), (0.48, 0.2), (0.82, 0.55), (1, 1)])  # in shares of the way from root to tip
BROWS = -15  # No fringe comes lower.


def parted_locks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    return _temples(rig, cut, outline) + [_lock(rig, cut, outline, *edges) for edges in PARTED]


def raised_locks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    """They rise from the hairline, and all lean one way."""
    locks = _side_locks(rig, cut, outline)
    for start, end, tip in QUIFF:
        first = [(start, -0.03), (start - 0.02, 0.5), (0.55 * start + 0.45 * tip[0] - 0.04, 0.95)]
        second = [(end, -0.03), (end + 0.01, 0.35), (0.6 * end + 0.4 * tip[0], 0.72)]
        locks.append(_lock(rig, cut, outline, first, second, tip, (0.3, 0.72)))
    return locks


def fringed_locks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    crown = _lock(rig, cut, outline, *PARTED[1][:2], (0.6, 1.08), None)
    return [*_side_locks(rig, cut, outline), crown, *_fringe(rig, cut, outline)]


def _side_locks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    sides = [_lock(rig, each, outline, *SIDE, None) for each in (cut, replace(cut, way=-cut.way))]
    return _temples(rig, cut, outline) + sides


def _temples(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    return [
        _lock(rig, each, outline, *(SHAG if cut.is_full else TEMPLE), None)
        for each in (cut, replace(cut, way=-cut.way))
    ]


def _lock(
    rig: Rig,
    cut: Cut,
    outline: Outline,
    first: Path,
    second: Path,
    tip: tuple[float, float],
    gleam: tuple[float, float] | None = (0.18, 0.6),
) -> Lock:
    # On neat hair no tips stand out, since small ones look like nicks in the outline.
    stands_out = rig.design.lock_tips * cut.is_tousled
    tip = (tip[0], min(tip[1], 1) + max(tip[1] - 1, 0) * stands_out)
    edges = [through(np.array([*edge, tip]) * (3, 1), COUNT) / (3, 1) for edge in (first, second)]
    one, other = (smoothed(_placed(rig, cut, outline, edge), 0.8) for edge in edges)
    return Lock(one, other, gleam)


def _fringe(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    """They fan out from the crown, and each bows outwards on its way down."""
    locks, crown = [], _placed(rig, cut, outline, [(-0.25, 0.72)])[0]
    for around, beyond in FRINGE:
        tip = _placed(rig, cut, outline, [(around, -beyond * (1 if cut.is_tousled else 0.55))])[0]
        tip[1] = min(tip[1], BROWS + 16 * max(abs(around) - 0.55, 0))
        path = crown + (tip - crown) * BOWED
        locks.append(lock_through(path, 0.5 * rig.design.lock_width + 4.5, gleam=(0.25, 0.6)))
    return locks


def nape(rig: Rig, reach: float) -> Shape:
    """Locks that flick out below the ears, as far around as `reach`."""
    foot, half = np.clip(LEVEL + QUARTER * (reach - 0.9), 46, 62), np.ptp(rig.points[[234, 454], 0]) / 2
    return union(
        leaf(curve(*((half, 0) + np.array(bends) * (1, foot)) * (side, 1) + (rig.middle, 0)), 10)
        for side in (-1, 1)
        for bends in NAPE
    )


def tufts(outline: Outline) -> list[Lock]:
    """At the sides of a bald head."""
    locks, span = [], SIDEBURN - outline.start
    for side in (-1, 1):
        for start, tip in ((0.45, 0.9), (0.22, 1.07), (0.02, 1.07)):
            around = side * (outline.start + span * (start + np.array([0, 0.26, 0.5])))
            locks.append(lock_through(outline.at(around, np.array([0.15, 0.55, tip])), 3, gleam=None))
    return locks


def comb_over(cut: Cut, outline: Outline) -> Shape:
    """A few thin locks across the crown, that grow from one side."""
    strands = []
    for end, lower in ((0.55, 2), (0.45, 5.5), (0.3, 9), (0.1, 12.5)):
        drop = lower * np.array([0.3, 0.75, 1, 1.05, 0.95])
        strands.append(leaf(curve(*outline.at(cut.way * np.linspace(-0.62, end, 5), 0, 1 - drop)), 1.5))
    return union(strands)


def _placed(rig: Rig, cut: Cut, outline: Outline, path: Array | Path) -> Points:
    around, out = np.transpose(path)
    return outline.at(cut.way * around + 0.45 * rig.turn * (1 - around**2), out)
