"""Glasses, with the sitter's own rims made large enough for a cartoon's eyes."""

import numpy as np

from synthesis.imaging.arrays import Points
from synthesis.imaging.polygons import curve, polygon, ribbon, swollen, union
from synthesis.render.marks import Region
from synthesis.shapes.colours import WHITE, ink
from synthesis.shapes.constructed.accents import SEEN_THROUGH
from synthesis.shapes.rigged.eyes import RiggedEye
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet

THICKEST = 1.7  # as half the width of a rim
CLEARANCE = 2.6  # between an eye and the rim
GAP = 8  # between the lenses
BRIDGE = 168


def draw_glasses(sheet: Sheet, rig: Rig, eyes: list[RiggedEye], shows_eyes: bool = False) -> None:
    if not (worn := rig.sitter.features and rig.sitter.features.glasses):
        return
    half = float(np.clip(np.mean([rim.widths for rim in worn.frame.rims]) / rig.unit * 0.55, 0.62, THICKEST))
    rims = _matched([rig.upright(rim.points) for rim in worn.frame.rims], rig, eyes)
    lenses = [polygon(rim) for rim in rims]
    inner, hinges = (
        [rim[np.argmax(rim @ (way * eye.side, -0.45))] for rim, eye in zip(rims, eyes, strict=True)] for way in (-1, 1)
    )
    bars = [ribbon(curve(inner[0], np.mean(inner, axis=0) + (0, -1.6), inner[1], count=10), half)]
    for eye, hinge, ear in zip(eyes, hinges, rig.points[[127, 356]], strict=True):
        if (ear[0] - hinge[0]) * eye.side > 0:
            bars.append(ribbon(np.linspace(hinge, ear + (0, -2), 4), half))
    glass = union(lenses)
    frame = (swollen(glass, half) | union(bars)) - swollen(glass, -half)
    if worn.lens_colours and shows_eyes:
        sheet.fill(glass, worn.lens_colours[0], Region.THINGS, opacity=SEEN_THROUGH)
    elif worn.lens_colours:
        sheet.fill(glass, worn.lens_colours[0], Region.THINGS, sheet.form(12, 2, 0.9))
    else:
        sheet.fill(glass, np.array([96, -3, -6]), Region.THINGS, opacity=0.08)
    for lens, rim in zip(lenses, rims, strict=True):
        gleams = [
            ribbon(rim.mean(axis=0) + np.linspace((shift - 14, 20), (shift + 14, -20), 3), width)
            for shift, width in ((-9, 2), (-4, 0.7))
        ]
        sheet.light(union(gleams) & lens, WHITE, Region.THINGS, 0.7, 0.17 if worn.lens_colours else 0.1)
    colour = worn.upper_colour * (0.85, 1.1, 1.1)
    # A wire takes on the colour of the skin behind it, and would be lost against it.
    if abs(colour[0] - rig.skin[0]) < 22 and np.hypot(*colour[1:]) < 35:
        colour = np.array([max(rig.skin[0] - 35, 12), *0.6 * colour[1:]])
    sheet.fill(frame, colour, Region.THINGS, sheet.form(half, 1.8, 0.6))
    sheet.outline(frame, ink(colour), 0.5)


def _matched(own: list[Points], rig: Rig, eyes: list[RiggedEye]) -> list[Points]:
    """Both have the shape of the nearer one, and each lies round its eye."""
    nearer = int(rig.turn < 0)
    rim = (own[nearer] - (own[nearer].min(axis=0) + own[nearer].max(axis=0)) / 2) * (2 * nearer - 1, 1)
    size, bridge, rims = np.ptp(rim, axis=0), rig.points[BRIDGE, 0], []
    bridge = (bridge + np.mean([eye.centre[0] for eye in eyes])) / 2
    for eye in eyes:
        lids = np.concatenate([eye.upper, eye.lower])
        reach = np.abs(lids[:, 0] - bridge).max() + CLEARANCE
        width = np.clip(1.05 * size[0], reach - GAP / 2, reach + 2)
        height = np.clip(1.12 * size[1], np.ptp(lids[:, 1]) + 2 * CLEARANCE + 3, 36)
        width, height = np.array([width, height]) * rig.head.growth("big-glasses")
        top = lids[:, 1].min() - max(CLEARANCE + 1.2, 0.3 * (height - np.ptp(lids[:, 1])))
        centre = np.array([bridge + eye.side * (GAP + width) / 2, top + height / 2])
        rims.append(centre + rim / size * (eye.side * width, height))
    return rims
