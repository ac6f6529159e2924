"""The sitter's own rims, round the artist's eyes."""

import numpy as np

from synthesis.imaging.arrays import Points
from synthesis.imaging.polygons import Shape, curve, polygon, ribbon, swollen, union
from synthesis.render.marks import Region
from synthesis.shapes.constructed.accents import SEEN_THROUGH
from synthesis.shapes.parts.head import ArtistHead
from synthesis.shapes.parts.kit import Piece
from synthesis.shapes.sheet import Sheet

CLEARANCE, BRIDGE = 3.2, 4.5
WIDTH, LEAST_WIDTH = 0.8, 21  # of a lens: a share of the distance between the eyes, and in units
HALF_WIDTHS = (0.7, 1.7)  # of a rim


def draw_glasses(
    sheet: Sheet, head: ArtistHead, eyes: list[Piece], ears: list[Piece], skin: Shape, shows_eyes: bool
) -> None:
    rig = head.rig
    if not (worn := rig.features.glasses):
        return
    own = np.mean([rim.widths for rim in worn.frame.rims]) / rig.unit / 2
    half = float(np.clip(max(own, 0.75 * head.kit.pen), *HALF_WIDTHS))
    width = max(WIDTH * (eyes[1].centre[0] - eyes[0].centre[0]), LEAST_WIDTH) * rig.head.growth("big-glasses")
    shapes = [rig.upright(rim.points) * (head.side, 1) for rim in worn.frame.rims][:: head.side]
    rims = [_fitted(shape, eye, width, half) for shape, eye in zip(shapes, eyes, strict=True)]
    if (crowding := BRIDGE + 2 * half - rims[1][:, 0].min() + rims[0][:, 0].max()) > 0:
        rims = [_narrowed(rim, side, crowding / 2) for rim, side in zip(rims, (-1, 1), strict=True)]
    inner, hinges = (
        [rim[np.argmax(rim @ (way * side, -0.4))] for rim, side in zip(rims, (-1, 1), strict=True)] for way in (-1, 1)
    )
    bars = [ribbon(curve(inner[0], np.mean(inner, axis=0) + (0, -1.2), inner[1], count=10), half)]
    for side, hinge in zip((-1, 1), hinges, strict=True):
        # An arm rests on the ear, or goes in under the hair.
        if ear := next((ear for ear in ears if side * (ear.centre[0] - hinge[0]) > 0), None):
            top = np.array([ear.centre[0] - side * ear.size[0] / 5, ear.corners[0, 1] + 1.5])
            bars.append(ribbon(np.linspace(hinge, top, 4), half))
        else:
            bars.append(ribbon(hinge + np.linspace((0, 0), (side * 60, 2), 4), half) & skin)
    glass = union(map(polygon, rims))
    if worn.lens_colours and shows_eyes:
        sheet.fill(glass, worn.lens_colours[0] * (0.7, 1, 1), Region.THINGS, opacity=SEEN_THROUGH)
    elif worn.lens_colours:
        sheet.fill(glass, worn.lens_colours[0] * (0.7, 1, 1), Region.THINGS)
        gleams = [ribbon(rim.mean(axis=0) + np.linspace((-7, 3), (-1, -5), 3), 0.7) for rim in rims]
        sheet.fill(union(gleams), np.array([96, 0, 0]), Region.THINGS, shade=1)
    colour = worn.upper_colour * (min(0.8, 24 / max(worn.upper_colour[0], 1)), 1, 1)
    sheet.fill((swollen(glass, half) | union(bars)) - swollen(glass, -half), colour, Region.THINGS, sheet.form(half))


def _fitted(rim: Points, eye: Piece, width: float, half: float) -> Points:
    low, size = rim.min(axis=0), np.ptp(rim, axis=0)
    wanted = np.maximum(np.array([1, np.clip(size[1] / size[0], 0.62, 1)]) * width, eye.size + 2 * (CLEARANCE + half))
    return np.asarray(eye.centre + (0, 1) + ((rim - low) / size - 0.5) * wanted)


def _narrowed(rim: Points, side: int, by: float) -> Points:
    """Its inner edge gives way twice as far as its outer."""
    inwards = (side * rim[:, 0]).max() - side * rim[:, 0]
    return np.asarray(rim + np.outer(by * (0.5 + 0.5 * inwards / inwards.max()), (side, 0)))
