"""Drawing beards, moustaches and stubble."""

from collections.abc import Iterable

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import sample
from synthesis.imaging.polygons import (
    Shape,
    curve,
    ellipse,
    evenly,
    rings,
    scattered,
    shifted,
    swollen,
)
from synthesis.render.marks import Line, Region, Stroke
from synthesis.shapes.colours import apart_from_skin, darker, hair_tone, ink, lighter, mix
from synthesis.shapes.rigged import whiskers
from synthesis.shapes.rigged.mouth import RiggedMouth
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, within
from synthesis.sitter.beard import Beard
from synthesis.sitter.moustache import has_sparse_moustache

UPPER_LIP = [164, 167, 393, 165, 391]
ON_CHIN = [199, 175, 208, 428, 171, 396, 152, 148, 377]
ON_JAW = [135, 138, 169, 364, 367, 394, 136, 150, 365, 379]
SHOWS, PATCHY, THICK = 0.25, 0.5, 0.85  # in thickness, from 0 to about 1
STUBBLE_OPACITY = ((SHOWS, PATCHY, THICK, 1), (0.1, 0.24, 0.48, 0.7))
LONGEST_DROOP = 2.5
FLECK = np.array([0.22, 0.12])  # half widths, from its root
GREY, WHITEST = 66, 86  # the least and most L* of grey whiskers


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
    has_moustache = is_full or lip > (SHOWS if is_grown else max(PATCHY, jaw + 0.22))
    bare = whiskers.bare_round_mouth(mouth)
    fullness = 1 if is_grown else float(np.interp(lip, (0.4, 0.95), (0.6, 1)))
    droop = min(whiskers.droop_of(rig, beard), LONGEST_DROOP) if beard and max(chin, jaw) < SHOWS else 0
    moustache = whiskers.moustache(rig, mouth, fullness, droop)
    if not is_full and jaw > SHOWS:
        area = (whiskers.cheeks(rig, face, mouth) | whiskers.moustache(rig, mouth, 1)) - mouth.lips
        _draw_stubble(sheet, rig, area & face, 0.7 * jaw if is_grown else (lip + chin + jaw) / 3, colour)
    elif not is_grown and chin > SHOWS:
        _draw_stubble(sheet, rig, (whiskers.goatee(rig, face, mouth) | moustache) - mouth.lips, 0.6 * chin, colour)
    if beard and is_grown:
        length = whiskers.length_of(rig, beard.growth) * (0.85 if is_full else 0.45)
        area = whiskers.grown(rig, (whiskers.cheeks if is_full else whiskers.goatee)(rig, face, mouth), face, length)
        area = whiskers.tufted(rig, area, face, length)
        _draw_growth(sheet, rig, (area | moustache if has_moustache else area) - (bare - moustache), face, colour)
    if has_moustache and (lip > THICK or is_grown):
        _draw_moustache(sheet, moustache, colour, is_grown)
    elif has_moustache:
        _draw_sparse_moustache(sheet, rig, moustache, lip, colour)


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
        return np.array([np.clip(own[0] + 4, GREY, WHITEST), 0.5, 2])
    is_alike = abs(own[0] - scalp[0]) < (20 if np.hypot(*own[1:]) < 8 else 30)
    colour = hair_tone(mix(own, scalp, 0.5 * is_alike))
    return apart_from_skin(np.array([min(colour[0], WHITEST), *colour[1:]]), rig.skin)


def _draw_stubble(sheet: Sheet, rig: Rig, area: Shape, thickness: float, colour: Array) -> None:
    """One even veil, with a fine grain."""
    is_pale = colour[0] > min(rig.skin[0] + 4, GREY - 1) and np.hypot(*colour[1:]) < 12
    # A patch that is only a little darker than the skin looks like a smear.
    tone = (
        colour if is_pale else np.array([min(colour[0], max(rig.skin[0] - 36, 6)), *mix(colour[1:], rig.skin[1:], 0.2)])
    )
    opacity = float(np.interp(thickness, *STUBBLE_OPACITY)) * (0.6 if is_pale and rig.skin[0] < 55 else 0.9)
    sheet.fill(swollen(area, -0.7), tone, Region.SKIN, opacity=opacity, shade=-0.2, softness=0.9)
    roots = scattered(swollen(area, -1.2), 2.3)
    flecks = [
        Stroke(np.array([root, root + way]), FLECK) for root, way in zip(roots, whiskers.lie(rig, roots), strict=True)
    ]
    sheet.ink(flecks, lighter(tone) if is_pale else tone, _kind_of_hairs(rig), 0.2 + 0.4 * opacity + 0.25 * is_pale)


def _draw_sparse_moustache(sheet: Sheet, rig: Rig, shape: Shape, thickness: float, colour: Array) -> None:
    """Combed away from the middle, with a clean edge. A soft one is a smudge."""
    sheet.fill(shape, colour, Region.SKIN, opacity=0.9 * thickness - 0.1, shade=-0.3, softness=0.15)
    hairs = within(_combed(sheet, shape, np.arange(1, 19, 2.2)), swollen(shape, 0.3))
    sheet.ink(hairs, colour, _kind_of_hairs(rig), 0.7)


def _kind_of_hairs(rig: Rig) -> Line | None:
    """A modelled face has no ink, so they are painted on it."""
    return None if rig.design.is_modelled else Line.STRAND


def _combed(sheet: Sheet, moustache: Shape, places: Iterable[float]) -> list[Stroke]:
    """Hairs on both sides, this far from the middle."""
    middle, hair = np.array(moustache.centroid.coords[0]), curve((0, -3), (2.2, 0), (3.4, 3.4))
    return [sheet.line(middle + (hair + (x, 0)) * (side, 1), 0.55, 0.7) for x in places for side in (-1, 1)]


def _draw_moustache(sheet: Sheet, shape: Shape, colour: Array, is_on_beard: bool) -> None:
    # A white one is shaded, or it would pass for teeth.
    colour = darker(colour, np.interp(colour[0], (70, 90), (0, 0.3)))
    lines = within(_combed(sheet, shape, (2, 7, 12)), swollen(shape, -0.4))
    sheet.fill(shape, colour, Region.HAIR, sheet.form(4.5, 1.2, 0.2, [sheet.bump(lines, -2.2, 0.7)]))
    sheet.light(shape - shifted(shape, -0.3, -1.3), darker(colour, 0.7), Region.HAIR)
    sheet.ink(lines, darker(colour, 1.2), Line.STRAND)
    sheet.outline(shape, mix(ink(colour), colour, 0.45 + 0.2 * is_on_beard), 0.55)


def _strands(sheet: Sheet, rig: Rig, shape: Shape) -> list[Stroke]:
    """In rows that follow the jaw, each curving in towards the chin."""
    chin, strokes = rig.points[CHIN], []
    for inset, step in ((2.5, 7.5), (9.5, 9), (17, 10)):
        for ring in rings(swollen(shape | ellipse(rig.points[13], 20, 14), -inset)):
            for end in evenly(ring, step)[:-1]:
                aside = np.clip((end[0] - chin[0]) / 40, -1, 1)
                bend = np.array([(3.6 * aside, -9), (2.6 * aside, -4.5), (0, 0)])
                strokes += [sheet.line(curve(*end + bend, count=10), 0.7, 0.6)] if end[1] > rig.points[13, 1] else []
    return strokes


def _draw_growth(sheet: Sheet, rig: Rig, shape: Shape, face: Shape, colour: Array) -> None:
    if shape.is_empty:
        return
    lines = within(_strands(sheet, rig, shape), swollen(shape, -1))
    sheet.fill(shape, colour, Region.HAIR, sheet.form(9, 1.3, 0.2, [sheet.bump(lines, -3.5, 0.9)]))
    sheet.light((shape - shifted(shape | face, -4, -4)), darker(colour, 0.8 * rig.design.shadow), Region.HAIR)
    sheet.ink(lines, lighter(colour) if colour[0] < 30 else darker(colour, 1.3), Line.STRAND)
    sheet.outline(shape, mix(ink(colour), colour, 0.55), 0.55)
    sheet.outline(shape, ink(colour), outside=swollen(face, -1.2))
