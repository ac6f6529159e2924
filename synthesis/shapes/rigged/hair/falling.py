"""The locks of hair that falls from a parting, or is drawn back from one. Those at the back come first."""

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.curves import smoothed
from synthesis.imaging.fields import ramp
from synthesis.imaging.spline import eased
from synthesis.shapes.rigged.hair.cut import SIDEBURN, Cut
from synthesis.shapes.rigged.hair.locks import Lock
from synthesis.shapes.rigged.rig import Rig

# From the silhouette inwards: the edges of each lock as `out`; how far short of the end it stops, as a share of what
# hangs below the ear; and the `out` of its tip.
LAYERS = (
    ((0.45, 0.97), 0.03, 0.8),
    ((0.66, 1), 0.42, 1.2),
    ((0.34, 0.76), -0.05, 0.42),
    ((0.06, 0.5), 0.1, 0.02),
    ((0, 0.27), 0.62, -0.08),
)
THIN_LAYERS = (((0.5, 1), 0.16, 1.02), ((0.16, 0.68), -0.04, 0.35), ((0, 0.36), 0.3, -0.05))
THIN = 17
DRAWN_BACK = ((0.6, 1), (0.28, 0.72), (0, 0.4))
WAVES = {"straight": (0.7, 0.2), "wavy": (2.7, 0.105), "curly": (3.2, 0.062)}  # their height and length
PLAIT = 6.5  # in width
POINT = 0.5  # how far around a lock takes to narrow to its tip


def falling_locks(rig: Rig, cut: Cut, texture: str) -> list[Lock]:
    locks = []
    for side in (-cut.way, cut.way):
        start, end = cut.outline.ends[side]
        if end <= SIDEBURN:
            locks += [_lock(rig, cut, side, edges, end + 0.12, 0.3 + 0.4 * edges[0], (0, 1), 0) for edges in DRAWN_BACK]
            continue
        layers = THIN_LAYERS if cut.outline.thickness(side * min(1.3, end)) < THIN else LAYERS
        for number, (edges, shorter, tip) in enumerate(layers):
            reach = end + 0.08 - shorter * (0.3 + 0.6 * (end - 1)) * (1 if side == cut.way else 0.8)
            locks.append(_lock(rig, cut, side, edges, reach, tip, WAVES[texture], 0.55 * number + side))
    return locks


def plaits(rig: Rig, cut: Cut) -> list[Lock]:
    locks = []
    for side in (-cut.way, cut.way):
        end = cut.outline.ends[side][1]
        count = int(np.clip(round(cut.outline.thickness(side * np.array([0.2, end - 0.3])).max() / PLAIT), 2, 6))
        for number in reversed(range(count)):
            around = np.linspace(cut.parting, side * (end - 0.1 * (number * 1.618 % 1) * (end > SIDEBURN)), 40)
            half = np.minimum(np.linspace(8, 0.3, 40), 1) * 0.54
            edges = (cut.outline.at(around, (number + 0.5 + way * half) / count) for way in (-1, 1))
            locks.append(Lock(*edges, is_deep=bool(number % 2)))
    return locks


def _lock(
    rig: Rig,
    cut: Cut,
    side: int,
    edges: tuple[float, float],
    end: float,
    tip: float,
    wave: tuple[float, float],
    phase: float,
) -> Lock:
    length = end - side * cut.parting
    gone = length * np.linspace(0, 1, int(14 + 16 * length))
    rising = 1 - 0.45 * np.exp(-gone / 0.16)
    narrowing = ramp(gone, length - min(POINT * rig.design.lock_taper, 0.6 * length), length) ** 2

    def edge(out: float) -> Array:
        around = cut.parting * (1 - 0.25 * out * np.exp(-gone / 0.3)) + side * gone
        outs = out * (rising if out < 1 else 1)
        points = cut.outline.at(around, outs + narrowing * (tip - outs))
        height = wave[0] * eased(ramp(np.abs(around), 0.45, 1.3))
        points[:, 0] += side * height * np.sin(np.abs(around) / wave[1] + phase) * min(0.55 + out, 1)
        return smoothed(points, 0.8)

    # The shine crosses the locks, where they turn over the side of the head.
    middle = (max(side * cut.parting + 0.3, 0.36) - side * cut.parting) / length
    return Lock(edge(edges[0]), edge(edges[1]), (middle - 0.2 / length, middle + 0.22 / length), edges == LAYERS[0][0])
