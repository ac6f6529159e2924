"""The outline of a cut: the sitter's own, without the lumps and gaps of a mask."""

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from synthesis.face.landmarks import CHIN
from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import ramp
from synthesis.imaging.spline import eased
from synthesis.shapes.rigged.hair.cut import AT_CORNERS, SHORT, Cut, Seen, Style
from synthesis.shapes.rigged.hair.outline import AROUND, ASIDE, SIDEBURN, STEP, Outline, around_at
from synthesis.shapes.rigged.rig import Rig

LOWEST_CROWN = 54  # as a radius
LOW_FRINGE, HIGH_FOREHEAD = 30, 42  # as radii
SWEPT_FRINGE = ((-0.75, -0.32, 0.3), (34, 39, 27))  # its least radius, by how far around
BELOW_CHIN = 44  # the longest that hair is drawn
FULL, EXCESS = 15, 0.5  # Beyond this thickness beside the face, only a share of hair's width is kept.
TRIM, TALL = 0.12, 24
MOST_SHORT = ((0.2, 0.55, 0.85), (28, 16, 8))  # beyond the skull, by how far around
LEAST = {Style.FALLING: 6, Style.TIED: 5.5, Style.CROPPED: 1.2, Style.BALDING: 3.5}  # beyond the skull
BACK_OF_HEAD = 32  # how far the skull reaches behind the ear, side on
UNDER_HAT = ((0.7, 1, 1.6), (3, 9, 26))  # the same, where a hat presses it down
TEMPLE = ((0.3, 0.5, 0.78, 0.95, SIDEBURN), (1, 1.5, 6.5, 4, 3))  # how far short hair comes over the skull's edge
OVER_FACE = ((0.5, 0.8, 1, 1.3), (40, 12, 4.5, 3))  # the most that falling hair covers, by how far around


def tidied(rig: Rig, seen: Seen, cut: Cut) -> Outline:
    chin = around_at(rig.points[CHIN, 1])
    # Hair hangs straight from the widest part of the head.
    skull = np.interp(AROUND.clip(-1.2, 1.2), AROUND, seen.skull)
    ends = _ends(rig, seen, cut)
    end, foot = (np.where(AROUND < 0, *each) for each in ((ends[-1], ends[1]), (seen.foot(-1), seen.foot(1))))
    hangs = end > SIDEBURN
    # A mask's edges are ragged where the hair ends, and on the shoulders.
    trusted = seen.found & (np.minimum(foot - 0.15 * hangs, chin - 0.1) > ASIDE)
    beyond, inset = _filled(seen.outer - skull, trusted, 3), _filled(seen.inner - skull, trusted, -3)
    # The two sides of a cut are much alike, however the light or the pose hides one of them.
    alike = np.maximum(ramp(ASIDE, 0.2, 0.8) * 0.75 + 0.25 * (not cut.is_long), rig.doubt)
    beyond += alike * (beyond[::-1] - beyond) / 2
    growth = rig.head.hair_growth  # What a caricature has added is not trimmed away.
    outer = skull + growth * (_silhouette(rig, cut, skull, beyond / growth, end) - skull)
    if cut.is_long or cut.style is Style.BALDING:
        inner = _hairline(rig, cut, skull, inset + alike * (inset[::-1] - inset) / 2, hangs)
    else:
        inner = _short_hairline(rig, cut, skull, skull + inset)
    inner -= hangs * 10 * eased(ramp(ASIDE, 1.3, chin + 0.15))
    # It turns in towards its ends, and a bob does so most.
    turning = ramp(ASIDE - np.maximum(end - 0.65, 0.9), 0, np.clip(max(ends.values()) - 0.8, 0.5, 0.8))
    outer -= (
        hangs
        * (0.55 * turning**1.5 if rig.head.hair_flow.texture == "coiled" else 0.2 * turning**2.4)
        * (outer - inner)
    )
    start = 0.0
    if cut.is_long:
        inner -= 0.6 * np.maximum(inner - HIGH_FOREHEAD, 0) * ramp(ASIDE, 0.75, 0.4)
        # Each side arches away from the parting.
        apart = np.abs(AROUND - cut.parting)
        inner += 7 * np.exp(-apart / 0.16) - 4.5 * np.exp(-apart / 0.55)
        outer -= 2.6 * np.exp(-np.abs(AROUND - 0.75 * cut.parting) / 0.05)
    elif cut.style is Style.PARTED:
        outer -= 2.8 * np.exp(-np.abs(AROUND - 0.9 * cut.parting) / 0.07)
    elif cut.style is Style.BALDING:
        start = float(np.clip(ASIDE[seen.found].min(initial=1), 0.4, 0.6))
        grown = ramp(ASIDE, start, start + 0.3) ** 0.8
        inner, outer = (skull + grown * (edge - skull) for edge in (np.clip(inner, skull - 6, skull - 4), outer))
    return Outline(rig.middle, inner, np.maximum(outer, inner + 0.5), start, ends)


def _ends(rig: Rig, seen: Seen, cut: Cut) -> dict[int, float]:
    feet = {side: seen.foot(side) for side in (-1, 1)}
    if cut.style is not Style.FALLING:
        return dict.fromkeys(feet, 1.07 if cut.style is Style.TIED else SIDEBURN)
    if cut.is_pixie:
        return dict.fromkeys(feet, SHORT + 0.05)
    chin = rig.points[CHIN, 1]
    # Under a hat, hair that ends above the jaw would hang like flaps.
    longest = max(*feet.values(), around_at(chin + 4) if cut.is_covered else SHORT + 0.3)
    runs_on = (rig.head.hair[-1] > 0).any() and longest > around_at(chin) and min(feet.values()) > SHORT
    longest = min(np.inf if runs_on else longest, around_at(chin + BELOW_CHIN))
    return dict.fromkeys(feet, longest)


def _silhouette(rig: Rig, cut: Cut, skull: Array, beyond: Array, end: Array) -> Array:
    hangs = end > SIDEBURN
    behind = BACK_OF_HEAD * rig.turn**2 * ramp(-np.sign(rig.turn) * AROUND, 0.2, 0.8)
    full = FULL * (0.7 if cut.style is Style.FALLING and end.max() < SHORT + 0.15 else 1)
    beyond = beyond - (1 - EXCESS) * ramp(ASIDE, 0.3, 0.9) * np.maximum(beyond - full - behind, 0)
    beyond -= (1 - EXCESS) * np.maximum(beyond - TALL, 0) * (not rig.head.hair_flow.curly)
    least = LEAST.get(cut.style, 2.8) + 8 * hangs * ramp(ASIDE, 0.4, 1.2) + behind
    if not cut.is_long and not rig.head.hair_flow.curly:
        # The masks take in stray hairs, and would make a helmet of a short cut.
        beyond = np.minimum(
            beyond * (1 - TRIM * ramp(ASIDE, 0.2, 0.6)), np.interp(ASIDE, *MOST_SHORT) + 7 * cut.is_full
        )
    if cut.style not in (Style.CROPPED, Style.BALDING):
        # In a dark photo, the masks lose the top of the head.
        least = np.maximum(least, (LOWEST_CROWN - skull) * ramp(ASIDE, 0.9, 0.2))
    if cut.style is Style.CROPPED:
        beyond = np.clip(np.median(beyond[ASIDE < 0.5]), 2, 8) * np.interp(ASIDE, (0.3, 0.9), (1, 0.4))
        least = np.maximum(least, (LOWEST_CROWN - 6 - skull) * ramp(ASIDE, 0.9, 0.2))
    outer = _soft(skull + np.maximum(beyond, least) + 0.8, 0.2 if cut.is_long else 0.15)
    if cut.is_long:
        # Its crown is an oval, with no corners.
        angle, (wide, tall) = (
            np.pi / 2 * ASIDE.clip(0, 1),
            (np.interp(np.sign(AROUND), AROUND, outer), outer[ASIDE < 0.1].mean() + 1),
        )
        outer += (
            0.7
            * (ASIDE < 1)
            * np.minimum(1 / np.hypot(np.sin(angle) / (wide + 2 * np.sin(2 * angle)), np.cos(angle) / tall) - outer, 0)
        )
    if cut.is_covered:
        outer = np.minimum(outer, skull + np.interp(ASIDE, *UNDER_HAT))
    # A short cut is close at the ears. With an overhang, it would sit on the head like a hat.
    at_ear = skull + (8 if cut.is_full else 2.5 if cut.is_long else 1) + 0.6 * behind
    return np.asarray(outer + ~hangs * ramp(ASIDE - end, -0.54, 0) ** 1.6 * (at_ear - outer))


def _hairline(rig: Rig, cut: Cut, skull: Array, inset: Array, hangs: Array) -> Array:
    # Thin hair at a temple escapes the masks.
    inset = np.minimum(inset, np.where(hangs, -1, np.interp(ASIDE, (0.5, 0.9, SIDEBURN), (-2.5, -4.5, -2.5))))
    if len(rig.features.eyes) == 2:
        inset = np.maximum(inset, -np.interp(ASIDE, *OVER_FACE))
    # The mask of a fringe takes in its thinnest ends.
    inner = skull + inset
    inner += 0.5 * np.maximum(LOW_FRINGE - inner, 0) * (ASIDE < 0.7)
    if cut.is_pixie:
        inner = np.where(ASIDE < 0.75, np.maximum(inner, np.interp(cut.way * AROUND, *SWEPT_FRINGE)), inner)
    return _soft(inner, 0.15 if cut.is_long else 0.06)


def _short_hairline(rig: Rig, cut: Cut, skull: Array, own: Array) -> Array:
    """As high as the sitter's in the middle and at its corners, with a point at each temple and a tapered sideburn."""
    around = np.abs(AROUND - 0.45 * rig.turn * (1 - AROUND.clip(-1, 1) ** 2))
    middle = float(np.clip(np.median(own[ASIDE < 0.2]), LOW_FRINGE + 3, 46 + 7 * rig.oldness * rig.ruggedness))
    receding = np.clip(own[AT_CORNERS].mean() - middle, 2, 7) * (1 - rig.doubt) + 4 * rig.doubt
    top = middle + receding * ramp(around, 0, 0.48) ** 1.7
    near = np.maximum(-np.sign(AROUND) * rig.turn, -0.15)
    side = skull - np.interp(ASIDE, *TEMPLE) * (1 + 2.5 * near)
    return _soft(np.minimum(top + 60 * np.maximum(around - 0.48, 0), side), 0.035)


def _filled(values: Array, known: Array, otherwise: float) -> Array:
    if not known.any():
        return np.full(len(values), float(otherwise))
    return np.asarray(median_filter(np.interp(AROUND, AROUND[known], values[known]), 3))


def _soft(radii: Array, reach: float) -> Array:
    return np.asarray(gaussian_filter1d(radii, reach / STEP, mode="nearest"))
