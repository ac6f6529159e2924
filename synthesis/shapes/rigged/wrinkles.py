"""The lines of a smile, and of age."""

import numpy as np

from synthesis.imaging.polygons import Shape, contains, curve, swollen
from synthesis.render.marks import Bump, Line, Stroke
from synthesis.shapes.colours import mix, skin_ink, skin_shadow
from synthesis.shapes.expression import Expression
from synthesis.shapes.rigged.eyes import RiggedEye
from synthesis.shapes.rigged.mouth import RiggedMouth
from synthesis.shapes.rigged.nose import nose_points
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, within

WINGS = [129, 358]  # of the nose
OLD, DEEP = 0.55, 0.6  # in oldness, and in the depth of a line


def rig_wrinkles(
    sheet: Sheet,
    rig: Rig,
    face: Shape,
    overhang: Shape,
    eyes: list[RiggedEye],
    mouth: RiggedMouth,
    expression: Expression,
) -> list[Stroke]:
    strokes = [line for line in _on_forehead(sheet, rig) if not contains(overhang, line.points - (0, 4)).any()]
    strokes += _round_mouth(sheet, rig, mouth, expression)
    strokes += [stroke for eye in eyes for stroke in _round_eye(sheet, rig, eye)]
    # They are as plain in a design with a fine pen.
    return within(
        [Stroke(each.points, each.radii * (0.54 / rig.design.outline) ** 0.6) for each in strokes], swollen(face, -2)
    )


def wrinkle_bump(sheet: Sheet, wrinkles: list[Stroke]) -> Bump | None:
    return sheet.bump([Stroke(each.points, 1.5 * each.radii) for each in wrinkles], -2.2, 1.2)


def draw_wrinkles(sheet: Sheet, rig: Rig, wrinkles: list[Stroke]) -> None:
    deep = skin_shadow(rig.skin, 2)
    beside = [Stroke(each.points - (0, 0.5), 2.6 * each.radii) for each in wrinkles]
    sheet.ink(beside, deep, None if rig.design.is_modelled else Line.DETAIL, 0.08 + 0.06 * rig.oldness)
    sheet.ink(wrinkles, mix(deep, skin_ink(rig.skin), 0.1 + 0.35 * rig.oldness), opacity=0.8)


def _on_forehead(sheet: Sheet, rig: Rig) -> list[Stroke]:
    depth, middle, strokes = rig.lines.forehead, rig.points[151] - (0, 1), []
    for rise, half in ((-2, 17), (-6.5, 13), (2.5, 9))[: int(1.4 * depth + 1.9 * rig.oldness)]:
        strokes.append(sheet.line(middle + curve((-half, 1), (0, -0.8), (half, 1)) + (0, rise), 0.45 + 0.25 * depth))
    return strokes


def _round_mouth(sheet: Sheet, rig: Rig, mouth: RiggedMouth, expression: Expression) -> list[Stroke]:
    """The fold of each cheek, which lifts a smile. Lines below the mouth would drag it down."""
    nose, depth, strokes = nose_points(rig), rig.lines.smile, []
    if expression.name and expression.smile < 0.5:  # The photo's own fold may be only that of its smile.
        depth = min(depth, 1.2 * rig.oldness)
    for side, wing, corner in zip((-1, 1), WINGS, mouth.span[[0, -1]], strict=True):
        if depth > 0.35 and (rig.design.has_full_nose or rig.oldness > 0.35) and not rig.sitter.beard:
            start, end = nose[wing] + (side * 2, 1), corner + (side * 5.5, 4 * rig.oldness)
            fold = curve(start, (start + end) / 2 + (side * 1.8, -1.6), end, count=16)
            strokes.append(sheet.line(fold[2:], 0.45 + 0.4 * depth, 0.55))
            if rig.oldness > OLD and depth > DEEP:
                strokes.append(sheet.line(fold[7:] + (side * 4.2, -0.5), 0.55, 0.5))
    return strokes


def _round_eye(sheet: Sheet, rig: Rig, eye: RiggedEye) -> list[Stroke]:
    lines, strokes = rig.lines, []
    if lines.eye_bags > 0.5 or rig.oldness > OLD:
        strokes.append(sheet.line(eye.lower[9:-6] + (0, 3.2), 0.35 + 0.3 * lines.eye_bags))
    if rig.oldness > OLD and lines.eye_bags > DEEP and not rig.features.glasses:
        strokes.append(sheet.line(eye.lower[5:-11] + (0, 6.4), 0.5))
    for lean in (0.65, 0)[: 2 * (lines.crows_feet + rig.oldness > 1) * (not rig.features.glasses)]:
        way = np.array([eye.side, lean]) / np.hypot(1, lean)
        strokes.append(sheet.line(eye.lower[-1] + np.outer(np.linspace(2.6, 6.8, 6), way) + (0, 1.2), 0.6, 0.25))
    return strokes
