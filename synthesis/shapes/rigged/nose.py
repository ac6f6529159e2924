"""The nose, at the sitter's own width and length."""

import numpy as np

from synthesis.imaging.arrays import Points
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import curve, ellipse, leaf, loop, polygon, rectangle, shifted, smooth, union
from synthesis.render.marks import Bump, Region, weighted
from synthesis.shapes.colours import lighter, mix, skin_ink, skin_shadow
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

TIP, POINT, UNDER_TIP, BASE, BRIDGE = 4, 1, 19, 2, [6, 197, 195, 5]
WINGS = ([49, 102, 64, 98], [279, 331, 294, 327])  # from the top round to the base
NOSTRILS = ([235, 60, 242], [455, 290, 462])
BRIDGE_SHOWS = 0.22  # by this much of a turn
USUAL_HALF_WIDTH = 13.5
SIZE_BY_AGE = ((8, 20, 45, 75), (0.88, 1, 1, 1.03))


def nose_points(rig: Rig) -> Points:
    """All the landmarks, scaled as the nose's are."""
    anchor = rig.points[[UNDER_TIP, BASE]].mean(axis=0)
    size, wider = rig.design.nose_size * np.interp(rig.age, *SIZE_BY_AGE), 1.0
    # The landmarks give everyone much the same nose, and the measured wings say how wide it is.
    if rig.features.nose and len(sides := rig.features.nose.sides) == 2:
        own = np.linalg.norm(sides[0].wing[5:13].mean(axis=0) - sides[1].wing[5:13].mean(axis=0))
        usual = np.linalg.norm(np.subtract(*(rig.head.points[wing[1:3]].mean(axis=0) for wing in WINGS)))
        wider = float(np.clip(own / usual, 0.85, 1.15))
    # Like full lips, a broad nose is never made broader.
    widest = max(wider * _half_width(rig.upright(rig.head.points)), USUAL_HALF_WIDTH)
    wider = min(wider, widest / _half_width(rig.points))
    return np.asarray(anchor + (rig.points - anchor) * (size * wider, max(size, 0.8)))


def nose_bumps(sheet: Sheet, rig: Rig) -> list[Bump | None]:
    points, depth = nose_points(rig), rig.head.sitter.face.depth / rig.unit
    half = _half_width(points)
    height = float(np.clip(depth[[129, 358]].mean() - depth[TIP], 10, 22)) * rig.design.nose_size
    return [
        sheet.bump([weighted(points[[*BRIDGE[1:], TIP]], [0.15 * half, 0.45 * half])], 0.36 * height, 3.4),
        sheet.bump(ellipse(points[TIP] + (0, 2.2), 0.55 * half, 0.42 * half), 0.35 * height, 2.4),
    ]


def draw_nose(sheet: Sheet, rig: Rig) -> None:
    points, skin, design = nose_points(rig), rig.skin, rig.design
    shadow, line = skin_shadow(skin, design.shadow), mix(skin_ink(skin), skin, 0.15)
    tip, half = points[TIP], _half_width(points)
    far = 1 if rig.turn > -BRIDGE_SHOWS else -1
    ridge = curve(*points[[6, 195, TIP]] + np.outer((0.27, 0.25, 0.42), (far * half, 0)), count=16)
    if design.is_modelled:
        _draw_modelled(sheet, rig, points)
    elif design.has_full_nose:
        _draw_full(sheet, rig, points, ridge, far)
    else:
        wedge = [ridge[7], ridge[-1], points[POINT] + (0, 2), points[BASE] + (0, 0.8), tip + (far * 0.75 * half, 3)]
        sheet.light(polygon(np.array(wedge)), shadow, Region.SKIN)
        sheet.light(ellipse(tip + (-1, 0), 0.7, 1.1), lighter(skin), Region.SKIN, 0.6)
        # Only the young and the narrow-nosed are drawn without its wings.
        wings = [sheet.line(curve(*points[wing[1:]], count=10), 0.9) for wing in WINGS]
        sheet.ink(wings, line, opacity=max(float(ramp(half, 9.5, 11.5)), rig.heft, rig.oldness) * 0.75)
    arch = np.array([(0, 0), (0, -1.1), (0, 0.2)]) * design.nose_size
    if not design.has_full_nose and abs(rig.turn) <= BRIDGE_SHOWS:
        tick = np.vstack([ridge[round(12 - 7 * rig.ruggedness) :], points[POINT] + (far * 0.2 * half, 0.5)])
        sheet.ink([sheet.line(tick, 1, 0.75)], line, opacity=0.8)
    nostrils = union(leaf(curve(*points[NOSTRILS[side]] + arch, count=10), 0.06 * half, 0.6) for side in (0, 1))
    # Under a modelled nose's own light, they would make it a snout.
    sheet.light(nostrils, line, Region.FEATURE, -1, 0.75 if design.has_full_nose else 0.45 + 0.25 * rig.ruggedness)
    if abs(rig.turn) > BRIDGE_SHOWS and not design.has_full_nose:
        edge = curve(ridge[4], ridge[9], ridge[-1] + (0, 0.5), points[UNDER_TIP] + (far * 0.2 * half, 0.5))
        sheet.ink([sheet.line(edge, 1, 0.7)], line)


def _draw_modelled(sheet: Sheet, rig: Rig, points: Points) -> None:
    """A ball and two wings, pressed on below the bridge."""
    half, tip = _half_width(points), points[TIP] + (0, 2)
    wings = [
        ellipse(0.6 * points[wing[1:3]].mean(axis=0) + 0.4 * tip + (0, 1), 0.36 * half, 0.29 * half) for wing in WINGS
    ]
    ball = ellipse(tip, 0.6 * half, 0.52 * half)
    shape = smooth(union([ball, *wings]), 0.9)
    sheet.fill(
        shape,
        rig.skin + (-2, 8, 2),
        Region.SKIN,
        sheet.form(0.62 * half, 2.6, 0.5, [sheet.bump(ball, 1.6, 1.6)], blend=0.45),
        opacity=0.5,
        softness=1,
    )
    sheet.light(shape - shifted(shape, -0.5, -2), skin_shadow(rig.skin), Region.SKIN)
    sheet.outline(shape, skin_ink(rig.skin), 0.6, outside=rectangle(bottom=tip[1] - 1))


def _draw_full(sheet: Sheet, rig: Rig, points: Points, ridge: Points, far: int) -> None:
    skin, design, tip, half = rig.skin, rig.design, points[TIP], _half_width(points)
    left, right = (points[wing] for wing in WINGS)
    sheet.fill(
        ellipse(tip + (0, 1), 0.6 * half, 0.42 * half), skin + (-2, 7, 1), Region.SKIN, opacity=0.4, softness=1.6
    )
    flank = polygon(
        ridge, curve(points[WINGS[far > 0][0]] + (0, 1), points[195] + (far * 0.55 * half, 0), ridge[0], count=12)
    )
    under = [
        left[2],
        (left[1] + tip) / 2 + (0, 2.6),
        points[POINT] + (0, 0.8),
        (right[1] + tip) / 2 + (0, 1.4),
        right[1],
        right[3],
        points[BASE] + (1, 1.6),
        left[3],
    ]
    beneath = smooth(polygon(loop(np.array(under), 40)), 1)
    sheet.fill(shifted(beneath, 0.4, 0.9), skin_shadow(skin, 2), Region.SKIN, opacity=0.2, shade=-0.4, softness=1.1)
    sheet.light(smooth(flank | beneath, 0.8), skin_shadow(skin, 1.4 * design.shadow), Region.SKIN, opacity=0.45)
    sheet.light(ellipse(tip + (-1.2, -0.6), 0.19 * half, 0.13 * half), lighter(skin, 0.8), Region.SKIN, 0.6, 0.9, 0.5)
    wings = [
        sheet.line(curve(*points[WINGS[side]] + ((2 * side - 1) * 0.6, 0), count=14), 0.85, 0.6) for side in (0, 1)
    ]
    septum = curve(points[242] + (-1.2, -0.4), points[94] + (0, 0.6), points[462] + (1.2, -0.4), count=10)
    sheet.ink([*wings, sheet.line(septum, 0.7)], mix(skin_ink(skin), skin, 0.2))


def _half_width(points: Points) -> float:
    return float(np.linalg.norm(points[WINGS[0][1]] - points[WINGS[1][1]]) / 2)
