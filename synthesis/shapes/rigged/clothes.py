"""Clothes, in the body's space: a top with the sitter's neckline, and any jacket and tie."""

from collections.abc import Sequence

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import mirrored
from synthesis.imaging.polygons import Shape, arc, curve, ellipse, evenly, polygon, rectangle, smooth, swollen, union
from synthesis.render.marks import Region, Stroke
from synthesis.shapes.colours import cheerful, darker, ink, lighter
from synthesis.shapes.rigged.body import Body
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet
from synthesis.sitter.outfit import Neckline, Outfit

# Below the root of the neck.
DEPTHS = {Neckline.HIGH: 9, Neckline.CREW: 14, Neckline.SCOOP: 23, Neckline.COLLAR: 19, Neckline.VEE: 31}
BUTTONED, JACKET_DEPTH = 12, 70
SCOOP_WIDER, TRIM = 6.5, 4.2
TURNED = 14  # how far the middle of the chest follows a full turn of the head
# The right halves: a lapel from the neck's root, and a tie from the collar's point.
LAPEL = np.array([(3, 1), (6.5, 3), (13, 16), (7, 21), (11, 27), (-19, 80), (-19, 40)])
KNOT, BLADE = np.array([(1, -0.5), (6.5, 2), (3.6, 10)]), np.array([(3.2, 8), (8.5, 40), (9.5, 130)])
BOW, BOW_KNOT = np.array([(2, 1), (15, -4), (16.5, 3), (15, 10), (2, 5)]), np.array([(3, -0.5), (3, 6.5)])
OPEN_COLLAR = np.array([(19.6, -6), (23, -5), (29, 6), (27, 24), (15, 19), (1, 31), (14.5, 11)])  # for a neck of 20
SCARF = ((9, 12, 24), (14, 3, 13), (11, -8, 2))  # each turn: how far it stands out, and its top and foot
BEAD = 2


def draw_clothes(sheet: Sheet, rig: Rig, outfit: Outfit, body: Body) -> None:
    main = cheerful(outfit.colour)
    top = main if outfit.shirt is None else cheerful(outfit.shirt)
    kind = outfit.neckline if outfit.tie is None else Neckline.COLLAR
    if outfit.necklace is not None and kind is Neckline.CREW:
        kind = Neckline.SCOOP
    point = np.array([TURNED * rig.turn, body.drop + (DEPTHS[kind] if outfit.tie is None else BUTTONED)])
    nape = polygon(mirrored(np.array([(2.5, -1.5), (22, 11), (0, 30)]) + (body.neck, body.drop)))
    torso = smooth((swollen(body.shape, 1.2) & rectangle(top=body.drop)) | nape, 1.5)
    hole = _opening(body, 0.3 + SCOOP_WIDER * (kind is Neckline.SCOOP), point, kind in (Neckline.VEE, Neckline.COLLAR))
    if kind is Neckline.SCOOP:
        # It lies flat on the shoulders, and does not ride up the neck.
        torso = swollen(body.shape, 0.9) & rectangle(top=body.drop + 2)
    arm = curve((-22, 44), (-19, 70), (-18, 190)) + (body.shoulder, body.drop)
    arms = [sheet.line(arm * (side, 1), 1, 0.2) for side in (-1, 1)]

    if outfit.necklace is not None:
        _draw_necklace(sheet, body, point[0], outfit.necklace)
    _draw_garment(sheet, rig, body, torso - hole, top, arms)
    if kind not in (Neckline.COLLAR, Neckline.HIGH) and not outfit.has_open_collar:
        _draw_piece(sheet, (swollen(hole, TRIM) - hole) & swollen(torso, 0.3), darker(top, 0.45), 2)
    if outfit.tie is not None and not outfit.has_bow:
        for half in (BLADE, KNOT):
            _draw_piece(sheet, smooth(polygon(point + mirrored(half)), 0.7), cheerful(outfit.tie))
    if outfit.shirt is not None:
        button = np.array([point[0], body.drop + JACKET_DEPTH])
        front = _opening(body, 4, button, True)
        _draw_garment(sheet, rig, body, swollen(torso, 0.8) - front, main, arms)
        for side in (-1, 1):
            lapel = _turned((LAPEL + (body.neck + 1, body.drop)) * (side, 1), body, button)
            _draw_piece(sheet, polygon(lapel) - front, lighter(main, 0.25))
    if kind is Neckline.COLLAR:
        for side in (-1, 1):
            _draw_piece(sheet, _collar(body, point, side), lighter(top, 0.3))
    if outfit.has_open_collar and outfit.shirt is None:
        for side in (-1, 1):
            flap = _turned((OPEN_COLLAR * (body.neck / 20, 1) + (0, body.drop)) * (side, 1), body, point)
            _draw_piece(sheet, smooth(polygon(flap), 0.7), lighter(top, 0.35))
    if outfit.tie is not None and outfit.has_bow:
        for half in (BOW, BOW_KNOT):
            _draw_piece(sheet, smooth(polygon(point + outfit.bow_size * mirrored(half)), 1), cheerful(outfit.tie))
    if outfit.has_scarf:
        for beyond, high, low in SCARF:
            edge = np.array([(-1, -9), (0, 2), (1, -7)]) * (body.neck + beyond, 1) + (0.5 * point[0], 0)
            _draw_piece(sheet, swollen(polygon(curve(*edge + (0, high)), curve(*edge[::-1] + (0, low))), 3), top, 7)
    elif kind is Neckline.HIGH:
        rim = curve((-body.neck - 2.5, -8), (point[0], 1), (body.neck + 2.5, -8))
        foot = curve((body.neck + 6, body.drop + 4), point + (0, 5), (-body.neck - 6, body.drop + 4))
        _draw_piece(sheet, smooth(polygon(rim, foot), 1.5), top, 7)


def _draw_garment(sheet: Sheet, rig: Rig, body: Body, shape: Shape, colour: Array, creases: Sequence[Stroke]) -> None:
    sheet.fill(shape, colour, Region.THINGS, sheet.form(38, 1.6, 0.05, [sheet.bump(list(creases), -6, 2)]))
    edge = curve((body.neck + 8 - body.shoulder, 3), (-21, 25), (-12, 50), (-8, 95)) + (body.shoulder, body.drop)
    shade = polygon(edge, np.array([(body.shoulder, 1e3), (1e3, 1e3), (1e3, -50)]))
    sheet.light(shape & shade, darker(colour, rig.design.shadow), Region.THINGS)
    sheet.ink(creases, ink(colour))
    sheet.outline(shape, ink(colour))


def _draw_piece(sheet: Sheet, shape: Shape, colour: Array, roundness: float = 3) -> None:
    sheet.fill(shape, colour, Region.THINGS, sheet.form(roundness, 1.6, 0.05))
    sheet.outline(shape, ink(colour), 0.9)


def _draw_necklace(sheet: Sheet, body: Body, aside: float, own: Array) -> None:
    string = curve((-body.neck - 1.5, body.drop), (0.6 * aside, body.drop + 15), (body.neck + 1.5, body.drop))
    colour = np.array([min(own[0] + 12, 95), *own[1:]])
    beads = union(ellipse(place, BEAD) for place in evenly(string, 1.9 * BEAD))
    sheet.fill(beads, colour, Region.THINGS, sheet.form(BEAD, 0.8, 1))
    sheet.outline(beads, ink(colour), 0.5)


def _opening(body: Body, wider: float, point: Array, is_pointed: bool) -> Shape:
    """From `wider` than the neck on each side, down to a point."""
    half, top = body.neck + wider, body.drop + 0.6 * wider
    if is_pointed:
        edge = curve((half, top), (0.6 * half, 0.45 * top + 0.55 * point[1]), (0, point[1]), count=12)
    else:
        edge = arc(np.array([0, top]), half, point[1] - top, 0, 90, 16)
    return polygon(_turned(mirrored(np.vstack([(half, -60), edge])), body, point))


def _turned(points: Points, body: Body, point: Array) -> Points:
    share = np.clip((points[:, 1] - body.drop) / (point[1] - body.drop), 0, 1)
    return np.asarray(points + np.outer(share, (point[0], 0)))


def _collar(body: Body, point: Array, side: int) -> Shape:
    neck, drop = body.neck, body.drop
    inside = curve((neck - 0.3, drop - 9), (0.66 * neck, 0.5 * (drop + point[1]) - 1), (0.5, point[1]), count=10)
    outside = np.array([(0.5 * neck + 3, drop + 21), (neck + 5.5, drop + 4), (neck + 3, drop - 7)])
    return smooth(polygon(_turned(np.vstack([inside, outside]) * (side, 1), body, point)), 0.6)
