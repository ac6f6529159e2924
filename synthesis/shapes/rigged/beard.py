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
from synthesis.sitter.moustache import has_bushy_lip, has_sparse_moustache

UPPER_LIP = [164, 167, 393, 165, 391]
ON_CHIN = [199, 175, 208, 428, 171, 396, 152, 148, 377]
ON_JAW = [135, 138, 169, 364, 367, 394, 136, 150, 365, 379]
SHOWS, PATCHY, THICK = 0.25, 0.5, 0.85  # in thickness, from 0 to about 1
STUBBLE_OPACITY = ((SHOWS, PATCHY, THICK, 1), (0.11, 0.33, 0.58, 0.75))
SPARSE_OPACITY = ((SHOWS, PATCHY, 0.6, THICK), (0.12, 0.32, 0.5, 0.75))
FAIR = 42  # in L*
SOLID = 0.8  # the thickness from which a moustache among stubble is opaque
VEILS = (0, 1.5, 3)  # how far each is inset
LONGEST_DROOP = 2.5
FLECK = np.array([0.22, 0.12])  # half widths, from its root
SALT_AND_PEPPER, WHITEST = 45, 86  # the least and most L* of grey whiskers


def draw_beard(sheet: Sheet, rig: Rig, face: Shape, mouth: RiggedMouth) -> None:
    beard = rig.sitter.beard
    lip, chin, jaw = _thicknesses(rig, beard) if beard else (0.0, 0.0, 0.0)
    if lip > SHOWS > max(chin, jaw) and has_bushy_lip(rig.head):
        lip = max(lip, THICK)
    if lip < PATCHY and rig.ruggedness > 0.6 and rig.sitter.features and has_sparse_moustache(rig.head):
        lip = whiskers.SPARSE
    if max(lip, chin, jaw) < SHOWS:
        return
    colour = _colour(rig, beard)
    if beard and not beard.is_white and min(chin, jaw) < 0.92 and colour[0] > FAIR and colour[2] > 12:
        # The skin shows through a short fair beard.
        lip, chin, jaw = np.minimum((lip, chin, jaw), THICK - 0.1)
    # The masks miss stubble in the shade of the nose.
    lip = max(lip, min(jaw + 0.1, chin + 0.1, 0.6)) if SHOWS < jaw < THICK else lip
    # Whiskers of nearly one thickness are one beard.
    is_full = jaw > 0.92 or min(chin, jaw + (0 if beard and beard.is_white else 0.2)) > THICK
    is_grown = is_full or chin > THICK - 0.06 * (jaw < SHOWS)
    has_moustache = is_full or lip > (SHOWS if is_grown else max(PATCHY, jaw + 0.22))
    bare = whiskers.bare_round_mouth(mouth)
    fullness = 1 if is_grown else float(np.interp(lip, (0.4, 0.95), (0.78, 1)))
    droop = min(whiskers.droop_of(rig, beard), LONGEST_DROOP) if beard and max(chin, jaw) < SHOWS else 0
    moustache = whiskers.moustache(rig, mouth, fullness, droop)
    if not is_full and jaw > SHOWS:
        _draw_stubble(
            sheet, rig, whiskers.jawline(rig, face, mouth), face, jaw if is_grown else (chin + jaw) / 2, colour
        )
    elif not is_grown and chin > PATCHY:
        _draw_stubble(sheet, rig, whiskers.chin_patch(rig, mouth), face, 0.85 * chin, colour)
    if beard and is_grown:
        length = whiskers.length_of(rig, beard.growth) * (0.85 if is_full else 0.45)
        area = whiskers.grown(rig, (whiskers.cheeks if is_full else whiskers.goatee)(rig, face, mouth), face, length)
        area = whiskers.tufted(rig, area, face, length)
        _draw_growth(sheet, rig, (area | moustache if has_moustache else area) - (bare - moustache), face, colour)
    if has_moustache and (lip > SOLID or is_grown or (lip > PATCHY and jaw < SHOWS)):
        _draw_moustache(sheet, moustache, colour, is_grown)
    elif has_moustache or (lip > SHOWS and max(chin, jaw) > SHOWS):
        _draw_sparse_moustache(sheet, rig, moustache, lip - 0.4 * jaw * (jaw > SHOWS), colour)  # over any stubble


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
        return np.array([np.clip(own[0] + 4, max(SALT_AND_PEPPER + 3, min(rig.skin[0], 62)), WHITEST), 0.5, 2])
    is_alike = abs(own[0] - scalp[0]) < (20 if np.hypot(*own[1:]) < 8 else 30)
    # The skin shows through short whiskers, and tints them.
    colour = hair_tone(mix(own, scalp, 0.5 * is_alike) if is_alike else own * (0.85, 0.7, 0.7))
    if colour[0] < rig.skin[0] + 3:
        colour[0] = min(colour[0], max(rig.skin[0] - 28, 14))
    return apart_from_skin(np.array([min(colour[0], WHITEST), *colour[1:]]), rig.skin)


def _shadow_tone(rig: Rig, colour: Array) -> Array:
    """Of hairs too short to hide the skin. A patch that is only a little darker than the skin looks like a smear."""
    if colour[0] > SALT_AND_PEPPER and np.hypot(*colour[1:]) < 6:
        return np.array([rig.skin[0] + (30 if rig.skin[0] < 52 else -32), 3, 5])
    return np.array([min(colour[0], max(rig.skin[0] - 40, 8)), *mix(colour[1:], rig.skin[1:], 0.2)])


def _veiling(rig: Rig, tone: Array) -> float:
    """Grey hairs on dark skin are only grains: a pale ring round the mouth is the stuff of racist cartoons."""
    return 0.15 if tone[0] > rig.skin[0] else 1


def _draw_stubble(sheet: Sheet, rig: Rig, area: Shape, face: Shape, thickness: float, colour: Array) -> None:
    """Veils that deepen towards the jaw, with a fine grain. `area` reaches beyond the face."""
    tone, opacity = _shadow_tone(rig, colour), float(np.interp(thickness, *STUBBLE_OPACITY))
    for inset in VEILS:
        veil = swollen(area, -inset) & swollen(face, -0.4)
        sheet.fill(
            veil, tone, Region.SKIN, opacity=1.25 * opacity * _veiling(rig, tone) / len(VEILS), shade=-0.2, softness=0.7
        )
    roots = scattered(swollen(area, -1.5) & swollen(face, -1.2), 1.9)
    flecks = [
        Stroke(np.array([root, root + way]), FLECK) for root, way in zip(roots, whiskers.lie(rig, roots), strict=True)
    ]
    sheet.ink(flecks, tone, _kind_of_hairs(rig), 0.1 + 0.6 * opacity)


def _draw_sparse_moustache(sheet: Sheet, rig: Rig, shape: Shape, thickness: float, colour: Array) -> None:
    """A veil with a clean edge. A soft one is a smudge."""
    tone, opacity = _shadow_tone(rig, colour), float(np.interp(thickness, *SPARSE_OPACITY))
    sheet.fill(
        shape, tone, Region.SKIN, opacity=opacity * _veiling(rig, tone), shade=-0.3, softness=0.65 - 0.7 * opacity
    )
    hairs = within(_combed(sheet, shape, np.arange(0.8, 19, 1.7)), shape)
    sheet.ink(hairs, tone, _kind_of_hairs(rig), 0.35)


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
    lines = within(_combed(sheet, shape, (1.5, 5, 8.5, 12)), swollen(shape, -0.4))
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
