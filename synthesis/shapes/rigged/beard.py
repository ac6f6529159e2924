"""Beards, moustaches and stubble, built round the rigged mouth from where the sitter's whiskers grow."""

import numpy as np

from synthesis.face.landmarks import CHIN, JAW, NOSE_BASE, NOSE_ROOT
from synthesis.imaging.arrays import Array, Field
from synthesis.imaging.curves import normals
from synthesis.imaging.fields import sample
from synthesis.imaging.polygons import (
    NOTHING,
    Shape,
    contains,
    curve,
    ellipse,
    evenly,
    loop,
    oriented,
    polygon,
    ribbon,
    rings,
    scattered,
    shifted,
    smooth,
    solid,
    swollen,
    union,
)
from synthesis.render.marks import Line, Region, Stroke
from synthesis.shapes.colours import darker, hair_tone, ink, lighter, mix
from synthesis.shapes.rigged.mouth import ACROSS, MIDDLE, RiggedMouth
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, within
from synthesis.sitter.beard import Beard

UPPER_LIP = [164, 167, 393, 165, 391]
ON_CHIN = [199, 175, 208, 428, 171, 396, 152, 148, 377]
ON_JAW = [135, 138, 169, 364, 367, 394, 136, 150, 365, 379]
SHOWS, SPARSE, THICK = 0.25, 0.6, 0.85  # in thickness, from 0 to about 1
STUBBLE_OPACITY, WHITE = ((SHOWS, 0.55, 0.95), (0.13, 0.32, 0.68)), 78  # by thickness; and in L*
LIKE_SKIN = 16
# A factor on that, by whether the whiskers are white and whether the skin is pale.
STUBBLE_ON = {(True, True): 1.45, (True, False): 0.65, (False, True): 0.9, (False, False): 1}
FLECK = np.array([0.27, 0.14])  # half widths, from its root
LONGEST, SHAGGY = 60, 14  # below the chin


def draw_beard(sheet: Sheet, rig: Rig, face: Shape, mouth: RiggedMouth) -> None:
    if not (beard := rig.sitter.beard):
        return
    colour, (lip, chin, jaw) = _colour(rig, beard), _thicknesses(rig, beard)
    cheeks, goatee = _cheeks(rig, face, mouth), _goatee(rig, face, mouth)
    # Whiskers of nearly one thickness are one beard.
    is_full = jaw > 0.92 or min(chin, jaw + (0 if beard.is_white else 0.2)) > THICK
    is_goatee = not is_full and chin > THICK and jaw < (THICK if beard.is_white else 0.5)
    has_moustache = lip > (SHOWS if is_goatee else SPARSE if is_full else THICK)
    if not is_full:
        zones = [
            (cheeks, min(jaw, chin + 0.1)),
            (goatee, 0 if is_goatee else chin),
            (_moustache(rig, mouth, 1), lip + 0.1),
        ]
        _draw_stubble(sheet, rig, zones[: 3 - has_moustache], face, colour)
    if is_full or is_goatee:
        length = _length(rig, beard.growth)
        shape = _grown(rig, cheeks if is_full else goatee, face, length)
        _draw_growth(sheet, rig, _tufted(rig, shape, face, length), face, colour)
    if has_moustache:
        fullness = float(np.interp(lip, (0.4, 0.95), (0.45, 1)))
        _draw_moustache(
            sheet, rig, _moustache(rig, mouth, fullness, 0 if is_full or is_goatee else _droop(rig, beard)), colour
        )


def _thicknesses(rig: Rig, beard: Beard) -> list[float]:
    """On the upper lip, the chin and the jaw."""
    both = [
        [np.percentile(sample(field, rig.head.points[zone]), 70) for field in (beard.growth, beard.cover)]
        for zone in (UPPER_LIP, ON_CHIN, ON_JAW)
    ]
    return [float(min(growth, (growth + cover) / 2)) for growth, cover in both]


def _draw_stubble(sheet: Sheet, rig: Rig, zones: list[tuple[Shape, float]], face: Shape, colour: Array) -> None:
    """A veil with flecks in it. Each zone adds what it has more than the first."""
    # Unless it is white, it is darker than the skin: a patch that is only a little paler looks like a smear.
    is_white = bool(colour[0] > min(WHITE, rig.skin[0] + 5) and np.hypot(*colour[1:]) < 12)
    lightness = max(colour[0], 72) if is_white else min(colour[0], max(rig.skin[0] - 36, 6))
    tone = np.array([lightness, *mix(colour[1:], rig.skin[1:], 0 if is_white else 0.15)])
    opacities = [
        float(np.interp(thickness, *STUBBLE_OPACITY, left=0)) * STUBBLE_ON[is_white, bool(rig.skin[0] > 50)]
        for _, thickness in zones
    ]
    shown = [shape for (shape, _), opacity in zip(zones, opacities, strict=True) if opacity]
    if not shown:
        return
    least, inside = min(filter(None, opacities)), swollen(face, -0.6)
    whole, softness = smooth(union(shown), 1.6) & inside, 0 if rig.design.angularity > 0.5 else 0.7
    sheet.fill(whole, tone, Region.SKIN, opacity=least, shade=-0.2, softness=softness)
    for (shape, _), opacity in zip(zones, opacities, strict=True):
        sheet.fill(
            shape & swollen(inside, -1), tone, Region.SKIN, opacity=0.65 * (opacity - least), shade=-0.2, softness=0.6
        )
    roots = scattered(swollen(whole, -1), 3.3)
    flecks = [
        Stroke(np.array([root, root + 1.1 * way]), FLECK) for root, way in zip(roots, _lie(rig, roots), strict=True)
    ]
    sheet.ink(flecks, tone, Line.STRAND, min(0.15 + max(opacities), 0.6))


def _colour(rig: Rig, beard: Beard) -> Array:
    """Nearer that of the hair, unless one of the two has gone grey."""
    scalp = rig.hair_colour
    is_alike = abs(beard.colour[0] - scalp[0]) < (20 if np.hypot(*beard.colour[1:]) < 8 else 30)
    colour = hair_tone(mix(beard.colour, scalp, 0.65 * is_alike))
    return darker(colour, 0.9) if np.linalg.norm(colour - rig.skin) < LIKE_SKIN else colour


def _draw_moustache(sheet: Sheet, rig: Rig, shape: Shape, colour: Array) -> None:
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


def _bare_round_mouth(mouth: RiggedMouth) -> Shape:
    chin = polygon(mouth.upper, (mouth.bottom + np.outer(3.5 * (1 - ACROSS**2) ** 0.5, (0, 1)))[::-1])
    return smooth(swollen(chin, 1.4) - ellipse(mouth.bottom[MIDDLE] + (0, 5), 3.2, 3.6), 1.2)


def _cheeks(rig: Rig, face: Shape, mouth: RiggedMouth) -> Shape:
    points, edges = rig.points, []
    for side, ear, jaw, cheek, corner in ((-1, 234, 132, 207, mouth.upper[0]), (1, 454, 361, 427, mouth.upper[-1])):
        sideburn = points[ear] + np.array([(4 * side, -12), (-2.5 * side, -3)])
        low = (points[jaw] * 2 + points[cheek]) / 3 + (-2 * side, 0)
        edges.append(curve(*sideburn, low, points[cheek] + (0, 4), corner + (side * 2, -3.5), count=20))
    below = np.array([(200, points[454, 1]), (200, 200), (-200, 200), (-200, points[234, 1])])
    return (polygon(edges[0], mouth.upper[2:-2], edges[1][::-1], below) & face) - _bare_round_mouth(mouth)


def _goatee(rig: Rig, face: Shape, mouth: RiggedMouth) -> Shape:
    left, right, chin = mouth.upper[0], mouth.upper[-1], rig.points[CHIN] + (0, rig.design.chin_point)
    half = 0.33 * (right[0] - left[0])
    ring = [
        left + (0, -3),
        left + (-2.5, 5),
        chin + (-half, -4),
        chin + (0, 4),
        chin + (half, -4),
        right + (2.5, 5),
        right + (0, -3),
    ]
    return (polygon(loop(np.array([*ring, mouth.upper[MIDDLE]]), 48)) & face) - _bare_round_mouth(mouth)


def _moustache(rig: Rig, mouth: RiggedMouth, fullness: float, droop: float = 0) -> Shape:
    """Two full lobes."""
    lip, nose = mouth.top[MIDDLE], rig.points[NOSE_BASE]
    top, halves = np.array([(lip[0] + nose[0]) / 2, min(nose[1] + 0.6, lip[1] - 4.5)]), []
    top[1] += (1 - fullness) * (lip[1] - 1 - top[1])
    for side, edge in ((-1, mouth.upper[MIDDLE::-1]), (1, mouth.upper[MIDDLE:])):
        end = edge[-1]
        shoulder = np.array([0.35 * top[0] + 0.65 * end[0], min(top[1] + 1.5, end[1] - 4)])
        over = curve(
            top + (0, 1),
            top + (side * 4, -0.2),
            shoulder,
            end + (side * 1.8, -2.2),
            end + (side * (3.2 * fullness + 0.3 * droop), 2 * fullness + droop),
            count=18,
        )
        under = edge - np.outer(
            np.interp(np.linspace(0, 1, len(edge)), (0, 0.25, 1), (3.4, 2.6, 1)) + 0.8 * bool(mouth.gap), (0, 1)
        )
        halves.append(polygon(over, under[::-1]))
    return smooth(swollen(union(halves), 0.4), 0.7)


def _droop(rig: Rig, beard: Beard) -> float:
    """How far a moustache hangs below the corners of the mouth."""
    steps = np.array([[(side * 2, down) for down in range(2, 16)] for side in (-1, 1)]) @ rig.head.axes * rig.unit
    return float(np.cumprod(sample(beard.cover, rig.head.points[[61, 291], None] + steps) > SPARSE, axis=1).sum() / 2)


def _length(rig: Rig, growth: Field) -> float:
    below = rig.head.points[CHIN] + np.outer(np.arange(LONGEST) * rig.unit, rig.head.axes[1])
    return 2 + float(np.cumprod(sample(growth, below) > SPARSE).sum())


def _grown(rig: Rig, shape: Shape, face: Shape, length: float) -> Shape:
    """Out past the jaw."""
    if shape.is_empty:
        return NOTHING
    jaw = evenly(rig.points[JAW[1:-1]], 3)
    fullness = np.sin(np.linspace(0, np.pi, len(jaw)))[:, None].clip(0)
    outer = jaw - normals(jaw) * 2.5 * fullness**0.5 + fullness**3 * (0, length - 2.5 + rig.design.chin_point)
    left, _, right, _ = shape.bounds
    reach = ellipse(np.array([(left + right) / 2, rig.points[CHIN, 1] - 20]), 0.47 * (right - left), 24 + length)
    hanging = (polygon(outer, 0.9 * jaw[::-1]) - swollen(face, -3)) & (reach | swollen(shape, 3))
    return smooth(solid(shape | hanging, 20), 2.2)


def _tufted(rig: Rig, shape: Shape, face: Shape, length: float) -> Shape:
    """A few shallow notches part the lower edge of a long beard into tufts."""
    if length < SHAGGY:
        return shape
    notches, depth = [], 8
    for ring in rings(oriented(shape)):
        edge = evenly(ring, 10)
        for end in edge[(normals(edge)[:, 1] < -0.55) & ~contains(swollen(face, 1), edge)]:
            path = end + np.outer(np.linspace(-depth, 3, 8), _lie(rig, end))
            notches.append(ribbon(path, (2 + 0.5 * depth) * np.linspace(0.05, 1, 8) ** 2.2))
    return solid(smooth(shape - (union(notches) - face), 0.5), 30)


def _lie(rig: Rig, places: Array) -> Array:
    """Whiskers grow down, and a little away from the nose."""
    away = places - rig.points[NOSE_ROOT] + (0, 60)
    return np.asarray(away / np.linalg.norm(away, axis=-1, keepdims=True))


def _whiskers(sheet: Sheet, rig: Rig, shape: Shape) -> list[Stroke]:
    """In pairs, curving in towards the chin."""
    roots, strokes = scattered(swollen(shape, -3), 12), []
    for root, way in zip(roots, _lie(rig, roots), strict=True):
        inwards = np.array([np.clip((rig.points[CHIN, 0] - root[0]) / 20, -1, 1), 0])
        hair = curve(root - 4.5 * way, root - 0.4 * inwards, root + 4.5 * way + 2.2 * inwards, count=8)
        strokes += [sheet.line(hair, 0.75), sheet.line(hair[2:7] + (2.4, 0.8), 0.55)]
    return strokes


def _draw_growth(sheet: Sheet, rig: Rig, shape: Shape, face: Shape, colour: Array) -> None:
    lines = within(_whiskers(sheet, rig, shape), swollen(shape, -0.5))
    sheet.fill(shape, colour, Region.HAIR, sheet.form(9, 1.5, 0.2, [sheet.bump(lines, -3.5, 1.1)]))
    sheet.light((shape - shifted(shape | face, -4, -4)), darker(colour, 0.8 * rig.design.shadow), Region.HAIR)
    sheet.ink(lines, lighter(colour) if colour[0] < 30 else darker(colour, 1.3), Line.STRAND)
    sheet.outline(shape, ink(colour), outside=swollen(face, -1.2))
