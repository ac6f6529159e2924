"""What an expression lays on a face: hearts, tears, a blush and sunglasses."""

from collections.abc import Sequence

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import mirrored
from synthesis.imaging.polygons import (
    Shape,
    curve,
    ellipse,
    hull,
    loop,
    opened,
    polygon,
    ribbon,
    shifted,
    swollen,
    union,
)
from synthesis.render.marks import Region
from synthesis.shapes.colours import BLACK, WHITE, darker, ink
from synthesis.shapes.sheet import Sheet

RED, WATER, WATER_EDGE = np.array([51, 73, 36]), np.array([82, -17, -27]), np.array([50, -6, -40])
LENS, FRAME = np.array([19, 3, -11]), BLACK
SEEN_THROUGH = 0.34  # the opacity of the sitter's own dark lenses, while their eyes have something to say
# The right half of a heart, from its notch, and a right lens, in half widths.
HEART = np.array(
    [(0, -0.48), (0.2, -0.8), (0.55, -0.9), (0.9, -0.68), (1, -0.28), (0.76, 0.27), (0.36, 0.67), (0, 0.98)]
)
RIM = np.array(
    [(-0.9, -0.56), (0, -0.7), (0.92, -0.66), (1.04, -0.3), (0.8, 0.52), (0.1, 0.76), (-0.62, 0.58), (-0.98, -0.1)]
)


def heart(centre: Array, half: float, side: int) -> Shape:
    """It leans outwards."""
    lean = 0.14 * side
    return polygon(centre + half * mirrored(curve(*HEART, count=30)) @ np.array([[1, lean], [-lean, 1]]))


def draw_heart(sheet: Sheet, shape: Shape, weight: float = 1) -> None:
    (left, top, right, _), half = shape.bounds, np.ptp(shape.bounds[::2]) / 2
    sheet.fill(shape, RED, Region.FEATURE, sheet.form(0.7 * half, 2, 0.7))
    sheet.light(shape - shifted(shape, -0.12 * half, -0.16 * half), darker(RED), Region.FEATURE)
    glint = ribbon(np.array([(left + right) / 2, top]) + half * curve((-0.7, 0.66), (-0.62, 0.42), (-0.42, 0.34)), 0.01)
    sheet.fill(swollen(glint, 0.09 * half) & shape, WHITE, Region.FEATURE, shade=1)
    sheet.outline(shape, ink(RED), weight)


def blush_colour(skin: Array) -> Array:
    """Pink would be paint on dark skin, which glows a warm red instead; purple would be a bruise."""
    return np.asarray(skin + [np.interp(skin[0], (35, 75), change) for change in ((5, -10), (22, 30), (5, -7))])


def draw_tears(sheet: Sheet, start: Array, side: int, half: float, length: float, face: Shape, weight: float) -> None:
    """A stream from the lid at `start`, which swells round the cheek and ends in a drop."""
    path = start + curve(
        (0, 0), (side * 2.2, 0.3 * length), (side * 2.4, 0.65 * length), (side * 0.6, length), count=20
    )
    along = np.linspace(0, 1, len(path))
    widths = half * (np.interp(along, (0, 0.2, 1), (1.15, 0.75, 1.05)) + 0.07 * np.sin(14 * along))
    stream = opened((ribbon(path, widths) | ellipse(path[-1], widths[-1])) & face, 0.3 * half)
    sheet.fill(stream, WATER, Region.FEATURE, sheet.form(half, 0.6, 0.9), shade=0.5)
    gleams = union(
        swollen(ribbon(path[part] - (0.3 * half, 0), 0.01), 0.16 * half) for part in (np.s_[3:9], np.s_[11:14])
    )
    sheet.fill(gleams & stream, WHITE, Region.FEATURE, shade=1)
    sheet.outline(stream, WATER_EDGE, weight)


def draw_sunglasses(sheet: Sheet, eyes: Points, halves: Sequence[float], ears: Points, height: float) -> None:
    """Each lens has its eye, its half width, and the place where its arm ends."""
    rims = [eye + loop(RIM, 48) * (side * half, height) for eye, side, half in zip(eyes, (-1, 1), halves, strict=True)]
    glass, thickness = union(map(polygon, rims)), 0.1 * height
    inner, hinges = (
        [rim[np.argmax(rim @ (way * side, -0.8))] for rim, side in zip(rims, (-1, 1), strict=True)] for way in (-1, 1)
    )
    bars = [swollen(hull(np.array([*inner, inner[0] + (0, thickness), inner[1] + (0, thickness)])), 0.8 * thickness)]
    for side, hinge, ear in zip((-1, 1), hinges, ears, strict=True):
        if (ear[0] - hinge[0]) * side > 0:
            bars.append(ribbon(np.linspace(hinge + np.array([0, thickness]), ear, 4), 1.2 * thickness))
    frame = opened(union([swollen(glass, thickness), shifted(swollen(glass, thickness), 0, -thickness), *bars]), -1)
    sheet.fill(frame, FRAME, Region.THINGS, sheet.form(3, 2, 0.5))
    sheet.fill(glass, LENS, Region.THINGS, sheet.form(10, 0, 0.9))
    gleams = union(
        ribbon(eye + height * np.linspace((shift - 0.6, 1), (shift + 0.6, -1), 3), width * height)
        for eye in eyes
        for shift, width in ((-0.32, 0.1), (0.02, 0.035))
    )
    sheet.fill(gleams & swollen(glass, -0.6 * thickness), np.array([78, -3, -12]), Region.THINGS, shade=1)
    sheet.outline(frame, FRAME, 0.4)
