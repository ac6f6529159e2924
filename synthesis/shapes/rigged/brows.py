"""Brows, with the sitter's own height, arch and weight, each as one easy curve."""

import numpy as np

from synthesis.face.landmarks import EYES
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import through
from synthesis.imaging.polygons import Shape, leaf, ribbon, smooth, swollen, union
from synthesis.render.marks import Region
from synthesis.shapes.colours import darker, ink, mix
from synthesis.shapes.expression import Expression
from synthesis.shapes.rigged.eyes import RiggedEye
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

COUNT = 24
ALONG = np.linspace(0, 1, COUNT)  # from the tail
USUAL_HALF_WIDTH, HALF_WIDTHS = 1.6, (0.95, 2.7)
OWN_WIDTH = 1.25  # the power to which a sitter's share of the usual width is raised
TAPER = np.interp(ALONG, (0, 0.15, 0.4, 0.8, 0.94, 1), (0.08, 0.5, 0.92, 1.1, 0.98, 0.6))
# Outside these a cartoon scowls or frets: the height of the arch, and that of the inner end above the tail.
ARCHES, RISES = (2.9, 4.6), (1.9, 3.3)
FINER = 0.28  # the share of its width that a delicate brow loses
CLEARANCE = 5.2  # above the eye
DARK_SKIN = 55  # in L*
OVER_RIMS = 2.6  # how much higher an expression sets them, for glasses
BOLD, CONTRAST = 1.5, 24  # Brows that carry an expression have at least this half width, and differ by this L*.


def draw_brows(sheet: Sheet, rig: Rig, eyes: list[RiggedEye], face: Shape, expression: Expression) -> None:
    design, room = rig.design, swollen(face, -0.5)
    for number, (names, eye) in enumerate(zip(EYES, eyes, strict=True)):
        middle = through((rig.points[names.brow_top] + rig.points[names.brow_bottom]) / 2, COUNT)
        half_width, colour, is_bushy = USUAL_HALF_WIDTH, darker(rig.hair_colour), False
        for brow in rig.features.brows:
            half_width = brow.half_widths[6:].mean() / rig.unit * (0.75 + 0.25 * brow.density)
            colour = mix(rig.skin, brow.colour * (0.85, 1, 1), 1 - (0.25 + 0.3 * rig.oldness) * (1 - brow.density))
            colour = mix(colour, darker(rig.hair_colour, 1.5), 0.4 * rig.oldness * rig.appearance.grey_hair)
            is_bushy = brow.bushiness > 0.5 and rig.oldness > 0.4 and colour[0] > 45
            if np.linalg.norm((own := through(rig.place(brow.middle), COUNT)).mean(axis=0) - middle.mean(axis=0)) < 10:
                middle = own
                break
        drawn = USUAL_HALF_WIDTH * design.brow_weight * (half_width / USUAL_HALF_WIDTH) ** OWN_WIDTH
        half_width = np.clip(drawn * (1 - FINER * rig.delicacy), HALF_WIDTHS[0], max(HALF_WIDTHS[1], half_width))
        middle = _eased(middle, rig.delicacy, design.brow_arch) + (eye.side * 0.8, -0.7 * eye.growth)
        middle[:, 1] -= max(
            middle[8:20, 1].mean() + half_width + CLEARANCE - 1.8 * rig.ruggedness - eye.upper[:, 1].min(), 0
        )
        if expression.name:
            middle = _set(middle, eye, expression) - (0, OVER_RIMS * bool(rig.features.glasses))
            half_width, colour = max(half_width, BOLD * design.brow_weight), _telling(colour, rig.skin)
        else:
            middle[:, 1] -= 4 * expression.brows_up[number] + 6 * expression.worry * (ALONG**2 - 0.3)
        shape = smooth(ribbon(middle, half_width * TAPER), 0.9)
        if is_bushy:
            stray = np.linspace(0, 1, 6)[:, None] * (eye.side * 10, -1.1 * half_width)
            shape |= union(leaf(root + stray, 0.6 * half_width) for root in middle[9::6])
        shape &= room
        sheet.fill(shape, colour, Region.FEATURE, sheet.form(half_width, 0.7, 0.1), shade=-0.7)
        if colour[0] > rig.skin[0] - 10:
            sheet.outline(shape, mix(ink(colour), colour, 0.4), 0.5)


def _set(own: Points, eye: RiggedEye, expression: Expression) -> Points:
    """`eye` is at rest. Worry and anger straighten the arch, and then bend it the other way."""
    raised, worry = expression.brows_up[eye.side > 0], expression.worry
    lid, level = eye.upper[:, 1].min(), own[:, 1].mean()
    # Whatever height the photo caught them at.
    height = np.clip(lid - level, 5, 8.5)
    arch = (own[:, 1] - level) * (1 + 0.7 * raised) - 2.2 * max(expression.smile, 0) * (ALONG**2 - 0.3)
    sad = 2.2 - 10.5 * ALONG**2 + 1.5 * np.exp(-ALONG * 6)
    angry = -4.5 + 12 * ALONG**1.35 + 0.5 * (height - 6)
    down = arch + abs(worry) * ((sad if worry > 0 else angry) - arch) - height - raised * (5.5 if raised > 0 else 3.5)
    return np.column_stack([own[:, 0] - eye.side * 1.6 * abs(worry) * ALONG, lid + down])


def _telling(colour: Array, skin: Array) -> Array:
    """A brow that is nearly the tone of the skin says nothing."""
    if abs(colour[0] - skin[0]) >= CONTRAST:
        return colour
    is_grey_on_dark = skin[0] < DARK_SKIN and colour[0] > skin[0] - 8
    return np.array([skin[0] + CONTRAST if is_grey_on_dark else max(skin[0] - CONTRAST, 6), *colour[1:]])


def _eased(own: Points, delicacy: float, arch: float) -> Points:
    chord = np.linspace(own[0], own[-1], COUNT)
    heights = chord[:, 1] - own[:, 1]
    peak = np.clip(ALONG[heights.argmax()], 0.43, 0.53) - 0.04 * delicacy
    along = ALONG ** (np.log(0.5) / np.log(peak))
    down = -(np.clip(heights.max(), *ARCHES) + 0.6 * delicacy) * arch * 4 * along * (1 - along)
    down -= np.clip(own[0, 1] - own[-1, 1], *RISES) * ALONG
    return np.column_stack([chord[:, 0], down - down.mean() + own[:, 1].mean()])
