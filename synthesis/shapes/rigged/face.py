"""The face's outline and its skin: shadows, modelling, the lines of age, moles and paint."""

from dataclasses import replace

import numpy as np

from synthesis.face.landmarks import CHIN, FOREHEAD, JAW, OVAL
from synthesis.imaging.arrays import Points
from synthesis.imaging.polygons import (
    Shape,
    arc,
    ellipse,
    hull,
    loop,
    polygon,
    rectangle,
    rings,
    shifted,
    smooth,
    swollen,
    union,
)
from synthesis.render.marks import Bump, Fill, Region
from synthesis.shapes.colours import lighter, mix, skin_ink, skin_shadow
from synthesis.shapes.rigged.modelling import draw_modelling
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

# Landmarks on the left, and on the right.
APPLES = ([50, 101, 205, 118], [280, 330, 425, 347])
FAR_SIDES = [70, 156, 116, 123, 187, 214, 169, 300, 383, 345, 352, 411, 434, 394]
EAR_TOPS = [127, 356]
LOWEST_DOME, HIGHEST_DOME = 19, 27  # above the forehead's top, on a bald head
BEHIND = 4  # how far the dome lies behind the ears
MOST_FRECKLES = 26
PLAIN_MOLE = 25  # in CIELAB from the skin. On a cartoon's clear face, a fainter one is a blemish.


def face_shape(rig: Rig) -> Shape:
    """From the chin to the top of the skull."""
    points = rig.points.copy()
    points[:, 1] += rig.design.chin_point * np.exp(-np.abs(points[:, 0] - points[CHIN, 0]) / 9) * (points[:, 1] > 40)
    points[JAW] = mix(
        points[JAW],
        _straightened(points[JAW]),
        rig.design.angularity,
    )
    # On a turned head the far cheek stands out beyond the landmarks' outline.
    face = polygon(loop(points[OVAL])) | hull(points[FAR_SIDES])
    top, (left, right) = points[FOREHEAD, 1], points[EAR_TOPS, 0]
    on_top = rectangle(rig.middle - 12, top - 45, rig.middle + 12, top)
    hair, bare = rig.own_hair & on_top, rig.own_skin & on_top
    crown = min(top - 11, bare.bounds[1] - 2 if bare.area else top)
    if hair.is_empty or rig.is_thinning:
        crown = min(crown, hair.bounds[1] + 2 if hair.area else crown, top - LOWEST_DOME)
    # The skull is always a dome, whatever its mask.
    centre = np.array([(left + right) / 2 - BEHIND * rig.turn, -12])
    dome = arc(centre, (right - left) / 2 + 0.5, -11 - max(crown, top - HIGHEST_DOME), 180, 360)
    return smooth(hull(dome, *rings(face)), rig.design.softness)


def _straightened(jaw: Points) -> Points:
    """From each ear down to the jaw's corner, and from there to the chin."""
    steps, middle = np.arange(len(jaw)), len(jaw) // 2
    corners = [0, 1, middle - 6, middle - 1, middle, middle + 1, middle + 6, len(jaw) - 2, len(jaw) - 1]
    return np.column_stack([np.interp(steps, corners, axis[corners]) for axis in jaw.T])


def draw_face(sheet: Sheet, rig: Rig, face: Shape, overhang: Shape) -> None:
    """`overhang` is the hair and hat that cast a shadow on it."""
    points, skin, design = rig.points, rig.skin, rig.design
    apples = union(ellipse(points[apple].mean(axis=0) + (0, 1), 10, 7.5) for apple in APPLES)
    chin = ellipse(points[199] - (0, 2), 10, 5)
    bumps = [sheet.bump(apples, 3.4, 5), sheet.bump(chin, 2, 4)]
    sheet.fill(face, skin, Region.SKIN, sheet.form(44, 7, 0.22, bumps))
    # The warmth of skin over the cheeks, which is too faint to be a blush.
    sheet.fill(apples & swollen(face, -6), skin + (0, 0.8 * skin[1], 2), Region.SKIN, opacity=0.26, softness=4.5)
    if design.modelling:
        lit = ellipse(points[151] + (-5, 0), 20, 10) | shifted(apples, -1, -4)
        glow = np.interp(skin[0], (40, 75), (0.55, 0.3))
        sheet.light(lit & swollen(face, -8), lighter(skin, 0.8), Region.SKIN, 0.3, glow, 4)
        draw_modelling(sheet, rig, swollen(face, -2.5))
    side = face - shifted(face, -4 - 7 * max(-rig.turn, 0), -1.6)
    shade = side | (shifted(overhang, 1.2, 2 + 2 * design.shadow) & face)
    sheet.light(shade, skin_shadow(skin, 1.2 * design.shadow), Region.SKIN, opacity=0.8)
    if rig.features.marks.freckles or rig.features.marks.spots:
        _draw_marks(sheet, rig, swollen(face, -1))
    sheet.outline(face, skin_ink(skin))


def with_bumps(face: list[Fill], bumps: list[Bump | None]) -> list[Fill]:
    """What `draw_face` drew, with the bumps of the features added to its form."""
    skin, *rest = face
    assert skin.form
    return [replace(skin, form=replace(skin.form, bumps=[*filter(None, bumps), *skin.form.bumps])), *rest]


def _draw_marks(sheet: Sheet, rig: Rig, face: Shape) -> None:
    marks = rig.features.marks
    if len(places := marks.freckle_places[: round(MOST_FRECKLES * marks.freckles)]):
        freckles = union(ellipse(place, 0.5 + 0.08 * (n % 3)) for n, place in enumerate(rig.place(places)))
        sheet.fill(freckles & face, skin_shadow(rig.skin, 1.8), Region.SKIN, opacity=0.7)
    for mark in marks.spots:
        if mark.outline is None:
            if np.linalg.norm(mark.colour - rig.head.daylight_skin) < PLAIN_MOLE:
                continue
            shape = ellipse(rig.place(mark.centre[None])[0], max(mark.radius / rig.unit, 0.85))
        else:
            shape = smooth(polygon(rig.place(mark.outline)), 0.6)
        sheet.fill(shape & face, mark.colour, Region.SKIN)
