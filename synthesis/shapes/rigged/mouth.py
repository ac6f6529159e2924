"""The mouth: the sitter's own lips and smile, as a few clean curves."""

from dataclasses import dataclass

import numpy as np

from synthesis.face.landmarks import LOWER_LIP_BOTTOM, LOWER_LIP_TOP, NOSE_BASE, UPPER_LIP_BOTTOM, UPPER_LIP_TOP
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import smoothed, through
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import Shape, curve, ellipse, leaf, polygon, shifted, smooth
from synthesis.render.marks import Bump, Line, Region, Stroke, weighted
from synthesis.shapes.colours import lighter, mix, skin_ink, skin_shadow
from synthesis.shapes.expression import OWN_EXPRESSION, Expression
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

COUNT = 33
ACROSS = np.linspace(-1, 1, COUNT)
MIDDLE = COUNT // 2
MIDDLES = [edge[5] for edge in (UPPER_LIP_TOP, UPPER_LIP_BOTTOM, LOWER_LIP_TOP, LOWER_LIP_BOTTOM)]
OPEN, NARROWEST = 2.8, 6.8  # between the lips: less than the first is drawn shut, and more is at least the second
LAUGHING = 9.5  # A narrower gap is filled by the teeth.
WIDE, OPEN_SMILE = 38, 0.24
UNDER_NOSE, NARROWEST_SMILE = 12.5, 33
PAINTED = (3.2, 5.5)  # the least thickness of each lip, with lipstick
MOST_CHROMA = 50  # of lipstick, which in a flat fill would be neon
REDDEST_BARE = 9  # in a*, above the skin's
LESS_RED = ((45, 60), (0.75, 0))  # by the skin's L*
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
    span: Points  # the upper edge as wide as it is at rest, which whiskers and the cheeks' folds follow

    @property
    def lips(self) -> Shape:
        return polygon(self.top, self.bottom[-2:0:-1])


def rig_mouth(rig: Rig, expression: Expression = OWN_EXPRESSION) -> RiggedMouth:
    design = rig.design
    corners = rig.points[[UPPER_LIP_TOP[0], UPPER_LIP_TOP[-1]]]
    top, upper, lower, bottom = (
        smoothed(through(np.vstack([corners[0], rig.points[edge[2:-2]], corners[1]]), COUNT), 2.5)
        for edge in (UPPER_LIP_TOP, UPPER_LIP_BOTTOM, LOWER_LIP_TOP, LOWER_LIP_BOTTOM)
    )
    # Full lips are never made fuller than they are: that is the stuff of racist cartoons.
    own_upper, own_parting, own_lower = np.diff(rig.plain.upright(rig.plain.head.points[MIDDLES])[:, 1])
    own = np.array([own_upper, own_lower])
    thicknesses = np.clip(
        [upper[MIDDLE, 1] - top[MIDDLE, 1] + 0.4, bottom[MIDDLE, 1] - lower[MIDDLE, 1]], 1.2, np.maximum(0.95 * own, 4)
    )
    thicknesses = np.maximum(thicknesses, np.multiply(PAINTED, max(rig.appearance.lipstick, 0.9 * rig.delicacy)))
    own_gap = lower[MIDDLE, 1] - upper[MIDDLE, 1]
    # A sliver of teeth is a grimace, so the lips either meet or part in a real smile.
    is_smiling = upper[MIDDLE, 1] - corners[:, 1].mean() > 0.5 or rig.grin > 0.2
    own_gap *= own_parting > OPEN * (0.85 if is_smiling else 1.5)
    gap = max(1.25 * own_gap, NARROWEST * design.mouth_width**0.5) if own_gap else 0
    gap = min(gap, 0.5 * (gap + LAUGHING))
    gap = gap * (1 + min(expression.mouth_open, 0)) + 14 * max(expression.mouth_open, 0)
    line = upper if own_gap else (upper + lower) / 2
    if rig.sitter.beard:
        # There has to be room for a moustache.
        line = line + (0, np.clip(UNDER_NOSE - line[MIDDLE, 1] + rig.points[NOSE_BASE, 1], 0, 3))
    centre = line[MIDDLE]
    # A smile widens a mouth, and whiskers would swallow a small one.
    width = (
        max(design.mouth_width, 0.92 * bool(rig.sitter.beard))
        * max(NARROWEST_SMILE / max(np.ptp(line[:, 0]), 15), 1) ** 0.6
    )
    line = centre + (line - centre) * width * (1 + 0.4 * expression.mouth_wide, 1)
    # The widest grins are reined in.
    line = centre + (line - centre) * min((WIDE / np.ptp(line[:, 0])) ** 0.6, 1)
    # Its middle is an easy curve, whatever the lips' own ripples.
    line[:, 1] = np.polyval(np.polyfit(ACROSS, line[:, 1], 2), ACROSS)
    half = np.ptp(line[:, 0]) / 2
    # A lopsided mouth smirks.
    line[:, 1] -= 0.6 * (line[:, 1] - line[::-1, 1]) / 2
    own_smile = (line[MIDDLE, 1] - line[[0, -1], 1].mean()) / half
    # A resting mouth turns down a little, which in a drawing looks sour.
    # Full lips, or those under a moustache, are lost in too deep a curve.
    warmth = design.warmth * (0.75 if rig.sitter.beard else np.interp(own.sum(), (10, 15), (1, 0.75)))
    lift = max(warmth - own_smile, 0.05)
    # An open smile is a D on its back. A crescent would leer.
    lift = (OPEN_SMILE + 0.3 * (own_smile - OPEN_SMILE) - own_smile if own_gap else lift) + 0.35 * expression.smile
    upper = line - np.outer(lift * half * (np.abs(ACROSS) ** 2.2 - 0.25), (0, 1))
    upper -= np.outer(0.25 * max(gap - own_gap, 0) * (1 - ACROSS**2), (0, 1))
    lower = upper + np.outer(gap * (1 - np.abs(ACROSS) ** 2.1) ** 0.62, (0, 1))
    above, below = thicknesses * design.lip_fullness * (0.8 if gap else 0.96)
    bow = (1 - ACROSS**2) ** 1.2 * (1 - 0.2 * np.exp(-((ACROSS / 0.15) ** 2)))
    swell = (1 - np.abs(ACROSS / (1 if gap else 0.9)) ** 2.6).clip(0) ** 0.85
    top, bottom = upper - np.outer(above * 1.1 * bow + 1e-3, (0, 1)), lower + np.outer(below * swell + 1e-3, (0, 1))
    return RiggedMouth(top, upper, lower, bottom, gap, own_smile + lift, upper)


def mouth_bumps(sheet: Sheet, mouth: RiggedMouth) -> list[Bump | None]:
    return [
        sheet.bump(mouth.lips, 2.6, 1.3),
        sheet.bump([Stroke(mouth.upper, np.full(COUNT, 0.7))], -1.8, 0.8),
        sheet.bump(ellipse(mouth.upper[0], 1.5) | ellipse(mouth.upper[-1], 1.5), -2, 1.6),
    ]


def draw_mouth(sheet: Sheet, rig: Rig, mouth: RiggedMouth) -> None:
    skin, line = rig.skin, skin_ink(rig.skin)
    colour = lip_colour(rig)
    under = leaf(mouth.bottom[10:-10] + (0.2, 1), 1.1)
    sheet.light(under, skin_shadow(skin, 2), Region.SKIN, opacity=0.4, softness=0.3 * rig.design.modelling)
    sheet.fill(mouth.lips, colour, Region.FEATURE)
    upper_lip = colour * (0.89 if rig.design.has_full_nose else 0.95, 1.05, 1)
    sheet.fill(polygon(mouth.top, mouth.upper[::-1]), upper_lip, Region.FEATURE, shade=-0.4)
    sheet.ink([sheet.line(mouth.bottom[7:-7], 0.7)], mix(colour, line, 0.5), opacity=0.6)
    gleam = (0.55 * mouth.lower + 0.45 * mouth.bottom)[11:20]
    shine = leaf(gleam, 0.13 * (mouth.bottom - mouth.lower)[MIDDLE, 1], 0.5)
    sheet.light(shine, lighter(colour, 0.7), Region.FEATURE, 0.6, 0.3 + 0.3 * rig.delicacy + rig.appearance.lipstick)
    strokes = [weighted(mouth.upper, list(sheet.pen * np.array([0.6, 0.9, 1, 1, 1, 0.9, 0.6])))]
    if mouth.gap:
        _draw_inside(sheet, rig, mouth)
        strokes = [Stroke(edge, np.full(COUNT, 0.38)) for edge in (mouth.upper, mouth.lower)]
    sheet.ink(strokes, mix(line, INSIDE, 0.4), Line.FEATURE)
    if mouth.smile > 0.1 and rig.design.has_full_nose:
        size = np.interp(mouth.smile, (0.1, 0.4), (1.6, 2.8)) * rig.design.mouth_width
        dimple = size * curve((-0.55, -0.65), (0.2, -0.25), (0.6, 0.5), count=8)
        dimples = [sheet.line(mouth.upper[end] + dimple * (side, 1), 0.7) for end, side in ((0, -1), (-1, 1))]
        sheet.ink(dimples, line, opacity=0.7)


def lip_colour(rig: Rig) -> Array:
    own = rig.features.mouth.lower_colour * (1, 1.12, 1) + (1, 0, 0) if rig.features.mouth else skin_shadow(rig.skin)
    bare = mix(skin_shadow(rig.skin, 0.6), own, 0.75)
    # Beside fresh skin, the photo's own lips would look grey.
    reddest = rig.skin[1] + REDDEST_BARE + 5 * rig.delicacy
    bare[1:] = np.clip(bare[1] + 5 * rig.delicacy, rig.skin[1] + 5, reddest), max(bare[2], 0.7 * rig.skin[2])
    # On dark skin, red lips are the stuff of racist cartoons.
    bare[1] -= np.interp(rig.skin[0], *LESS_RED) * (1 - rig.delicacy) * (bare[1] - rig.skin[1])
    bare[0] = np.clip(bare[0], rig.skin[0] - 10 - 4 * rig.delicacy, rig.skin[0] - 6)
    bare = mix(
        rig.skin, bare, (1 - 0.2 * rig.ruggedness * (not rig.sitter.beard)) * (1 if rig.design.has_full_nose else 0.8)
    )
    muted = min(MOST_CHROMA / (np.hypot(*own[1:]) + 1e-3), 1.1)
    return mix(bare, own * (1, muted, min(muted, 1)), float(ramp(rig.appearance.lipstick, 0.12, 0.7)))


def _draw_inside(sheet: Sheet, rig: Rig, mouth: RiggedMouth) -> None:
    opening = polygon(mouth.upper, mouth.lower[-2:0:-1])
    half = np.ptp(mouth.upper[:, 0]) / 2
    sheet.fill(opening, INSIDE, Region.FEATURE, sheet.form(1, 0, 0), shade=-1)
    own = rig.features.mouth.inside if rig.features.mouth else None
    tongue = own.tongue if own else None
    if mouth.gap > LAUGHING or not rig.design.has_full_nose:
        bed = ellipse(mouth.lower[MIDDLE] + (0.5, 0.5), 0.55 * half, 0.3 * mouth.gap)
        sheet.fill(opening & bed, TONGUE, Region.FEATURE)
    depth = min(0.8 * mouth.gap, 7.2) * (1 - 0.45 * ACROSS**2) * (1 if rig.design.has_full_nose else 0.65)
    bite = mouth.upper + np.outer(depth, (0, 1))
    teeth = smooth(polygon(mouth.upper[1:-1] - (0, 3), bite[-2:0:-1]), 0.9) & opening
    sheet.fill(teeth, TEETH, Region.FEATURE, shade=0.6)
    # They curve back into shadow at the corners.
    sheet.fill(teeth - ellipse(mouth.upper[MIDDLE], 0.68 * half, 14), INSIDE, Region.FEATURE, opacity=0.12)
    sheet.fill(opening - shifted(opening, 0, 1.1), INSIDE, Region.FEATURE, opacity=0.13)
    if tongue and tongue.sticks_out:
        shape = smooth(polygon(rig.place(tongue.outline)), 1.5) - polygon(
            mouth.upper + (0, 1), mouth.upper[::-1] - (0, 30)
        )
        sheet.fill(shape, TONGUE, Region.FEATURE, sheet.form(6, 1.5, 0.5))
        sheet.outline(shape, INSIDE, 0.8)
        sheet.ink([sheet.line(mouth.upper[MIDDLE] + np.linspace((0, 2), (0, 10), 6), 0.8, 0.3)], INSIDE, opacity=0.6)
