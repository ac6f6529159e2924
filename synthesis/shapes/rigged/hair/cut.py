"""Which cut a sitter has, and its outline: their own, without the lumps and gaps of a mask."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from synthesis.face.landmarks import CHIN, FOREHEAD
from synthesis.imaging.arrays import Array
from synthesis.imaging.curves import runs
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import Shape
from synthesis.shapes.rigged.hair.outline import AROUND, LEVEL, STEP, Outline, around_at, edges_of
from synthesis.shapes.rigged.rig import Rig
from synthesis.sitter.locks import measure_combing

ASIDE = np.abs(AROUND)
ON_TOP, ON_FOREHEAD = ASIDE < 0.26, ASIDE < 0.5
SHORT, SIDEBURN = 1.45, 1.14  # how far around short hair may reach, and where it is made to end
BELOW_CHIN = 46  # the longest that hair is drawn
CLOSE, BOUFFANT = 13, 21  # thicknesses: the most on top of a crop, and at the sides of hair that is tied back
FULL, EXCESS = 15, 0.55  # Beyond this thickness beside the face, only a share of hair's width is kept.
MADE_UP = 0.11  # in lashes and lipstick together
UPRIGHT, BRUSHED_UNTIL = 0.15, 48  # the most level that raised strands are; and an age


class Style(Enum):
    FALLING = auto()  # from a parting, past the ears
    TIED = auto()
    PARTED = auto()  # this and the rest are short
    RAISED = auto()
    FRINGED = auto()
    CROPPED = auto()
    BALDING = auto()


@dataclass(frozen=True, eq=False)
class Cut:
    style: Style
    outline: Outline
    parting: float  # how far around it is
    way: int  # 1 when the hair is swept to the right
    lean: float  # from 0 when it stands up, to 1 when it lies flat
    has_fringe: bool


def choose_cut(rig: Rig, own: Shape, face: Shape, is_covered: bool, has_tail: bool) -> Cut:
    inner, outer = edges_of(own, rig.middle)
    skull = edges_of(face, rig.middle)[1]
    found, thickness = outer - inner > 1, outer - inner
    feet = {side: _foot(found, side) for side in (-1, 1)}
    level, slope = measure_combing(rig.head)
    forehead = LEVEL - rig.points[FOREHEAD, 1]
    low = found & ON_FOREHEAD & (inner < forehead + 3)
    has_fringe = not is_covered and low.sum() > 3
    # The side that the hair is swept to has the lower hairline.
    tilt = np.sum((inner - inner[::-1]) * found * found[::-1] * (AROUND > 0.1) * (AROUND < 0.65)) / 11
    sweep = slope - tilt / 18
    way = 1 if sweep > 0 else -1

    looks, on_top = rig.appearance, float(np.median(thickness[ON_TOP]))
    at_sides = min(thickness[np.abs(AROUND - side * 0.8) < 0.12].mean() for side in (-1, 1))
    reach = max(feet.values()) if abs(rig.turn) < 0.3 else max(feet.values()) - 0.2
    is_made_up = looks.lashes + looks.lipstick > MADE_UP and not rig.sitter.beard
    if not is_covered and found[ON_TOP].mean() < 0.5:
        style = Style.BALDING
    elif reach > SHORT or (at_sides > BOUFFANT and reach > 1.15 and is_made_up):
        style = Style.FALLING
    elif has_tail or (is_made_up and not has_fringe and on_top > 9 and rig.age < 65):
        style = Style.TIED
    elif on_top < CLOSE and at_sides < 9 and not is_covered:
        style = Style.CROPPED
    elif has_fringe:
        style = Style.FRINGED
    else:
        style = Style.RAISED if level < UPRIGHT or (rig.age < BRUSHED_UNTIL and abs(tilt) < 4) else Style.PARTED
    parting = -way * (np.interp(abs(sweep), (0.12, 0.6), (0.03, 0.3)) if style in (Style.FALLING, Style.TIED) else 0.4)
    parting += 0.45 * rig.turn
    outline = _tidied(rig, style, inner, outer, skull, feet, float(parting))
    return Cut(style, outline, float(parting), way, float(ramp(level, -0.1, 0.7)), has_fringe)


def _foot(found: Array, side: int) -> float:
    """How far around the hair goes without a real break."""
    reached = np.sort(ASIDE[found & (side * AROUND > 0.5)])
    breaks = np.flatnonzero((np.diff(reached) > 0.45) & (reached[1:] > 1))
    return float(reached[breaks[0] if len(breaks) else -1]) if len(reached) else 0


def _tidied(
    rig: Rig, style: Style, inner: Array, outer: Array, skull: Array, feet: dict[int, float], parting: float
) -> Outline:
    found, chin = outer - inner > 1, around_at(rig.points[CHIN, 1])
    # Hair hangs straight from the widest part of the head.
    skull = np.where(ASIDE > 1.2, np.interp(AROUND.clip(-1.2, 1.2), AROUND, skull), skull)
    starts = {-1: 0.0, 1: 0.0}
    if style is Style.BALDING:
        start = min((ASIDE[run].min() for run in runs(found, 2)), default=0.6)
        starts = dict.fromkeys(starts, float(np.clip(start, 0.4, 0.68)))
    falls = {side: style is Style.FALLING and foot > 1.15 for side, foot in feet.items()}
    longest = min(max(*feet.values(), SHORT - 0.1), around_at(rig.points[CHIN, 1] + BELOW_CHIN))
    if (rig.head.hair[-1] > 0).any() and longest > chin:
        longest = around_at(rig.points[CHIN, 1] + BELOW_CHIN)
    short = 1.04 if style is Style.TIED else SIDEBURN
    ends = {side: (longest if feet[side] > longest - 0.5 else feet[side]) if falls[side] else short for side in feet}
    end, hangs = (np.where(AROUND < 0, each[-1], each[1]) for each in (ends, falls))

    # A mask's edges are ragged where the hair ends, and on the shoulders.
    trusted = found & (ASIDE < np.minimum(np.where(AROUND < 0, feet[-1], feet[1]) - 0.15 * hangs, chin - 0.1))
    beyond = _filled(outer - skull, trusted, 3)
    beyond = np.where(found | (ASIDE > 0.9), beyond, np.minimum(beyond, 4))
    hairline = _filled(inner - skull, trusted, -3)
    sides = ramp(ASIDE, 0.3, 0.9)
    beyond -= (1 - EXCESS) * sides * np.maximum(beyond - FULL, 0)
    least = np.where(hangs, np.interp(ASIDE, (0.4, 1.5), (6, 12)), 5.5 if style is Style.TIED else 3.5)
    outer = _soft(skull + np.maximum(beyond, least) + 1, 0.2 if style is Style.FALLING else 0.12)
    # A short cut is close at the ears. With an overhang, it would sit on the head like a hat.
    is_close = ~hangs * ramp(ASIDE, 0.6, short) ** 1.6 * (AROUND * rig.turn > -0.25 * ASIDE)
    outer += is_close * (skull + 1.5 - outer)
    inner = skull + np.minimum(hairline, np.where(hangs, -1, np.interp(ASIDE, (0.5, 0.9, SIDEBURN), (-2, -4.5, -2.5))))
    if style is Style.FALLING:
        inner += ramp(ASIDE, 1.3, chin) * (0.8 * np.minimum(inner, skull) - inner) * hangs
        outer -= hangs * ramp(ASIDE - np.maximum(end - 0.75, 0.95), 0, 0.85) ** 2 * 0.4 * (outer - inner)
    inner = _soft(inner, 0.13 if style in (Style.FALLING, Style.TIED) else 0.06)
    if style in (Style.FALLING, Style.TIED):
        # Each side arches away from the parting.
        apart = np.abs(AROUND - parting)
        inner += 5.5 * np.exp(-apart / 0.1) - 2.5 * np.exp(-apart / 0.5)
        outer -= 3 * np.exp(-np.abs(AROUND - 0.8 * parting) / 0.07)
    if style is Style.BALDING:
        grown = ramp(ASIDE, starts[1] - 0.05, starts[1] + 0.25) ** 0.6
        inner, outer = (skull + grown * (edge - skull) for edge in (np.maximum(inner, skull - 6), outer))
    return Outline(rig.middle, inner, np.maximum(outer, inner + 0.5), {side: (starts[side], ends[side]) for side in ends})


def _filled(values: Array, known: Array, otherwise: float) -> Array:
    if not known.any():
        return np.full(len(values), float(otherwise))
    return np.asarray(median_filter(np.interp(AROUND, AROUND[known], values[known]), 3))


def _soft(radii: Array, reach: float) -> Array:
    return np.asarray(gaussian_filter1d(radii, reach / STEP, mode="nearest"))
