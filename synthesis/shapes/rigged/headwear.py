"""Hats, headscarves, hoods and masks: the sitter's own, in a few flat colours."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.curves import mirrored
from synthesis.imaging.polygons import (
    NOTHING,
    Shape,
    arc,
    curve,
    ellipse,
    hull,
    loop,
    polygon,
    rectangle,
    rings,
    shifted,
    smooth,
    solid,
    swollen,
)
from synthesis.render.marks import Region, Stroke
from synthesis.shapes.colours import WHITE, cheerful, darker, ink
from synthesis.shapes.rigged.hats import build_hat
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, within
from synthesis.sitter.headwear import Cloth

HEMS = (-40, -29)  # the highest and lowest, on the forehead
DRAPE = np.array([(20, -30), (44, -14), (54, 6), (63, 20), (40, 34), (10, 40)])  # the right half, from the chin
SHADOW = np.array([12, 6, -12])


def cloth_shape(rig: Rig, cloth: Cloth | None, face: Shape, eyes: Shape) -> Shape:
    if not cloth:
        return NOTHING
    own = solid(rig.shape_of(cloth.area), 150)
    if cloth.wraps:
        # All but the hem round the face is drawn behind it.
        bare = (face - own) & rectangle(rig.middle - 10, right=rig.middle + 10)
        hem, chin = np.clip(bare.bounds[1] if bare.area else 0, *HEMS), rig.points[CHIN, 1]
        left, _, right, _ = face.bounds
        arch = arc(np.array([(left + right) / 2 + 6 * rig.turn, 2]), (right - left) / 2 - 3, 2 - hem, 180, 360)
        opening = smooth(hull(arch, *rings(swollen(face, -1.5) & rectangle(top=12))), 3)
        return (swollen(face, 7) & rectangle(bottom=chin + 10)) - opening - eyes
    if hat := build_hat(rig, cloth, face):
        return hat.shape - eyes
    return smooth(swollen(own, 1), 3.5) - eyes


def hood_shape(rig: Rig, face: Shape) -> Shape:
    return swollen(face, 8) | ellipse(np.array([rig.middle, -2]), np.ptp(face.bounds[::2]) / 2 + 11, 66)


def draw_drape(sheet: Sheet, rig: Rig, cloth: Cloth, face: Shape) -> None:
    """A scarf or hood goes on round the neck, and lies on the shoulders."""
    chin = np.array([(rig.middle + rig.points[CHIN, 0]) / 2, rig.points[CHIN, 1]])
    drape = smooth(hood_shape(rig, face) | polygon(loop(chin + mirrored(DRAPE))), 4)
    folds = [sheet.line(chin + curve((-40, low - 20), (low - 18, low), (42, low - 16)), 1.1) for low in (16, 27)]
    draw_cloth(sheet, rig, cloth, drape, folds)


def draw_under_brim(sheet: Sheet, cloth: Cloth, head: Shape) -> None:
    """So that no backdrop shows between a hat and the head. `head` includes them both."""
    sheet.fill(swollen(solid(head, 600) - head, 1), darker(cheerful(cloth.colour), 1.2), Region.THINGS, sheet.form(2))


def draw_hat_behind(sheet: Sheet, rig: Rig, cloth: Cloth, face: Shape) -> None:
    if not cloth.wraps and (hat := build_hat(rig, cloth, face)):
        sheet.fill(
            hat.underside,
            darker(cheerful(cloth.colour), 1.1) * (1, 0.9, 0.9),
            Region.THINGS,
            sheet.form(6, 1),
            shade=-0.6,
        )
        sheet.outline(hat.underside, ink(cheerful(cloth.colour)))


def draw_hat(sheet: Sheet, rig: Rig, cloth: Cloth, shape: Shape, face: Shape) -> None:
    if cloth.wraps or not (hat := build_hat(rig, cloth, face)):
        draw_cloth(sheet, rig, cloth, shape)
        return
    seams = [sheet.line(seam, 0.8) for seam in hat.seams]
    upper = replace(cloth, colour=cloth.crown[1]) if cloth.crown else cloth
    draw_cloth(sheet, rig, upper, hat.crown & shape, seams, hat.band)
    draw_cloth(
        sheet,
        rig,
        upper if hat.underside.area else cloth,
        hat.front & shape,
        seams,
    )


def draw_cloth(
    sheet: Sheet, rig: Rig, cloth: Cloth, shape: Shape, folds: Sequence[Stroke] = (), band: Shape = NOTHING
) -> None:
    if shape.is_empty:
        return
    colour, inner = cheerful(cloth.colour), swollen(shape, -2)
    seams = within(folds, shape)
    sheet.fill(shape, colour, Region.THINGS, sheet.form(20, 3.5, 0.1, [sheet.bump(seams, -5, 1.4)]))
    sheet.fill(band, darker(colour, 2.4), Region.THINGS)
    sheet.light(shape - shifted(shape, -6, -2), SHADOW, Region.THINGS, opacity=0.3 * rig.design.shadow)
    gleam = (inner - shifted(inner, 3, 2.5)) & rectangle(right=rig.middle, bottom=-25)
    sheet.light(gleam, WHITE, Region.THINGS, 0.6, 0.16)
    sheet.ink(seams, ink(colour), opacity=0.75)
    sheet.outline(shape, ink(colour))
