"""The mouth that a named expression sets: the sitter's own lips, round a shape that owes nothing to the photo."""

from dataclasses import replace

import numpy as np

from synthesis.face.landmarks import CHIN, NOSE_BASE
from synthesis.imaging.arrays import Array
from synthesis.imaging.curves import normals
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import (
    Shape,
    contains,
    curve,
    ellipse,
    leaf,
    opened,
    polygon,
    rings,
    shifted,
    swollen,
    union,
)
from synthesis.render.marks import Line, Region, Stroke, weighted
from synthesis.shapes.colours import lighter, mix, skin_ink, skin_shadow
from synthesis.shapes.constructed.mouths import ACROSS, MIDDLE, Parting, inside_of, parting_of
from synthesis.shapes.expression import Expression
from synthesis.shapes.rigged.mouth import INSIDE, TEETH, TONGUE, RiggedMouth, draw_mouth, lip_colour, rig_mouth
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, within

LEVELS = (0.33, 0.4)  # of a mouth at rest, as shares of the way from the nose to the chin
WIDEST_GAP, LEAST_CHIN, MARGIN = 21, 7, 6.5
PUCKER = 8.6  # half its width


def set_mouth(rig: Rig, face: Shape, expression: Expression) -> RiggedMouth:
    own, nose, chin = rig_mouth(rig), rig.points[NOSE_BASE, 1], rig.points[CHIN, 1] + rig.design.chin_point
    rest = 0.7 * own.upper[MIDDLE] + 0.3 * own.lower[MIDDLE]
    rest[1] = np.clip(rest[1], *(nose + np.multiply(LEVELS, chin - nose))) + 1.5 * bool(rig.sitter.beard)
    half = float(np.clip(np.ptp(own.upper[:, 0]) / 2 * (1 - 0.13 * rig.grin), 14.5, 20))
    widest = float(np.clip((chin - rest[1] - LEAST_CHIN) / 0.85, 12, WIDEST_GAP))
    # A narrow chin has no room for the corners of a wail.
    room = swollen(face, -MARGIN)
    for size in np.linspace(1, 0.7, 7):
        upper, lower, gap = parting_of(_narrowed(expression), size * half, size * widest)
        if contains(room, lower + rest).all():
            break
    # Lips stretch thin as they open.
    above, below = np.array([(own.upper - own.top)[MIDDLE, 1], (own.bottom - own.lower)[MIDDLE, 1]])
    stretch = np.interp(gap, (0, 8, 20), (0.9, 0.62, 0.45))
    ends = 0.7 * ramp(gap, 0, 4) * ramp(expression.smile, 0.5, 0)
    bow = (1 - ACROSS**2) ** 1.1 * (1 - 0.2 * np.exp(-((ACROSS / 0.15) ** 2)))
    swell = (1 - np.abs(ACROSS / np.interp(gap, (0, 4), (0.9, 1))) ** 2.6).clip(0) ** 0.85
    top = upper + normals(upper) * -np.maximum(stretch * above * bow, ends + 1e-3)[:, None]
    bottom = lower + normals(lower) * np.maximum(stretch * below * swell, ends + 1e-3)[:, None]
    broad = replace(expression, mouth_open=0, mouth_wide=max(expression.mouth_wide, -0.25), smirk=expression.smirk / 2)
    span = parting_of(replace(broad, smile=0.6 * expression.smile - 0.3 * (gap > 0 >= expression.smile)), half, 0).upper
    span += (
        0,
        top[MIDDLE, 1] + np.interp(gap, (0, 10), (1, -0.6)) - span[MIDDLE, 1] - 3 * expression.has_puckered_lips,
    )
    return RiggedMouth(top + rest, upper + rest, lower + rest, bottom + rest, gap, 0.4 * expression.smile, span + rest)


def _narrowed(expression: Expression) -> Expression:
    return replace(expression, mouth_wide=-0.9, mouth_open=0) if expression.has_puckered_lips else expression


def draw_set_mouth(sheet: Sheet, rig: Rig, mouth: RiggedMouth, expression: Expression) -> None:
    if expression.has_puckered_lips:
        _draw_pucker(sheet, rig, mouth.upper[MIDDLE] + (0, 1), expression)
        return
    line = mix(skin_ink(rig.skin), INSIDE, 0.4) * (0.75, 1, 1)
    draw_mouth(sheet, rig, replace(mouth, gap=0))
    if not mouth.gap:
        sheet.ink([weighted(mouth.upper, [0.55, 0.8, 0.95, 0.95, 0.95, 0.8, 0.55])], line, Line.FEATURE)
        return
    parting = Parting(mouth.upper, mouth.lower, mouth.gap)
    opening, (tongue, teeth, bite) = parting.shape, inside_of(parting, expression)
    sheet.fill(opening, INSIDE, Region.FEATURE, sheet.form(1, 0, 0), shade=-1)
    # A scarlet tongue would be the brightest thing on a dark face.
    sheet.fill(tongue, TONGUE * np.interp(rig.skin[0], (35, 60), (0.85, 1)), Region.FEATURE)
    sheet.fill(teeth, TEETH, Region.FEATURE, shade=0.6)
    sheet.fill(teeth - ellipse(bite[MIDDLE], 0.72 * parting.half, 24), INSIDE, Region.FEATURE, opacity=0.14)
    sheet.fill(opening - shifted(opening, 0, 1.1), INSIDE, Region.FEATURE, opacity=0.13)
    if expression.has_clenched_teeth:
        gaps = [sheet.line(np.linspace(mouth.upper[at], mouth.lower[at], 8), 0.55) for at in (9, 13, 16, 19, 23)]
        sheet.ink(gaps, line, Line.FEATURE, 0.3)
        sheet.ink(within([sheet.line(bite, 0.9)], opening), line, Line.FEATURE, 0.8)
    sheet.ink([Stroke(ring, np.full(len(ring), 0.5)) for ring in rings(opening)], line, Line.FEATURE)


def _draw_pucker(sheet: Sheet, rig: Rig, centre: Array, expression: Expression) -> None:
    """Small, and of the lips' own colour: big red lips on dark skin are the stuff of racist cartoons."""
    rosy = np.interp(rig.skin[0], (42, 66), (3, 13)) * (1 - rig.appearance.lipstick)
    colour, line = lip_colour(rig) + (-0.3 * rosy, rosy, 0), skin_ink(rig.skin)
    size = PUCKER * (1 + 0.1 * rig.delicacy)

    def at(*points: tuple[float, float]) -> Array:
        return np.asarray(centre + size * curve(*points))

    peaks = union(ellipse(centre + size * np.array([0.27 * side, -0.42]), 0.4 * size, 0.42 * size) for side in (-1, 1))
    corners = polygon(centre + size * np.array([(-1.08, 0), (0, -0.62), (1.08, 0), (0, 0.7)]))
    lips = opened(union([peaks, corners, ellipse(centre + (0, 0.36 * size), 0.7 * size, 0.56 * size)]), -0.08 * size)
    sheet.light(shifted(lips, 0.5, 1.8), skin_shadow(rig.skin, 2), Region.SKIN, opacity=0.55, softness=0.5)
    sheet.fill(lips, colour, Region.FEATURE, sheet.form(0.6 * size, 1.6, 0.5))
    parting = at((-1.05, 0), (-0.5, 0.04), (-0.2, -0.06), (0, 0), (0.2, -0.06), (0.5, 0.04), (1.05, 0))
    sheet.fill(lips & polygon(parting, parting[::-1] - (0, 20)), colour * (0.88, 1.05, 1), Region.FEATURE, shade=-0.4)
    shine = leaf(at((-0.36, 0.42), (-0.1, 0.52), (0.2, 0.48)), 0.11 * size, 0.5)
    sheet.light(shine, lighter(colour, 1.4), Region.FEATURE, 0.6, 0.8)
    hole = (0.17 + 0.2 * max(expression.mouth_open, 0)) * size
    sheet.fill(swollen(ellipse(centre, 1.15 * hole, 0.8 * hole), 0.1), INSIDE, Region.FEATURE, shade=-1)
    sheet.ink([weighted(parting, [0.3, 0.6, 0.7, 0.6, 0.3])], line, Line.FEATURE)
    sheet.outline(lips, mix(colour, line, 0.7), 0.8)
    cheeks = [at((1.55 * side, -0.45), (1.3 * side, 0), (1.55 * side, 0.45)) for side in (-1, 1)]
    sheet.ink([] if rig.sitter.beard else [sheet.line(cheek, 0.9) for cheek in cheeks], line, opacity=0.7)
