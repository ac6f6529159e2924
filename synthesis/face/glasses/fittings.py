"""Fitting the bridge and the arms to a pair of rims. Lengths are millimetres in the plane of the glasses."""

import numpy as np

from synthesis.face.glasses.plane import PATCH_STEP, to_patch
from synthesis.face.glasses.rims import ANGLES, Band
from synthesis.imaging.arrays import Array, Mask, Points
from synthesis.imaging.fields import sample

# Where on a rim each part may be fixed.
BRIDGE_FEET = np.flatnonzero((np.degrees(ANGLES) > 175) & (np.degrees(ANGLES) < 232))
BAR_FEET = np.flatnonzero((np.degrees(ANGLES) > 218) & (np.degrees(ANGLES) < 256))
ARM_FEET = np.flatnonzero(np.degrees(ANGLES) > 310)
THINNEST = 1.2
HINGE = 6  # points of an arm, from the rim


def fit_bridges(bridge: Mask, rims: list[Band]) -> list[Band]:
    """The bridge, and the bar above it that some frames have."""
    lower, _ = _best_arch(bridge, rims, BRIDGE_FEET, np.linspace(0, 4, 5))
    upper, evidence = _best_arch(bridge, rims, BAR_FEET, np.linspace(0, 1, 2))
    gap = np.median(lower.points[:, 1] - upper.points[:, 1]) - lower.widths[0]
    if gap > 2 and evidence > 0.15 and np.median(rims[0].widths) < 3:
        return [lower, upper]
    return [lower]


def fit_arm(arms: Mask, rim: Band, side: int, ear: Array) -> Band:
    """From the rim to the hinge, and on to the ear unless the head hides it."""
    foot, out, drop = (grid.ravel() for grid in np.meshgrid(ARM_FEET, (1.5, 3.5, 5.5), np.linspace(-14, 10, 13)))
    hinges = rim.points[foot] + (out + rim.widths[foot] / 2)[:, None] * (side, 0)
    paths = _lines(rim.points[foot], hinges, HINGE)
    # Scores are millimetres of arm seen, less a little for being unusual.
    score = (_evidence(arms, paths[:, -3:]) - 0.2) * out - 0.05 * np.abs(foot - ARM_FEET.mean())
    reach = side * ear[0] - (side * rim.points[:, 0]).max() - rim.widths[ARM_FEET].mean() / 2
    if reach > 4:
        ends = ear + drop[:, None] * (0, 1)
        backs = _lines(hinges, ends, 20)
        # An arm that is seen almost end on cannot fall far.
        slope = np.abs(ends[:, 1] - hinges[:, 1]) / np.maximum(side * (ends[:, 0] - hinges[:, 0]), 0.1)
        score += _evidence(arms, backs) * reach - 0.004 * drop**2 - 2 * np.maximum(slope - 1, 0)
        paths = np.concatenate([paths, backs[:, 1:]], axis=1)
    best = np.argmax(score)
    at_rim = float(rim.widths[foot[best]])
    width = max(_width(arms, paths[best, HINGE - 2 : HINGE + 8]), 0.75 * at_rim)
    widths = np.interp(np.arange(paths.shape[1]), (0, HINGE, 25), (max(width, at_rim), width, 0.75 * width))
    return Band(paths[best], widths)


def _best_arch(bridge: Mask, rims: list[Band], feet: Array, rises: Array) -> tuple[Band, float]:
    foot, rise = (grid.ravel() for grid in np.meshgrid(feet, rises))
    arches = _lines(rims[0].points[foot], rims[1].points[foot], 17)
    arches[..., 1] -= rise[:, None] * (1 - np.linspace(-1, 1, 17) ** 2)
    evidence = _evidence(bridge, arches[:, 2:-2])
    best = np.argmax(evidence - 0.004 * np.abs(foot - feet.mean()) - 0.01 * np.abs(rise - rises.mean()))
    width = max(_width(bridge, arches[best, 5:-5]), 0.8 * float(rims[0].widths[foot[best]]))
    return Band(arches[best], np.full(17, width)), float(evidence[best])


def _evidence(part: Mask, paths: Array) -> Array:
    """Sampled a little above and below too, or any path inside a thick part would do."""
    places = to_patch(paths)
    above, on, below = (
        sample(part, places + np.array([0, y / PATCH_STEP], np.float32)).mean(axis=1) for y in (-1.2, 0, 1.2)
    )
    return np.asarray(0.6 * on + 0.2 * (above + below))


def _lines(starts: Points, ends: Points, count: int) -> Array:
    return np.asarray(np.linspace(starts, ends, count, axis=1))


def _width(part: Mask, path: Points) -> float:
    """Of a part that runs roughly level."""
    offsets, step = np.linspace((0, -4), (0, 4), 17), 0.5
    return max(float(np.median(sample(part, to_patch(path[:, None] + offsets)).sum(axis=1))) * step, THINNEST)
