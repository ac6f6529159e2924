"""The mouth: the sitter's own lips and smile, as a few clean curves."""

from dataclasses import dataclass

import numpy as np

from synthesis.face.landmarks import LOWER_LIP_BOTTOM, LOWER_LIP_TOP, UPPER_LIP_BOTTOM, UPPER_LIP_TOP
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import smoothed, through
from synthesis.imaging.polygons import Shape, curve, ellipse, leaf, polygon, shifted, smooth
from synthesis.render.marks import Bump, Line, Region, Stroke, weighted
from synthesis.shapes.colours import lighter, mix, skin_ink, skin_shadow
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

COUNT = 33
ACROSS = np.linspace(-1, 1, COUNT)
MIDDLE = COUNT // 2
MIDDLES = [edge[5] for edge in (UPPER_LIP_TOP, UPPER_LIP_BOTTOM, LOWER_LIP_TOP, LOWER_LIP_BOTTOM)]
OPEN, NARROWEST = 2.8, 7.8  # between the lips: less than the first is drawn shut, and more is at least the second
WIDE, OPEN_SMILE = 38, 0.25
MOST_CHROMA = 50  # of lipstick, which in a flat fill would be neon
REDDEST_BARE = 9  # in a*, above the skin's
GRIN = 11  # the most between them
INSIDE, TONGUE, TEETH = np.array([17, 26, 9]), np.array([55, 42, 16]), np.array([96.5, 0, 3])


@dataclass(frozen=True, eq=False)
class RiggedMouth:
    """The edges of the lips, from left to right."""

    top: Points
    upper: Points
    lower: Points
    bottom: Points
    gap: float
    smile: float  # how far the corners are above the middle, as a share of half the width

    @property
    def lips(self) -> Shape:
        return polygon(self.top, self.bottom[-2:0:-1])


def rig_mouth(rig: Rig) -> RiggedMouth:
    design, expression = rig.design, rig.expression
    corners = rig.points[[UPPER_LIP_TOP[0], UPPER_LIP_TOP[-1]]]
    top, upper, lower, bottom = (
        smoothed(through(np.vstack([corners[0], rig.points[edge[2:-2]], corners[1]]), COUNT), 2.5)
        for edge in (UPPER_LIP_TOP, UPPER_LIP_BOTTOM, LOWER_LIP_TOP, LOWER_LIP_BOTTOM)
    )
    # Full lips are never made fuller than they are: that is the stuff of racist cartoons.
    own_upper, own_parting, own_lower = np.diff(rig.upright(rig.head.points[MIDDLES])[:, 1])
    own = np.array([own_upper, own_lower])
    thicknesses = np.clip(
        [upper[MIDDLE, 1] - top[MIDDLE, 1] + 0.4, bottom[MIDDLE, 1] - lower[MIDDLE, 1]], 1.2, np.maximum(0.88 * own, 4)
    )
    own_gap = lower[MIDDLE, 1] - upper[MIDDLE, 1]
    # A sliver of teeth is a grimace, so the lips either meet or part in a real smile.
    is_smiling = upper[MIDDLE, 1] - corners[:, 1].mean() > 0.5 or np.ptp(corners[:, 0]) > WIDE
    own_gap *= own_parting > OPEN * (1 if is_smiling else 1.45)
    gap = max(1.05 * own_gap, NARROWEST) if own_gap else 0
    gap = gap * (1 + min(expression.mouth_open, 0)) + 14 * max(expression.mouth_open, 0)
    line = upper if own_gap else (upper + lower) / 2
    centre = line[MIDDLE]
    line = centre + (line - centre) * design.mouth_width * (1 + 0.4 * expression.mouth_wide, 1)
    # The widest grins are reined in.
    line = centre + (line - centre) * min((WIDE / np.ptp(line[:, 0])) ** 0.5, 1)
    half = np.ptp(line[:, 0]) / 2
    # A lopsided mouth smirks.
    line[:, 1] -= 0.6 * (line[:, 1] - line[::-1, 1]) / 2
    own_smile = (line[MIDDLE, 1] - line[[0, -1], 1].mean()) / half
    # A resting mouth turns down a little, which in a drawing looks sour.
    lift = max(design.warmth - own_smile, 0.05)
    # An open smile is a D on its back. A crescent would leer.
    lift = (OPEN_SMILE + 0.3 * (own_smile - OPEN_SMILE) - own_smile if own_gap else lift) + 0.35 * expression.smile
    upper = line - np.outer(lift * half * (np.abs(ACROSS) ** 2.2 - 0.25), (0, 1))
    upper -= np.outer(0.25 * max(gap - own_gap, 0) * (1 - ACROSS**2), (0, 1))
    lower = upper + np.outer(gap * (1 - np.abs(ACROSS) ** 2.2) ** 0.56, (0, 1))
    above, below = thicknesses * design.lip_fullness * (0.8 if gap else 1)
    bow = (1 - ACROSS**2) ** 1.2 * (1 - 0.24 * np.exp(-((ACROSS / 0.13) ** 2)))
    swell = (1 - (ACROSS / (1 if gap else 0.92)) ** 2).clip(0) ** 0.8
    top, bottom = upper - np.outer(above * 1.1 * bow + 1e-3, (0, 1)), lower + np.outer(below * swell + 1e-3, (0, 1))
    return RiggedMouth(top, upper, lower, bottom, gap, own_smile + lift)


def mouth_bumps(sheet: Sheet, mouth: RiggedMouth) -> list[Bump | None]:
    return [
        sheet.bump(mouth.lips, 2.6, 1.3),
        sheet.bump([Stroke(mouth.upper, np.full(COUNT, 0.7))], -1.8, 0.8),
        sheet.bump(ellipse(mouth.upper[0], 1.5) | ellipse(mouth.upper[-1], 1.5), -2, 1.6),
    ]


def draw_mouth(sheet: Sheet, rig: Rig, mouth: RiggedMouth) -> None:
    skin, line = rig.skin, skin_ink(rig.skin)
    colour = _lip_colour(rig)
    under = leaf(mouth.bottom[9:-9] + (0.4, 1.2), 1.3)
    sheet.light(under, skin_shadow(skin, 2), Region.SKIN, opacity=0.35, softness=0.6 * rig.design.modelling)
    sheet.fill(mouth.lips, colour, Region.FEATURE)
    upper_lip = colour * (0.9, 1.08, 1) if rig.design.has_full_nose else colour
    sheet.fill(polygon(mouth.top, mouth.upper[::-1]), upper_lip, Region.FEATURE, shade=-0.4)
    gleam = (0.55 * mouth.lower + 0.45 * mouth.bottom)[11:19]
    sheet.light(
        leaf(gleam, 0.13 * (mouth.bottom - mouth.lower)[MIDDLE, 1], 0.5), lighter(colour, 0.7), Region.FEATURE, 0.6
    )
    strokes = [weighted(mouth.upper, list(sheet.pen * np.array([1, 1, 0.7, 0.9, 0.7, 1, 1])))]
    if mouth.gap:
        sheet.ink([weighted(mouth.lower, list(sheet.pen * np.array([1.2, 1, 0.9, 1, 1.2])))], line)
        _draw_inside(sheet, rig, mouth)
    sheet.ink(strokes, mix(line, INSIDE, 0.4), Line.FEATURE)
    if mouth.smile > 0.1 and rig.design.has_full_nose:
        size = np.interp(mouth.smile, (0.1, 0.4), (1.4, 2.6)) * rig.design.mouth_width
        dimple = size * curve((-0.55, -0.75), (0.25, -0.25), (0.55, 0.6), count=8)
        sheet.ink([sheet.line(mouth.upper[end] + dimple * (side, 1), 0.8) for end, side in ((0, -1), (-1, 1))], line)


def _lip_colour(rig: Rig) -> Array:
    own = rig.features.mouth.lower_colour * (1, 1.12, 1) + (1, 0, 0) if rig.features.mouth else skin_shadow(rig.skin)
    bare = mix(skin_shadow(rig.skin, 0.6), own, 0.75)
    # Beside fresh skin, the photo's own lips would look grey.
    bare[1:] = np.clip(bare[1], rig.skin[1] + 4, rig.skin[1] + REDDEST_BARE), max(bare[2], 0.72 * rig.skin[2])
    bare = mix(rig.skin, bare, 1 - 0.25 * rig.ruggedness * (not rig.sitter.beard) if rig.design.has_full_nose else 0.6)
    muted = min(MOST_CHROMA / (np.hypot(*own[1:]) + 1e-3), 1.1)
    return mix(bare, own * (1, muted, min(muted, 1)), min(rig.appearance.lipstick * 1.5, 1))


def _draw_inside(sheet: Sheet, rig: Rig, mouth: RiggedMouth) -> None:
    opening = polygon(mouth.upper, mouth.lower[-2:0:-1])
    half = np.ptp(mouth.upper[:, 0]) / 2
    sheet.fill(opening, INSIDE, Region.FEATURE, sheet.form(1, 0, 0), shade=-1)
    own = rig.features.mouth.inside if rig.features.mouth else None
    tongue = own.tongue if own else None
    # A grin is all teeth; only an open jaw shows the tongue.
    is_grin = mouth.gap < GRIN and not tongue and not rig.expression.mouth_open and rig.design.has_full_nose
    if not is_grin:
        sheet.fill(
            opening & ellipse(mouth.lower[MIDDLE] + (1, 0), 0.55 * half, 0.4 * mouth.gap), TONGUE, Region.FEATURE
        )
    depth = min(0.62 * mouth.gap, 6.5) * (1 - 0.45 * ACROSS**2) * (1 if rig.design.has_full_nose else 0.7)
    bite = mouth.upper + np.outer(depth, (0, 1))
    if is_grin:
        bite = mouth.upper + np.outer(np.maximum(depth, 0.78 * (mouth.lower - mouth.upper)[:, 1]), (0, 1))
    teeth = smooth(polygon(mouth.upper[2:-2] - (0, 3), bite[-3:1:-1]), 0.9) & opening
    sheet.fill(teeth, TEETH, Region.FEATURE, shade=0.6)
    sheet.fill(opening - shifted(opening, 0, 1), INSIDE, Region.FEATURE, opacity=0.16)
    sheet.fill(teeth - ellipse(mouth.upper[MIDDLE] + (0, 4), 0.72 * half, 14), INSIDE, Region.FEATURE, opacity=0.16)
    if tongue and tongue.sticks_out:
        shape = smooth(polygon(rig.place(tongue.outline)), 1.5) - polygon(
            mouth.upper + (0, 1), mouth.upper[::-1] - (0, 30)
        )
        sheet.fill(shape, TONGUE, Region.FEATURE, sheet.form(6, 1.5, 0.5))
        sheet.outline(shape, INSIDE, 0.8)
        sheet.ink([sheet.line(mouth.upper[MIDDLE] + np.linspace((0, 2), (0, 10), 6), 0.8, 0.3)], INSIDE, opacity=0.6)
