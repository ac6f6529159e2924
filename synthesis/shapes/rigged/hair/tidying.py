"""The outline of a cut: the sitter's own, without the lumps and gaps of a mask."""

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from synthesis.face.landmarks import CHIN
from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import ramp
from synthesis.imaging.spline import eased
from synthesis.shapes.rigged.hair.cut import PAST_EARS, SHORT, Cut, Seen, Style
from synthesis.shapes.rigged.hair.outline import AROUND, ASIDE, SIDEBURN, STEP, Outline, around_at
from synthesis.shapes.rigged.rig import Rig

LOWEST_CROWN = 54  # as a radius
LOW_FRINGE = 30  # as a radius
SWEPT_FRINGE = ((-0.75, -0.32, 0.3), (34, 39, 25))  # its least radius, by how far around
BELOW_CHIN = 44  # the longest that hair is drawn
FULL, EXCESS = 15, 0.5  # Beyond this thickness beside the face, only a share of hair's width is kept.
TRIM, TALL = 0.22, 32
LEAST = {Style.FALLING: 6, Style.TIED: 5.5, Style.CROPPED: 1.2, Style.BALDING: 2.5}  # beyond the skull
BACK_OF_HEAD = 32  # how far the skull reaches behind the ear, side on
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
    outer = _silhouette(rig, cut, skull, _filled(seen.outer - skull, trusted, 3), end)
    inner = _hairline(rig, cut, skull, _filled(seen.inner - skull, trusted, -3), hangs)
    inner -= hangs * 9 * eased(ramp(ASIDE, 1.35, chin + 0.2))
    # It turns in at its ends, and a bob does so most.
    turning = ramp(ASIDE - np.maximum(end - 0.65, 0.9), 0, np.clip(max(ends.values()) - 0.8, 0.5, 0.8))
    outer -= hangs * turning**2.4 * np.interp(end, (chin, chin + 0.5), (0.55, 0.3)) * (outer - inner)
    start = 0.0
    if cut.is_long:
        # Each side arches away from the parting.
        apart = np.abs(AROUND - cut.parting)
        inner += 7 * np.exp(-apart / 0.16) - 4.5 * np.exp(-apart / 0.55)
        outer -= 2.6 * np.exp(-np.abs(AROUND - 0.75 * cut.parting) / 0.05)
    elif cut.style is Style.BALDING:
        start = float(np.clip(ASIDE[seen.found].min(initial=1), 0.4, 0.68))
        grown = ramp(ASIDE, start - 0.03, start + 0.3) ** 0.7
        inner, outer = (skull + grown * (edge - skull) for edge in (np.maximum(inner, skull - 6), outer))
    return Outline(rig.middle, inner, np.maximum(outer, inner + 0.5), start, ends)


def _ends(rig: Rig, seen: Seen, cut: Cut) -> dict[int, float]:
    feet = {side: seen.foot(side) for side in (-1, 1)}
    if cut.style is not Style.FALLING:
        end = 1.04 if cut.style is Style.TIED else SIDEBURN
        # The far temple of a turned head is out of sight.
        return {side: float(np.interp(side * rig.turn, (0.25, 0.5), (end, 0.72))) for side in feet}
    chin = rig.points[CHIN, 1]
    longest = max(*feet.values(), SHORT - 0.1)
    runs_on = (rig.head.hair[-1] > 0).any() and longest > around_at(chin)
    longest = min(np.inf if runs_on else longest, around_at(chin + BELOW_CHIN))
    return {
        side: SIDEBURN if foot <= PAST_EARS else longest if foot > longest - 0.6 else foot
        for side, foot in feet.items()
    }


def _silhouette(rig: Rig, cut: Cut, skull: Array, beyond: Array, end: Array) -> Array:
    hangs = end > SIDEBURN
    behind = BACK_OF_HEAD * rig.turn**2 * ramp(-np.sign(rig.turn) * AROUND, 0.2, 0.8)
    full = FULL * (0.5 if cut.style is Style.FALLING and end.max() < SHORT + 0.15 else 1)
    beyond = beyond - (1 - EXCESS) * ramp(ASIDE, 0.3, 0.9) * np.maximum(beyond - full - behind, 0)
    beyond -= (1 - EXCESS) * np.maximum(beyond - TALL, 0) * (not rig.head.hair_flow.curly)
    least = LEAST.get(cut.style, 2.8) + 5 * hangs * ramp(ASIDE, 0.4, 1.5) + behind
    if not cut.is_long and not cut.is_full and not rig.head.hair_flow.curly:
        # The masks take in stray hairs, and would make a helmet of a short cut.
        beyond = beyond * (1 - TRIM * ramp(ASIDE, 0.2, 0.6))
    if cut.style in (Style.PARTED, Style.RAISED):
        # In a dark photo, the masks lose the top of the head.
        least = np.maximum(least, (LOWEST_CROWN - skull) * ramp(ASIDE, 0.9, 0.2))
    if cut.style is Style.CROPPED:
        beyond = np.minimum(beyond, np.median(beyond[ASIDE < 0.7]))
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
    # A short cut is close at the ears. With an overhang, it would sit on the head like a hat.
    at_ear = skull + (4.5 if cut.is_long or cut.is_full else 1.6) * (end > 1) + 0.6 * behind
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
        swept = np.interp(cut.way * AROUND, *SWEPT_FRINGE)
        inner = np.where(ASIDE < 0.75, np.maximum(inner, swept), inner)
    return _soft(inner, 0.13 if cut.is_long else 0.06)


def _filled(values: Array, known: Array, otherwise: float) -> Array:
    if not known.any():
        return np.full(len(values), float(otherwise))
    return np.asarray(median_filter(np.interp(AROUND, AROUND[known], values[known]), 3))


def _soft(radii: Array, reach: float) -> Array:
    return np.asarray(gaussian_filter1d(radii, reach / STEP, mode="nearest"))
