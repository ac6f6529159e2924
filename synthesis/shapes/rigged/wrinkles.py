"""The lines of a smile, and of age."""

import numpy as np

from synthesis.imaging.polygons import Shape, curve, swollen
from synthesis.render.marks import Bump, Line, Stroke
from synthesis.shapes.colours import mix, skin_ink, skin_shadow
from synthesis.shapes.rigged.eyes import RiggedEye
from synthesis.shapes.rigged.mouth import RiggedMouth
from synthesis.shapes.rigged.nose import nose_points
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, within

WINGS = [129, 358]  # of the nose
OLD, VERY_OLD = 0.55, 0.85  # in oldness


def rig_wrinkles(sheet: Sheet, rig: Rig, face: Shape, eyes: list[RiggedEye], mouth: RiggedMouth) -> list[Stroke]:
    strokes = _on_forehead(sheet, rig) + _round_mouth(sheet, rig, mouth)
    strokes += [stroke for eye in eyes for stroke in _round_eye(sheet, rig, eye)]
    # They are as plain in a design with a fine pen.
    return within(
        [Stroke(each.points, each.radii * (0.54 / rig.design.outline) ** 0.6) for each in strokes], swollen(face, -2)
    )


def wrinkle_bump(sheet: Sheet, wrinkles: list[Stroke]) -> Bump | None:
    return sheet.bump([Stroke(each.points, 1.5 * each.radii) for each in wrinkles], -3.2, 1.1)


def draw_wrinkles(sheet: Sheet, rig: Rig, wrinkles: list[Stroke]) -> None:
    deep = skin_shadow(rig.skin, 2)
    beside = [Stroke(each.points - (0, 0.5), 2.6 * each.radii) for each in wrinkles]
    sheet.ink(beside, deep, None if rig.design.has_modelled_nose else Line.DETAIL, 0.12 + 0.12 * rig.oldness)
    sheet.ink(wrinkles, mix(deep, skin_ink(rig.skin), 0.2 + 0.25 * rig.oldness), opacity=0.8)


def _on_forehead(sheet: Sheet, rig: Rig) -> list[Stroke]:
    depth, middle, strokes = rig.lines.forehead, rig.points[151] - (0, 1), []
    for rise, half in ((-2, 19), (-7, 14), (3, 9))[: int(1.6 * depth + 1.9 * rig.oldness)]:
        furrow = curve((-half, 1.2), (-half / 2, -0.5), (0, 0), (half / 2, -0.5), (half, 1.2))
        strokes.append(sheet.line(middle + furrow + (0, rise), 0.4 + 0.3 * depth))
    return strokes


def _round_mouth(sheet: Sheet, rig: Rig, mouth: RiggedMouth) -> list[Stroke]:
    nose, depth, strokes = nose_points(rig), rig.lines.smile, []
    for side, wing, corner in zip((-1, 1), WINGS, mouth.upper[[0, -1]], strict=True):
        if depth > 0.3 and (rig.design.has_full_nose or rig.oldness > 0.35) and side * rig.turn < 0.35:
            start, end = nose[wing] + (side * 1.5, 0), corner + (side * 5, 6 * depth - 2.5)
            fold = curve(start, (start + end) / 2 + (side * 1.8, -1.6), end, count=16)
            strokes.append(sheet.line(fold[1 : round(11 + 5 * depth)], 0.45 + 0.6 * depth, 0.4))
        if rig.oldness > OLD and not rig.sitter.beard:
            below = corner + curve((1.5, 5), (2.4, 9), (1.2, 14), count=8) * (side, 1)
            strokes.append(sheet.line(below + (0, 0.3 * mouth.gap), 0.55, 0.3))
        if rig.oldness > VERY_OLD and side * rig.turn < 0.2:
            strokes.append(sheet.line(corner + curve((9, -4), (10, 2), (8, 9), count=10) * (side, 1), 0.55))
    if rig.oldness > OLD:
        strokes.append(sheet.line(mouth.bottom[10:-10] + (0, 4.5) - np.outer(2.5 * np.hanning(13), (0, 1)), 0.55))
    return strokes


def _round_eye(sheet: Sheet, rig: Rig, eye: RiggedEye) -> list[Stroke]:
    lines, strokes = rig.lines, []
    if lines.eye_bags > 0.45:
        strokes.append(sheet.line(eye.lower[5:-8] + (0, 3.2), 0.3 + 0.45 * lines.eye_bags))
    if rig.oldness > VERY_OLD:
        strokes.append(sheet.line(eye.lower[11:-4] + (eye.side, 6.5), 0.55))
    for lean in (0.5, -0.05, 1.1)[: int(1.6 * lines.crows_feet + 1.9 * rig.oldness)]:
        way = np.array([eye.side, lean]) / np.hypot(1, lean)
        strokes.append(sheet.line(eye.lower[-1] + np.outer(np.linspace(2.6, 7.5, 6), way) + (0, 1.2), 0.6, 0.25))
    return strokes
