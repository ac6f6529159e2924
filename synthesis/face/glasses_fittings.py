"""Fitting the bridge and the arms to a pair of rims. Lengths are millimetres in the plane of the glasses."""

import numpy as np

from synthesis.arrays import Array, Mask, Points
from synthesis.face.glasses_plane import to_patch
from synthesis.face.glasses_rims import ANGLES, Band
from synthesis.fields import sample

# Where on a rim each part may be fixed.
BRIDGE_FEET = np.flatnonzero((np.degrees(ANGLES) > 175) & (np.degrees(ANGLES) < 232))
BAR_FEET = np.flatnonzero((np.degrees(ANGLES) > 218) & (np.degrees(ANGLES) < 256))
HINGES = np.flatnonzero(np.degrees(ANGLES) > 310)
THINNEST = 1.2


def fit_bridges(bridge: Mask, rims: list[Band]) -> list[Band]:
    """The bridge, and the bar above it that some frames have."""
    lower = _best_arch(bridge, rims, BRIDGE_FEET, np.linspace(0, 4, 5))[0]
    upper, evidence = _best_arch(bridge, rims, BAR_FEET, np.linspace(0, 1, 2))
    if lower.points[:, 1].min() - upper.points[:, 1].max() > 1.5 + lower.widths[0] and evidence > 0.3:
        return [lower, upper]
    return [lower]


def fit_arm(arms: Mask, rim: Band, side: int, ear: Array) -> Band:
    """From the rim to the hinge, and on to the ear unless the head hides it."""
    starts = rim.points[HINGES]
    reach = max(side * ear[0] - (side * rim.points[:, 0]).max(), 0)
    hinge_reach, drops = np.array([2, 4, 6]) + rim.widths[HINGES].mean() / 2, np.linspace(-12, 12, 13)
    start, out, drop = (grid.ravel() for grid in np.meshgrid(np.arange(len(starts)), hinge_reach, drops))
    hinges = starts[start] + out[:, None] * (side, 0)
    ends = np.column_stack([np.full_like(drop, ear[0]), ear[1] + drop])
    shows = reach > hinge_reach[0] + 1
    # An arm that is seen almost end on cannot fall far.
    slope = np.abs(ends[:, 1] - hinges[:, 1]) / np.maximum(side * (ends[:, 0] - hinges[:, 0]), 0.1)
    paths = _lines(starts[start], hinges, 6)
    score = sample(arms, to_patch(paths)).sum(axis=1) * out / 6 - 0.15 * out
    score -= 0.04 * np.abs(start - len(HINGES) / 2)
    if shows:
        backs = _lines(hinges, ends, 18)
        score += sample(arms, to_patch(backs)).mean(axis=1) * reach - 0.004 * drop**2 - np.maximum(slope - 1.2, 0)
        paths = np.concatenate([paths, backs[:, 1:]], axis=1)
    path = paths[np.argmax(score)]
    width = max(_width(arms, path[3:]), 0.8 * float(np.median(rim.widths[HINGES])))
    return Band(path, np.full(len(path), width))


def _best_arch(bridge: Mask, rims: list[Band], feet: Array, rises: Array) -> tuple[Band, float]:
    foot, rise = (grid.ravel() for grid in np.meshgrid(feet, rises))
    arches = _lines(rims[0].points[foot], rims[1].points[foot], 17)
    arches[..., 1] -= rise[:, None] * (1 - np.linspace(-1, 1, 17) ** 2)
    # Sampled a little to each side too, or any path inside a thick bridge would do.
    offsets = np.array([[0, -1], [0, 0], [0, 0], [0, 1]])[:, None, None]
    evidence = sample(bridge, to_patch(arches[:, 2:-2] + offsets)).mean(axis=(0, 2))
    best = np.argmax(evidence - 0.004 * np.abs(foot - feet.mean()) - 0.01 * np.abs(rise - rises.mean()))
    width = max(_width(bridge, arches[best, 5:-5]), 0.8 * float(rims[0].widths[foot[best]]))
    return Band(arches[best], np.full(17, width)), float(evidence[best])


def _lines(starts: Points, ends: Points, count: int) -> Array:
    return np.asarray(np.linspace(starts, ends, count, axis=1))


def _width(part: Mask, path: Points) -> float:
    """Of a part that runs roughly level."""
    offsets, step = np.linspace((0, -4), (0, 4), 17), 0.5
    return max(float(np.median(sample(part, to_patch(path[:, None] + offsets)).sum(axis=1))) * step, THINNEST)
