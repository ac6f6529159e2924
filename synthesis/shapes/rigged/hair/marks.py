"""Drawing a head of hair: its shadow, its shine, and the lines of its locks, curls or plaits."""

from typing import NamedTuple

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.curves import lengths, shares
from synthesis.imaging.polygons import (
    NOTHING,
    Shape,
    arc,
    contains,
    curve,
    ellipse,
    evenly,
    leaf,
    opened,
    polygon,
    rectangle,
    rings,
    scattered,
    shifted,
    swollen,
    thinned,
    union,
)
from synthesis.render.marks import Bump, Line, Region, Stroke
from synthesis.shapes.colours import BLACK, apart_from_skin, darker, hair_tone, ink, lighter, mix
from synthesis.shapes.rigged.hair.form import Hair
from synthesis.shapes.rigged.hair.locks import Lock
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, clear_of, within

LONG = 50  # A lock that ends lower than this shines a second time.
FADED, FADE_STEPS = 0.5, 12  # the share of skin in a crop's colour at the ears
# The streaks of a lock's shine: where each lies across it and along the gleam, and how wide it is.
STREAKS = ((0.36, 0.0, 0.85, 0.15), (0.68, 0.25, 1.0, 0.1))
GROOVES = ((0.5, 0.1, 0.85), (0.25, 0.25, 0.8), (0.75, 0.2, 0.75))  # across a lock, and from where to where
FLECKS = (1, 0.55, 0.8, 1.3, 0.6, 0.9, 0.5)  # the lengths of those in a band of shine


class Texture(NamedTuple):
    lines: list[Stroke]
    shade: Shape  # within the hair
    shine: Shape
    relief: list[Bump | None]


def draw_hair_behind(sheet: Sheet, rig: Rig, hair: Hair) -> None:
    colour = _colour(rig, hair)
    sheet.fill(hair.behind, _shaded(colour, 1.3) * (0.92, 0.95, 0.85), Region.HAIR, sheet.form(12, 3, 0), shade=-0.7)
    sheet.outline(hair.behind, ink(colour))
    _, top, _, foot = hair.tail.bounds if hair.tail.area else (0, 0, 0, 0)
    across = [
        hair.tail & rectangle(top=down, bottom=down + 1) for down in np.linspace(top + 0.2 * (foot - top), foot - 2, 6)
    ]
    edges = np.array([np.reshape(part.bounds, (2, 2)) for part in across if part.area])
    strands = [
        sheet.line(curve(*mix(edges[:, 0], edges[:, 1], share)))
        for share in (0.06, 0.2, 0.5, 0.8, 0.94)
        if len(edges) > 2
    ]
    sheet.fill(hair.tail, darker(colour, 0.5), Region.HAIR, sheet.form(9, 3, 0.3, [sheet.bump(strands, -4, 1.2)]))
    sheet.ink(strands, ink(colour), Line.STRAND)
    sheet.outline(hair.tail, ink(colour))


def draw_hair(sheet: Sheet, rig: Rig, hair: Hair) -> None:
    if hair.shape.is_empty:
        return
    if hair.is_cropped:
        _draw_crop(sheet, rig, hair)
        return
    shape, colour, design = hair.shape, _colour(rig, hair), rig.design
    marks = _locks if hair.locks else _curls
    texture, inner = marks(sheet, rig, hair), swollen(shape, -0.7)
    sheet.fill(hair.thin, darker(colour, 0.3), Region.HAIR, sheet.form(1.5, 0.4), opacity=0.9)
    sheet.fill(shape, colour, Region.HAIR, sheet.form(15, 3, 0.42, texture.relief))
    if design.is_modelled:
        _draw_modelled_locks(sheet, hair, colour)
    if design.modelling:
        lit = swollen(thinned(shape, 0.1), -5.5) & ellipse(np.array([rig.middle - 12, shape.bounds[1] + 20]), 52, 36)
        sheet.light(lit, lighter(colour, 0.8), Region.HAIR, 0.3, 0.6, 2.6)
    sheet.light(
        texture.shade,
        _shaded(colour, (0.25 + design.shadow) * np.interp(colour[0], (60, 85), (1, 0.6))),
        Region.HAIR,
    )
    shine = lighter(colour, 1.7 if design.has_band_of_shine else 1.4)
    sheet.light(texture.shine & inner, shine, Region.HAIR, 0.7, 0.85)
    if design.has_rim_light:
        rim = (shape - shifted(shape, -2.8, 1.2)) & rectangle(left=rig.middle + 8) - ellipse(
            np.array([rig.middle, 0]), 34, 44
        )
        sheet.light(rim, lighter(colour, 1.3) + (0, -2, -6), Region.HAIR, 0.5, 0.6)
    sheet.ink(within(texture.lines, inner), mix(ink(colour), darker(colour, 2), 0.4), Line.STRAND)
    sheet.outline(shape, ink(colour))


def _draw_modelled_locks(sheet: Sheet, hair: Hair, colour: Array) -> None:
    """Each is a form of its own, combed with a few grooves."""
    for number, lock in enumerate(hair.locks):
        width = float(np.linalg.norm(lock.first - lock.second, axis=1).max())
        grooves = (
            _twists(sheet, lock)
            if hair.texture == "braided"
            else [sheet.line(lock.strand(*groove, count=24), 0.8) for groove in GROOVES[: int(width / 5)]]
        )
        form = sheet.form(max(0.55 * width, 3), 1.7, 0.55, [sheet.bump(grooves, -2.2, 0.9)])
        tone = _shaded(colour, 0.3 * (number % 2) + 0.25 * (colour[0] > 80))
        sheet.fill(opened(lock.shape, 0.6) & hair.shape, tone, Region.HAIR, form)


def _shaded(colour: Array, depth: float) -> Array:
    """The shadows of fair hair are golden. Cooled, they would be olive."""
    golden = np.interp(colour[0], (45, 70), (0, 0.2 * depth)) * max(colour[2] - 8, 0)
    return np.asarray(darker(colour, depth) + (0, 0.7 * golden, 1.4 * golden))


def _colour(rig: Rig, hair: Hair) -> Array:
    colour = hair_tone(rig.hair_colour)
    if rig.head.corrections.hair:
        return colour
    # The scalp shows through such hair in the photo, and makes it look paler and redder than it is.
    if hair.is_cropped:
        colour = mix(colour, BLACK, 0.42 * (1 - rig.appearance.grey_hair) * (colour[0] < 55))
    if hair.texture == "coiled" and colour[0] < 45:
        colour = colour * (1, 0.55, 0.7)
    return apart_from_skin(colour, rig.skin)


def _locks(sheet: Sheet, rig: Rig, hair: Hair) -> Texture:
    """From the front lock backwards, each keeping what those before it leave in view."""
    lines = [sheet.line(crease, 1.3, 0.2) for crease in hair.creases]
    lit, shine, shadows, front = [], [], NOTHING, hair.locks[::-1]
    for number, lock in enumerate(front):
        strokes = [sheet.line(evenly(edge[len(edge) // 6 :], 2), 0.85, 0.7) for edge in (lock.first, lock.second)]
        strokes += _twists(sheet, lock) if hair.texture == "braided" else _strands(sheet, lock, number)
        lines += clear_of(strokes, *(each.shape for each in front[:number]))
        lit.append(lock.shape - shadows)
        gleams = [lock.gleam] if lock.gleam and not rig.design.has_band_of_shine else []
        if lock.gleam and lock.first[-1, 1] > LONG:
            gleams.append((0.52 + 0.03 * (number % 3), 0.76 + 0.03 * (number % 3)))
        if gleams:
            shine.append(union(streak for gleam in gleams for streak in _streaks(lock, *gleam)) - shadows)
        shadows |= lock.shape | _shadow(lock)
    band = _band(rig, hair.shape) if rig.design.has_band_of_shine else NOTHING
    return Texture(lines, hair.shape - union(lit), union([*shine, band]), [])


def _shadow(lock: Lock) -> Shape:
    """A sliver down each side, which is widest towards the tip."""
    along = shares(24)
    spread = 0.5 * np.sin(np.pi * along**1.6)
    first, second = lock.strand(-0.3 * spread, count=24), lock.strand(1 + 0.3 * spread, count=24)
    drop = np.outer(along, (0.5, 2.2))
    return polygon(first + drop, (second + drop)[::-1])


def _strands(sheet: Sheet, lock: Lock, number: int) -> list[Stroke]:
    across, start = (0.38, 0.5) if number % 2 else (0.6, 0.58)
    is_wide = np.linalg.norm(lock.first - lock.second, axis=1).max() > 9
    return [sheet.line(lock.strand(across, start, start + 0.36), 0.5)] if is_wide else []


def _twists(sheet: Sheet, lock: Lock) -> list[Stroke]:
    count = int(lengths(lock.first)[-1] / 4.5) + 2
    first, middle, second = (lock.strand(across, count=2 * count) for across in (0, 0.5, 1))
    return [sheet.line(curve(first[n], middle[n + 1], second[n], count=6), 0.7) for n in range(0, 2 * count - 1, 2)]


def _band(rig: Rig, hair: Shape) -> Shape:
    """One ring round the crown, of upright flecks that are longest on the lit side."""
    top = hair.bounds[1]
    if not (crown := hair & rectangle(rig.middle - 20, right=rig.middle + 20, bottom=0)).area:
        return NOTHING
    depth = float(np.clip(crown.area / 40 * 0.55, 6, 17))
    flecks = []
    for number, across in enumerate(np.linspace(-1, 1, 21)):
        middle = np.array([rig.middle + 39 * across, top + depth + 15 * across**2])
        reach = FLECKS[number % len(FLECKS)] * (0.3 * depth + 2.4) * (1 - 0.5 * (across + 0.25) ** 2)
        way = np.array([0.75 * across, 1]) / np.hypot(0.75 * across, 1)
        flecks.append(leaf(middle + (2 * shares(7)[:, None] - 1) * reach * way, 2.7, 1.3))
    return union(flecks) & swollen(hair, -2)


def _streaks(lock: Lock, start: float, end: float) -> list[Shape]:
    span = end - start
    swell, streaks = np.sin(0.02 + (np.pi - 0.04) * shares(10)), []
    for across, near, far, width in STREAKS:
        edges = [
            lock.strand(across + way * width * swell, start + near * span, start + far * span, 10) for way in (-1, 1)
        ]
        streaks.append(polygon(edges[0], edges[1][::-1]))
    return streaks


def _curls(sheet: Sheet, rig: Rig, hair: Hair) -> Texture:
    """A cloud, shaded in scallops. Each curl is a spiral, dark beneath and lit above."""
    size, random = hair.spacing, np.random.default_rng(1)
    step = max(1.7 * size, 5.5)
    core = swollen(hair.shape, -0.55 * size)
    centres = scattered(core, step)
    lit = core & shifted(core, -0.7 * size, -size)
    puffs = [ellipse(centre, 0.7 * size) for ring in rings(lit) for centre in evenly(ring, 1.3 * size)[:-1]]
    lit_side = ellipse(np.array([rig.middle - 16, hair.shape.bounds[1] + 14]), *((62, 70) if size > 5 else (44, 26)))
    lines, shade, shine = [], [hair.shape - union([lit, *puffs])], []
    for centre, is_lit in zip(centres, contains(lit_side, centres), strict=True):
        radius, turn = step * random.uniform(0.36, 0.5), random.uniform(-45, 45)
        if is_lit:
            shine.append(leaf(arc(centre, 0.75 * radius, 0.75 * radius, turn + 170, turn + 310, 8), 0.15 * radius))
        if size > 5 or not is_lit:
            spiral = arc(np.zeros(2), radius, radius, turn - 50, turn + (185 if size > 5 else 160), 16)
            lines.append(sheet.line(centre + spiral * np.linspace(1.1, 0.55, 16)[:, None], 0.85, 0.35))
        if size > 5:
            shade.append(leaf(arc(centre, 1.15 * radius, 1.15 * radius, turn - 40, turn + 140, 9), 0.24 * radius))
    balls = [Stroke(centre[None], np.array([0.36 * step])) for centre in centres]
    return Texture(
        lines,
        union(shade) & hair.shape,
        union(shine),
        [sheet.bump(balls, 0.42 * step, 0.15 * step), sheet.bump(lines if size > 5 else [], -3, 0.8)],
    )


def _draw_crop(sheet: Sheet, rig: Rig, hair: Hair) -> None:
    """It fades into the skin above the ears. In one tone with a line round it, it would be a bathing cap."""
    shape, colour = hair.shape, _colour(rig, hair)
    _, top, _, foot = shape.bounds
    roots = scattered(swollen(shape, -0.8), 2.3)
    grain = [Stroke(root[None], np.array([0.45])) for root in roots]
    form = sheet.form(12, 0.25, 0.05, [sheet.bump(grain, 1.6, 0.55)])
    sheet.fill(shape, mix(colour, rig.skin, FADED), Region.HAIR, form)
    for level in np.linspace(foot - 6, 0.55 * top + 0.45 * foot, FADE_STEPS):
        sheet.fill(shape & rectangle(bottom=level), colour, Region.HAIR, opacity=2.6 / FADE_STEPS)
    lit = swollen(shape, -2.5) & ellipse(np.array([rig.middle - 12, top + 8]), 24, 12)
    sheet.light(lit, lighter(colour), Region.HAIR, 0.3, 0.5, 2)
    if hair.texture == "coiled":
        marks = [sheet.line(arc(root, 0.8, 0.8, 60 * n, 60 * n + 200, 6), 0.45) for n, root in enumerate(roots)]
    else:
        marks = [sheet.line(root + np.outer((0, 0.5, 1), ((root[0] - rig.middle) / 30, 1.6)), 0.45) for root in roots]
    sheet.ink(within(marks, shape), lighter(colour) if colour[0] < 30 else darker(colour, 1.5), Line.STRAND, 0.5)
    sheet.outline(shape, ink(colour), outside=hair.scalp)
