"""The face's outline and its skin: shadows, modelling, the lines of age, moles and paint."""

import numpy as np

from synthesis.face.landmarks import CHIN, FOREHEAD, JAW, OVAL
from synthesis.imaging.arrays import Points
from synthesis.imaging.polygons import (
    Shape,
    arc,
    curve,
    ellipse,
    hull,
    loop,
    pieces,
    polygon,
    rectangle,
    rings,
    shifted,
    smooth,
    solid,
    swollen,
    union,
)
from synthesis.render.marks import Bump, Region
from synthesis.shapes.colours import lighter, mix, skin_ink, skin_shadow
from synthesis.shapes.rigged.modelling import draw_modelling
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

# Landmarks on the left, and on the right.
APPLES = ([50, 101, 205, 118], [280, 330, 425, 347])
FAR_SIDES = [70, 156, 116, 123, 187, 214, 169, 300, 383, 345, 352, 411, 434, 394]
TEMPLES, EAR_TOPS = [21, 251], [127, 356]
MOST_FRECKLES = 26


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
    top, temples = points[FOREHEAD, 1], points[TEMPLES]
    reach = 50 + 15 * abs(rig.turn)
    hair = rig.own_hair & rectangle(rig.middle - 12, right=rig.middle + 12, bottom=top)
    bare = rig.shape_of(rig.head.skin) & rectangle(rig.middle - reach, top - 45, rig.middle + reach, -16)
    skull = arc(temples.mean(axis=0), np.ptp(temples[:, 0]) / 2, max(temples[:, 1].mean() - top, 0) + 6, 180, 360)
    cranium = hull(skull, points[EAR_TOPS], *(ring for piece in pieces(bare, 300) for ring in rings(piece)))
    left, crown, right, _ = cranium.bounds
    if hair.is_empty or rig.is_thinning:
        crown = min(crown, hair.bounds[1] + 2) if hair.area else crown
        # A bald crown is a dome.
        dome = arc(np.array([(left + right) / 2, -12]), 0.495 * (right - left), -11 - crown, 180, 360)
        cranium = hull(dome, points[EAR_TOPS])
    return smooth(solid(smooth(cranium, 7) | face, 1000), rig.design.softness)


def _straightened(jaw: Points) -> Points:
    """From each ear down to the jaw's corner, and from there to the chin."""
    steps, middle = np.arange(len(jaw)), len(jaw) // 2
    corners = [0, 1, middle - 6, middle - 1, middle, middle + 1, middle + 6, len(jaw) - 2, len(jaw) - 1]
    return np.column_stack([np.interp(steps, corners, axis[corners]) for axis in jaw.T])


def draw_face(sheet: Sheet, rig: Rig, face: Shape, overhang: Shape, bumps: list[Bump | None]) -> None:
    """`overhang` is the hair and hat that cast a shadow on it, and `bumps` are those of the features."""
    points, skin, design = rig.points, rig.skin, rig.design
    apples = union(ellipse(points[apple].mean(axis=0) + (0, 1), 10, 7.5) for apple in APPLES)
    chin = ellipse(points[199] - (0, 2), 10, 5)
    bumps = [*bumps, sheet.bump(apples, 3.4, 5), sheet.bump(chin, 2, 4)]
    sheet.fill(face, skin, Region.SKIN, sheet.form(44, 7, 0.22, bumps))
    if design.modelling:
        # The warmth of skin over the cheeks, which is too faint to be a blush.
        sheet.fill(apples & swollen(face, -6), skin + (0, 0.75 * skin[1], 2), Region.SKIN, opacity=0.3, softness=4)
        draw_modelling(sheet, rig, swollen(face, -2.5))
    shade = _side_shadow(rig, face) | (shifted(overhang, 1.2, 3 + 2 * design.shadow) & face)
    sheet.light(shade, skin_shadow(skin, 1.3 * design.shadow), Region.SKIN, opacity=0.8)
    if design.has_rim_light:
        rim = face - shifted(face, -2.5, 0.3) - rectangle(right=rig.middle + 12)
        sheet.light(rim, lighter(skin, 0.8), Region.SKIN, 0.5, 0.55)
    _draw_marks(sheet, rig, swollen(face, -1))
    sheet.outline(face, skin_ink(skin))


def _side_shadow(rig: Rig, face: Shape) -> Shape:
    """Down the side away from the light: in at the temple, out round the cheekbone, and in again beneath it."""
    points = rig.points
    edge = curve(
        points[332] + (-8, -45),
        points[284] + (-6, -4),
        points[383] + (-1.5, 0),
        points[345] + (0, 3),
        points[376] + (-3, 3),
        (points[434] + points[397]) / 2 + (-1, 0),
        points[395] + (-2, 0),
        points[CHIN] + (-4, rig.design.chin_point + 1),
        count=40,
    )
    return face - (polygon(edge, np.array([(-200, 100), (-200, -200)])) & shifted(face, -2.5, -0.5))


def _draw_marks(sheet: Sheet, rig: Rig, face: Shape) -> None:
    marks = rig.features.marks
    if len(places := marks.freckle_places[: round(MOST_FRECKLES * marks.freckles)]):
        freckles = union(ellipse(place, 0.5 + 0.08 * (n % 3)) for n, place in enumerate(rig.place(places)))
        sheet.fill(freckles & face, skin_shadow(rig.skin, 1.8), Region.SKIN, opacity=0.7)
    for mark in marks.spots:
        if mark.outline is None:
            shape = ellipse(rig.place(mark.centre[None])[0], max(mark.radius / rig.unit, 0.85))
        else:
            shape = smooth(polygon(rig.place(mark.outline)), 0.6)
        sheet.fill(shape & face, mark.colour, Region.SKIN)
