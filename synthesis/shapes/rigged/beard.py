"""Drawing beards, moustaches and stubble."""

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import sample
from synthesis.imaging.polygons import (
    Shape,
    contains,
    curve,
    ellipse,
    evenly,
    rings,
    scattered,
    shifted,
    smooth,
    swollen,
)
from synthesis.render.marks import Line, Region, Stroke
from synthesis.shapes.colours import darker, hair_tone, ink, lighter, mix
from synthesis.shapes.rigged import whiskers
from synthesis.shapes.rigged.mouth import MIDDLE, RiggedMouth
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, within
from synthesis.sitter.beard import Beard
from synthesis.sitter.moustache import has_sparse_moustache

UPPER_LIP = [164, 167, 393, 165, 391]
ON_CHIN = [199, 175, 208, 428, 171, 396, 152, 148, 377]
ON_JAW = [135, 138, 169, 364, 367, 394, 136, 150, 365, 379]
SHOWS, PATCHY, THICK = 0.25, 0.5, 0.85  # in thickness, from 0 to about 1
STUBBLE_OPACITY = ((SHOWS, PATCHY, THICK, 1), (0.08, 0.22, 0.5, 0.75))
TRIMMED = 14  # below the chin: a shorter goatee shows the skin through it
FLECK = np.array([0.3, 0.14])  # half widths, from its root
LIKE_SKIN, GREY = 16, 62  # in CIELAB; and the least L* of grey whiskers


def draw_beard(sheet: Sheet, rig: Rig, face: Shape, mouth: RiggedMouth) -> None:
    beard = rig.sitter.beard
    lip, chin, jaw = _thicknesses(rig, beard) if beard else (0.0, 0.0, 0.0)
    if lip < PATCHY and rig.ruggedness > 0.6 and rig.sitter.features and has_sparse_moustache(rig.head):
        lip = whiskers.SPARSE
    if max(lip, chin, jaw) < SHOWS:
        return
    colour = _colour(rig, beard)
    # Whiskers of nearly one thickness are one beard.
    is_full = jaw > 0.92 or min(chin, jaw + (0 if beard and beard.is_white else 0.2)) > THICK
    is_grown = is_full or chin > THICK - 0.06 * (jaw < SHOWS)
    has_moustache = lip > (SHOWS if is_grown else max(PATCHY, jaw + 0.22))
    if not is_full and jaw > SHOWS:
        area = whiskers.cheeks(rig, face, mouth) | whiskers.moustache(rig, mouth, 1)
        _draw_stubble(sheet, rig, area & face, 0.7 * jaw if is_grown else (lip + chin + jaw) / 3, colour)
    elif not is_grown and chin > SHOWS:
        _draw_stubble(sheet, rig, whiskers.goatee(rig, face, mouth), 0.6 * chin, colour)
    if beard and is_grown:
        length = whiskers.length_of(rig, beard.growth)
        if is_full or length > TRIMMED:
            area = (whiskers.cheeks if is_full else whiskers.goatee)(rig, face, mouth)
            length *= 1 if is_full else 0.7
            _draw_growth(
                sheet, rig, whiskers.tufted(rig, whiskers.grown(rig, area, face, length), face, length), face, colour
            )
        else:
            _draw_stubble(sheet, rig, whiskers.goatee(rig, face, mouth), 1, colour)
    if has_moustache and (lip > THICK or is_grown):
        droop = whiskers.droop_of(rig, beard) if beard and max(chin, jaw) < SHOWS else 0
        _draw_moustache(
            sheet, whiskers.moustache(rig, mouth, float(np.interp(lip, (0.4, 0.95), (0.45, 1))), droop), colour
        )
    elif has_moustache:
        _draw_sparse_moustache(sheet, rig, mouth, lip, colour)


def _thicknesses(rig: Rig, beard: Beard) -> list[float]:
    """On the upper lip, the chin and the jaw."""
    both = [
        [np.percentile(sample(field, rig.head.points[zone]), 70) for field in (beard.growth, beard.cover)]
        for zone in (UPPER_LIP, ON_CHIN, ON_JAW)
    ]
    return [float(min(growth, (growth + cover) / 2)) for growth, cover in both]


def _colour(rig: Rig, beard: Beard | None) -> Array:
    """Nearer that of the hair, unless one of the two has gone grey."""
    scalp = rig.hair_colour
    own = beard.colour if beard else scalp * (0.8, 1, 1)
    is_neutral = np.hypot(*own[1:]) < 3
    if beard and is_neutral and own[0] > 26 and not (rig.head.sitter.light.monochrome or rig.head.corrections.hair):
        # Salt and pepper, which the shade of the chin makes much darker than it looks.
        return np.array([max(own[0] + 4, GREY), 0.5, 2])
    is_alike = abs(own[0] - scalp[0]) < (20 if np.hypot(*own[1:]) < 8 else 30)
    colour = hair_tone(mix(own, scalp, 0.5 * is_alike))
    return darker(colour, 0.9) if np.linalg.norm(colour - rig.skin) < LIKE_SKIN else colour


def _draw_stubble(sheet: Sheet, rig: Rig, area: Shape, thickness: float, colour: Array) -> None:
    """One even veil, with flecks in it."""
    is_pale = colour[0] > min(rig.skin[0] + 4, GREY - 1) and np.hypot(*colour[1:]) < 12
    # A patch that is only a little darker than the skin looks like a smear.
    tone = (
        colour if is_pale else np.array([min(colour[0], max(rig.skin[0] - 36, 6)), *mix(colour[1:], rig.skin[1:], 0.2)])
    )
    opacity = float(np.interp(thickness, *STUBBLE_OPACITY)) * (1.3 if is_pale and rig.skin[0] > 55 else 0.9)
    area = smooth(area, 1.6)
    sheet.fill(area & swollen(area, -0.4), tone, Region.SKIN, opacity=opacity, shade=-0.2, softness=0.35)
    roots = scattered(swollen(area, -1.2), 3.1)
    flecks = [
        Stroke(np.array([root, root + 1.2 * way]), FLECK)
        for root, way in zip(roots, whiskers.lie(rig, roots), strict=True)
    ]
    sheet.ink(flecks, lighter(tone) if is_pale else darker(tone), _kind_of_hairs(rig), 0.3 + 0.6 * opacity)


def _draw_sparse_moustache(sheet: Sheet, rig: Rig, mouth: RiggedMouth, thickness: float, colour: Array) -> None:
    """Single hairs, that lean away from the middle."""
    shape = whiskers.moustache(rig, mouth, 0.8)
    sheet.fill(shape, colour, Region.SKIN, opacity=0.7 * thickness - 0.1, shade=-0.3, softness=0.35)
    roots = scattered(swollen(shape, -0.3), 1.7)
    ways = np.column_stack([np.tanh((roots[:, 0] - mouth.top[MIDDLE, 0]) / 12), np.ones(len(roots))])
    hairs = [
        Stroke(np.array([root - 0.6 * way, root + 0.7 * way]), FLECK) for root, way in zip(roots, ways, strict=True)
    ]
    sheet.ink(hairs, colour, _kind_of_hairs(rig), 0.8)


def _kind_of_hairs(rig: Rig) -> Line | None:
    """A modelled face has no ink, so they are painted on it."""
    return None if rig.design.has_modelled_nose else Line.STRAND


def _draw_moustache(sheet: Sheet, shape: Shape, colour: Array) -> None:
    # A white one is shaded, or it would pass for teeth.
    colour = darker(colour, np.interp(colour[0], (60, 90), (0, 0.5)))
    middle = np.array(shape.centroid.coords[0])
    hairs = [
        middle + curve((side * x, -3), (side * (x + 1.6), 0), (side * (x + 2.6), 3.5))
        for side in (-1, 1)
        for x in (3, 8, 13)
    ]
    lines = within([sheet.line(hair, 0.6, 0.7) for hair in hairs], swollen(shape, -0.4))
    sheet.fill(shape, colour, Region.HAIR, sheet.form(4, 1.2, 0.2, [sheet.bump(lines, -2.5, 0.7)]))
    sheet.light(shape - shifted(shape, -0.3, -1.3), darker(colour, 0.8), Region.HAIR)
    sheet.ink(lines, darker(colour, 1.4), Line.STRAND)
    sheet.outline(shape, mix(ink(colour), colour, 0.45), 0.55)


def _strands(sheet: Sheet, rig: Rig, shape: Shape) -> list[Stroke]:
    """In pairs, curving in towards the chin."""
    roots, strokes = scattered(swollen(shape, -3), 12), []
    for root, way in zip(roots, whiskers.lie(rig, roots), strict=True):
        inwards = np.array([np.clip((rig.points[CHIN, 0] - root[0]) / 20, -1, 1), 0])
        hair = curve(root - 4.5 * way, root - 0.4 * inwards, root + 4.5 * way + 2.2 * inwards, count=8)
        strokes += [sheet.line(hair, 0.75), sheet.line(hair[2:7] + (2.4, 0.8), 0.55)]
    return strokes


def _draw_growth(sheet: Sheet, rig: Rig, shape: Shape, face: Shape, colour: Array) -> None:
    if shape.is_empty:
        return
    lines = within(_strands(sheet, rig, shape), swollen(shape, -0.5))
    sheet.fill(shape, colour, Region.HAIR, sheet.form(9, 1.5, 0.2, [sheet.bump(lines, -3.5, 1.1)]))
    sheet.light((shape - shifted(shape | face, -4, -4)), darker(colour, 0.8 * rig.design.shadow), Region.HAIR)
    # Its edge on the cheeks is ragged.
    edge = np.concatenate([evenly(ring, 1.9) for ring in rings(shape)])
    edge = edge[contains(swollen(face, -2) - ellipse(rig.points[14], 24, 16), edge)]
    hairs = [
        Stroke(np.array([root + 0.8 * way, root - 1.7 * way]), 2 * FLECK)
        for root, way in zip(edge, whiskers.lie(rig, edge), strict=True)
    ]
    sheet.ink(hairs, colour, Line.STRAND)
    sheet.ink(lines, lighter(colour) if colour[0] < 30 else darker(colour, 1.3), Line.STRAND)
    sheet.outline(shape, ink(colour), outside=swollen(face, -1.2))
