"""Following the dark lines of a photo, to draw each as one stroke."""

from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.compiling import compiled
from synthesis.imaging.curves import smoothed
from synthesis.imaging.flow import value_at
from synthesis.render.marks import Stroke, tapered

STEP = 1.5
LONGEST = 160  # steps each way from the seed


@dataclass(frozen=True, eq=False)
class Trace:
    points: Points
    strength: Array  # at each point
    salience: float  # the strength along its whole length

    @property
    def length(self) -> float:
        return STEP * len(self.points)

    def stroke(self, radius: float, taper: float = 14, smoothing: float = 2) -> Stroke:
        return tapered(smoothed(self.points, smoothing), radius, taper)


def trace(strength: Field, flow: Field, shortest: float, spacing: int = 2, snap: float = 0.5) -> list[Trace]:
    """Lines along the ridges of a field, most salient first. They start where it is over 1 and end where it fades.

    `spacing` keeps lines apart; `snap` is how firmly they hold to the ridge instead of just following the flow.
    """
    starts = strength[1:-1:2, 1:-1:2] > 1
    rows, columns = divmod(np.flatnonzero(starts), max(starts.shape[1], 1))
    seeds = np.stack([columns, rows], axis=1) * 2 + 1
    seeds = seeds[np.argsort(-strength[seeds[:, 1], seeds[:, 0]], kind="stable")]
    found = _follow(np.ascontiguousarray(strength, np.float32), flow, seeds, int(shortest / STEP), spacing, snap)
    return sorted((Trace(*line) for line in found), key=lambda line: -line.salience)


@compiled
def _walk(strength: Field, flow: Field, taken: Array, seed: Array, way: int, snap: float, line: Array) -> int:
    """Fill `line` from its middle in one direction; the result is the number of points."""
    height, width = strength.shape
    x, y = float(seed[0]), float(seed[1])
    dx, dy = way * flow[seed[1], seed[0], 0], way * flow[seed[1], seed[0], 1]
    count = 0
    for step in range(LONGEST):
        if not (2 <= x < width - 3 and 2 <= y < height - 3):
            break
        right, left = value_at(strength, x - dy, y + dx), value_at(strength, x + dy, y - dx)
        here = value_at(strength, x, y)
        shift = snap * min(max((right - left) / (2 * max(2 * here - left - right, 0.2 * abs(here) + 1e-3)), -1), 1)
        x, y = x - dy * shift, y + dx * shift
        i, j = int(x + 0.5), int(y + 0.5)
        turn = flow[j, i, 0] * dx + flow[j, i, 1] * dy
        if taken[j, i] or abs(turn) < 0.8 or here < 0.05 or (here < 0.45 and step > count + 2):
            break
        line[LONGEST + way * step] = (x, y, here)
        if here >= 0.45:
            count = step + 1
        dx, dy = np.sign(turn) * flow[j, i, 0], np.sign(turn) * flow[j, i, 1]
        x, y = x + STEP * dx, y + STEP * dy
    return count


@compiled
def _follow(
    strength: Field, flow: Field, seeds: Array, shortest: int, spacing: int, snap: float
) -> list[tuple[Points, Array, float]]:
    taken = np.zeros(strength.shape, np.bool_)
    line = np.empty((2 * LONGEST + 1, 3), np.float32)
    lines = []
    for seed in seeds:
        if taken[seed[1], seed[0]]:
            continue
        behind = _walk(strength, flow, taken, seed, -1, snap, line)
        ahead = _walk(strength, flow, taken, seed, 1, snap, line)
        if behind and ahead and behind + ahead > shortest:
            found = line[LONGEST - behind + 1 : LONGEST + ahead]
            lines.append((found[:, :2].copy(), found[:, 2].copy(), found[:, 2].sum() * STEP))
            for point in found:
                i, j = int(point[0] + 0.5), int(point[1] + 0.5)
                taken[max(j - spacing, 0) : j + spacing + 1, max(i - spacing, 0) : i + spacing + 1] = True
    return lines
