"""Setting an expression's hearts, tears, flush and sunglasses on a rigged face."""

import numpy as np

from synthesis.face.landmarks import CHIN, NOSE_ROOT
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import Shape, curve, ellipse, leaf, swollen, union
from synthesis.render.marks import Region
from synthesis.shapes.colours import WHITE, mix, skin_ink, skin_shadow
from synthesis.shapes.constructed import accents
from synthesis.shapes.expression import RUNNING, Expression
from synthesis.shapes.rigged.eyes import RiggedEye
from synthesis.shapes.rigged.face import EAR_TOPS
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet


def draw_flush(sheet: Sheet, rig: Rig, eyes: list[RiggedEye], face: Shape, expression: Expression) -> None:
    """A blush on the cheeks, the heat and furrows of anger, and the shadows under tired eyes. `eyes` are at rest."""
    if not (expression.blush or expression.worry < 0 or expression.tiredness):
        return
    colour, inner = accents.blush_colour(rig.skin), swollen(face, -3)
    cheeks = union(ellipse(eye.centre + (4.5 * eye.side, 19), 10.5, 6.5) for eye in eyes)
    sheet.fill(cheeks & inner, colour, Region.SKIN, opacity=0.7 * expression.blush, softness=2.2)
    root, anger = rig.points[NOSE_ROOT], float(ramp(expression.worry, -0.5, -1))
    if anger:
        sheet.fill(ellipse(root + (0, 2), 40, 22) & inner, colour, Region.SKIN, opacity=0.4 * anger, softness=5)
        middle = np.mean([eye.centre for eye in eyes], axis=0)
        furrows = [middle + curve((3.6, -14), (2.3, -10.5), (2.6, -6.5), count=10) * (side, 1) for side in (-1, 1)]
        sheet.ink([sheet.line(furrow, anger) for furrow in furrows], skin_ink(rig.skin), opacity=0.7)
    if expression.tiredness:
        bags = [eye.lower[4:-4] + (0, 2.6) for eye in eyes]
        shadow = skin_shadow(rig.skin, 2) + (0, 0, -10)
        sheet.fill(
            union(leaf(bag, 2.4) for bag in bags), shadow, Region.SKIN, opacity=0.6 * expression.tiredness, softness=0.9
        )
        sheet.ink(
            [sheet.line(bag[2:-2] + (0, 1.4), 0.8) for bag in bags], mix(shadow, skin_ink(rig.skin), 0.5), opacity=0.8
        )


def draw_streams(sheet: Sheet, rig: Rig, eyes: list[RiggedEye], face: Shape, tears: float) -> None:
    for eye in eyes if tears > RUNNING else ():
        start = eye.lower[16] - (0, 0.6)
        accents.draw_tears(sheet, start, eye.side, 4.4, (rig.points[CHIN, 1] - start[1] - 22) * tears, face, 0.7)


def draw_welling(sheet: Sheet, eye: RiggedEye, tears: float) -> None:
    if tears > 0 and not eye.is_closed:
        depth = 5 * min(tears, RUNNING)
        sheet.fill(leaf(eye.lower[3:-1], depth, 0.5), accents.WATER, Region.FEATURE, shade=0.5)
        sheet.fill(leaf(eye.lower[12:19], depth / 3), WHITE, Region.FEATURE, shade=1)


def draw_heart(sheet: Sheet, eye: RiggedEye, opening: float) -> None:
    """`eye` is at rest."""
    half = np.clip(0.62 * np.ptp(eye.upper[:, 0]), 13, 16) * (1 + 0.4 * opening)
    accents.draw_heart(sheet, accents.heart(eye.centre + (0, 1.5), half, eye.side))


def draw_sunglasses(sheet: Sheet, rig: Rig, eyes: list[RiggedEye]) -> None:
    """`eyes` are at rest."""
    centres = np.array([eye.centre + (0.8 * eye.side, 2) for eye in eyes])
    half = np.ptp(centres[:, 0]) / 2 - 3.6
    accents.draw_sunglasses(sheet, centres, (half, half), rig.points[EAR_TOPS] - (0, 3), 0.92 * half)
