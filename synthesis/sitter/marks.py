"""What a face has that others do not: moles, freckles, a bindi and face paint. When unsure, they are left out.

Shadows and highlights leave skin its hue, and have soft edges. Paint has another colour, and a sharp edge all round.
A mole is a round spot that is far darker than anything else on the skin near it.
"""

from dataclasses import dataclass, field

import cv2
import numpy as np

from synthesis.face.landmarks import EYES, LOWER_LIP_BOTTOM, OVAL, UPPER_LIP_TOP
from synthesis.imaging.areas import edges, where_positive
from synthesis.imaging.arrays import Array, Field, Mask, Points
from synthesis.imaging.curves import smoothed
from synthesis.imaging.fields import blur, grown, percentile_of, polygon_mask, sample, typical
from synthesis.sitter.head import Head

NOSE_FOOT = [49, 4, 279, 358, 327, 2, 98, 129]
FRECKLED = [116, 119, 6, 348, 345, 411, 429, 5, 209, 187]  # across the cheeks and the nose
# Colours are compared in CIELAB, and sizes are in pixels.
SMALLEST_FACE = 24  # across the part that shows
UNLIKE_BY_LIGHTNESS = ((35, 55), (16, 24))  # how far paint is from skin in hue and chroma
WHITER, BLACKER, COLOURLESS = 15, 0.45, 9  # above the skin in L*, against it, and in chroma
EVEN = 12  # the range of L* in white or black paint
STARK = 34  # the least change at the edge of paint that is pale or grey
SHARP = 0.7  # the share of the change that an edge makes in four pixels.
ROUND_PAINT = 10  # how much of the skin about a patch is looked at
SMALLEST_PAINT, ONE_COLOUR, MOST_COLOURS = 16, 26, 4
ROUND, LARGEST_DOT = 0.72, 11  # the share of its circle that a dot fills, and its radius
MOLE_DEPTH, MOLE_OVER_GRAIN, MOST_MOLES = 0.13, 6.5, 3  # in log lightness
MOLE_RADII = (1.3, 6.5)
TURNS = np.linspace(0, 2 * np.pi, 16, endpoint=False)
RAYS = np.arange(10)[:, None, None] * np.stack([np.cos(TURNS), np.sin(TURNS)], axis=1)
RAY_AREAS = np.repeat(np.arange(7) + 0.5, len(TURNS))  # that the first points of the rays stand for
FRECKLE_DEPTHS, BROWNER = (0.009, 0.014, 0.02, 0.028, 0.04, 0.06), 0.7  # in curvature of log lightness, and in b*
FRECKLE_COUNTS = (11, 40)  # from the fewest that count, to a face full of them


@dataclass(frozen=True, eq=False)
class Mark:
    centre: Array
    radius: float
    colour: Array
    outline: Points | None = None  # for paint that is not a dot
    is_paint: bool = False  # A bindi is, and a mole is not.


@dataclass(frozen=True, eq=False)
class Marks:
    spots: list[Mark] = field(default_factory=list)  # Later ones cover earlier ones.
    freckles: float = 0  # from 0 for none to 1
    freckle_places: Points = field(default_factory=lambda: np.empty((0, 2), np.float32))  # the darkest first


def find_marks(head: Head, taken: Mask) -> Marks:
    """`taken` is whatever else has been found on the face, such as frames and a tongue."""
    low, high = np.clip([head.points[OVAL].min(axis=0), head.points[OVAL].max(axis=0)], 0, taken.shape[::-1]).astype(
        int
    )
    if (high - low).min() < SMALLEST_FACE:
        return Marks()
    window, origin = np.s_[low[1] : high[1], low[0] : high[0]], low.astype(np.float32)
    points, lab, tone = head.points - origin, head.maps.lab[window], head.maps.tone[window]
    shape, sitter = tone.shape, head.sitter
    features = [points[UPPER_LIP_TOP + LOWER_LIP_BOTTOM[::-1]], points[NOSE_FOOT]]
    features += [cv2.convexHull(points[eye.outline + eye.brow_outline].astype(np.float32))[:, 0] for eye in EYES]
    other = polygon_mask(shape, *features) + taken[window] + 1 - head.oval[window]
    other += (sitter.hair[window] > 0.3) | (sitter.beard[window] > 0.45)
    free = cv2.erode((other < 0.5).view(np.uint8), np.ones((7, 7), np.uint8), borderValue=0) > 0
    bare = free & (head.skin[window] > 3) & (sitter.cover[window] < 0.3)
    if bare.sum() < SMALLEST_FACE**2:
        return Marks()

    paint, painted = ([], np.zeros_like(free)) if head.sitter.light.monochrome else _paint(origin, lab, free, bare)
    # Under a light of another colour, a patch of plain skin is what stands out.
    paint = [mark for mark in paint if np.linalg.norm(mark.colour[1:] - head.seen_skin[1:]) > COLOURLESS]
    bare &= ~painted
    cheeks = bare & (polygon_mask(shape, points[FRECKLED]) > 0)
    x, y, width, height = cv2.boundingRect(cheeks.view(np.uint8))
    part = np.s_[y : y + max(height, 1), x : x + max(width, 1)]
    places = _freckles(tone[part], lab[part], cheeks[part]) + origin + np.array([x, y], np.float32)
    freckles = float(np.interp(len(places), FRECKLE_COUNTS, (0, 1)))
    return Marks(paint + _moles(head, origin, tone, bare), freckles, places if freckles else places[:0])


def _paint(origin: Array, lab: Field, free: Array, bare: Array) -> tuple[list[Mark], Array]:
    """And the pixels that it covers."""
    skin = typical(lab[::3, ::3], bare[::3, ::3])
    least = float(np.interp(skin[0], *UNLIKE_BY_LIGHTNESS))
    hue = skin[1:] / (np.hypot(*skin[1:]) + 1e-3)
    lightness, a, b = cv2.split(lab)
    along, across = a * hue[0] + b * hue[1], a * hue[1] - b * hue[0]
    beyond = np.maximum(along - 1.3 * np.hypot(*skin[1:]), -1.5 * along).clip(0, np.inf)
    unlike = cv2.magnitude(across, beyond.astype(np.float32)) > least
    unlike |= ((lightness > skin[0] + WHITER) | (lightness < BLACKER * skin[0])) & (cv2.magnitude(a, b) < COLOURLESS)
    painted = np.zeros_like(free)
    if (unlike & free).sum() < SMALLEST_PAINT:
        return [], painted
    # Where two colours meet, they may mix to one like skin.
    joined = cv2.morphologyEx((unlike & free).view(np.uint8), cv2.MORPH_CLOSE, np.ones((4, 4), np.uint8), anchor=(1, 1))
    count, pieces, stats, _ = cv2.connectedComponentsWithStats(joined | (unlike & free))
    marks = []
    for number in [n for n in np.argsort(-stats[:, cv2.CC_STAT_AREA])[: min(count, 12)] if n]:
        x, y, width, height, area = stats[number]
        left, top = max(x - ROUND_PAINT, 0), max(y - ROUND_PAINT, 0)
        near = np.s_[top : y + height + ROUND_PAINT, left : x + width + ROUND_PAINT]
        piece = pieces[near] == number
        if area >= SMALLEST_PAINT and _is_paint(lab[near], piece, free[near], least):
            marks += _patches(origin + np.array([left, top], np.float32), lab[near], piece)
            painted[near] |= grown(piece.view(np.uint8), 4) > 0
    return marks, painted


def _is_paint(lab: Field, piece: Array, free: Array, least: float) -> bool:
    """Whether it has a sharp edge on the skin, which coloured light and stray hair lack."""
    depth = cv2.distanceTransform(piece.view(np.uint8), cv2.DIST_L2, 3)
    outlines = edges(where_positive(blur(piece.astype(np.float32), 1) - 0.5))
    is_grey = np.hypot(*typical(lab, piece)[1:]) < COLOURLESS
    if not outlines or depth.max() < (2.5 if is_grey else 1.9):
        return False
    edge = smoothed(max(outlines, key=len), 1.5)
    tangents = np.roll(edge, 1, axis=0) - np.roll(edge, -1, axis=0)
    across = tangents[:, ::-1] * (-1, 1) / (np.linalg.norm(tangents, axis=1, keepdims=True) + 1e-6)
    across *= np.sign((sample(depth, edge - 2 * across) - sample(depth, edge + 2 * across)).mean())
    inner, near, far = (sample(lab, edge + step * across) for step in (-2, 2.5, 5.5))
    whole = np.linalg.norm(far - inner, axis=1)
    if is_grey or np.median(inner[:, 0] - far[:, 0]) > WHITER:
        # Sunlight, a shine and the hem of a mask come nearest to these.
        least = STARK
    is_sharp = (np.linalg.norm(near - inner, axis=1) > SHARP * whole) & (whole > least)
    is_sharp &= np.linalg.norm(far - near, axis=1) < (0.3 if is_grey else 0.5) * whole
    on_skin = sample(free.astype(np.float32), edge + 2 * across) > 0.5
    if is_grey and np.subtract(*np.percentile(lab[..., 0][depth > 1.5], (90, 10))) > EVEN:
        return False
    if is_grey and (on_skin & (np.hypot(*far[:, 1:].T) > COLOURLESS)).mean() < 0.8:
        return False
    return bool(on_skin.mean() > 0.5 and is_sharp[on_skin].mean() > 0.7)


def _patches(origin: Array, lab: Field, piece: Array) -> list[Mark]:
    """One for each colour. Each also fills in under those that follow it, so that no skin shows between them."""
    inner = grown(piece.view(np.uint8), -1) > 0
    pixels = lab[inner if inner.any() else piece] * (0.5, 1, 1)
    colours: list[Array] = []
    total = len(pixels)
    while len(pixels) > 0.15 * total and len(colours) < MOST_COLOURS:
        some = pixels[:: 1 + len(pixels) // 60]
        alike = np.linalg.norm(some[:, None] - pixels, axis=2) < ONE_COLOUR
        commonest = alike[alike.sum(axis=1).argmax()]
        if colours and commonest.sum() < max(0.15 * total, SMALLEST_PAINT):
            break
        colours.append(percentile_of(pixels[commonest], 50))
        pixels = pixels[~commonest]
    nearest = np.full(piece.shape, -1)
    nearest[piece] = np.linalg.norm(lab[piece][:, None] * (0.5, 1, 1) - colours, axis=2).argmin(axis=1)
    marks = []
    for number, colour in enumerate(colours):
        area = where_positive(blur((nearest >= number).astype(np.float32), 0.9) - 0.45, SMALLEST_PAINT)
        for outline in edges(area):
            centre, radius = cv2.minEnclosingCircle(outline)
            is_dot = radius < LARGEST_DOT and cv2.contourArea(outline) > ROUND * np.pi * radius**2
            own = None if is_dot else outline + origin
            marks.append(Mark(np.add(centre, origin), radius, colour * (2, 1, 1), own, is_paint=True))
    return marks


def _moles(head: Head, origin: Array, tone: Field, bare: Array) -> list[Mark]:
    fine = blur(tone, 0.8)
    hollows = cv2.morphologyEx(fine, cv2.MORPH_BLACKHAT, np.ones((13, 13), np.uint8))
    least = max(MOLE_DEPTH, MOLE_OVER_GRAIN * float(typical(np.abs(fine - blur(tone, 3)), bare, 75)))
    is_peak = (hollows > least) & (hollows >= cv2.dilate(hollows, np.ones((9, 9), np.uint8))) & bare
    peaks = np.column_stack(divmod(np.flatnonzero(is_peak), tone.shape[1]))
    moles: list[Mark] = []
    clear = bare.astype(np.float32)
    for peak in peaks[np.argsort(-hollows[tuple(peaks.T)])[:16], ::-1]:
        # The darkest pixel of a large mole may lie anywhere in it.
        near = peak + RAYS[:7].reshape(-1, 2)
        weights = (sample(hollows, near) > 0.6 * hollows[peak[1], peak[0]]) * RAY_AREAS
        centre = weights @ near / weights.sum()
        rings = sample(fine, centre + RAYS)
        rings -= rings[0, 0]
        depth = float(percentile_of(rings[7:].ravel(), 50))
        if depth <= least:
            continue
        radius = float(np.interp(depth / 2, np.maximum.accumulate(rings.mean(axis=1)), np.arange(10)))
        # A crease or a hair runs on in some direction.
        ring = rings[min(int(radius * 1.3 + 2.5), 9)]
        is_alone = ring.min() > 0.6 * depth and np.ptp(ring) < 0.85 * depth
        is_alone &= sample(clear, centre + RAYS[min(int(radius) + 5, 9)]).min() > 0.5
        is_new = all(np.linalg.norm(centre + origin - mole.centre) > 8 for mole in moles)
        if is_alone and is_new and MOLE_RADII[0] < radius < MOLE_RADII[1]:
            moles.append(Mark(centre + origin, radius, _spot_colour(head, centre + origin, depth)))
    return moles[:MOST_MOLES]


def _spot_colour(head: Head, centre: Array, depth: float) -> Array:
    """Brown, unless it is a bindi too dark to have been taken for paint."""
    seen = sample(head.maps.lab, centre[None])[0]
    if seen[1] > max(head.seen_skin[1] + 5, 1.3 * seen[2]):
        return head.colour(seen[0], *1.15 * seen[1:])
    lightness = head.daylight_skin[0] * np.clip(np.exp(-1.5 * depth), 0.2, 0.7)
    return head.colour(lightness, *np.minimum((12, 15), lightness / 2))


def _freckles(tone: Field, lab: Field, where: Array) -> Points:
    """Small dark spots that are browner than the skin. Pores and a camera's noise make as many light spots as dark."""
    soft = blur(tone, 1.4)
    xx, yy, xy = (cv2.Sobel(soft, cv2.CV_32F, *order) for order in ((2, 0), (0, 2), (1, 1)))
    mean, spread = (xx + yy) / 2, cv2.magnitude((xx - yy) / 2, xy)
    hollow, raised = mean - spread, -mean - spread  # the lesser curvature, which a crease lacks
    dark, light = (
        field * (field >= cv2.dilate(field, np.ones((5, 5), np.uint8))) * where for field in (hollow, raised)
    )
    # Freckles stand out only above the depth of the skin's own grain.
    counts = [(int(np.count_nonzero(dark > depth)), int(np.count_nonzero(light > depth))) for depth in FRECKLE_DEPTHS]
    excess = [darks - lights if darks >= 2 * lights else 0 for darks, lights in counts]
    spots = dark > FRECKLE_DEPTHS[np.argmax(excess)]
    yellowness = np.ascontiguousarray(lab[..., 2])
    if max(excess) <= 0 or np.median((blur(yellowness, 1) - blur(yellowness, 4))[spots]) < BROWNER:
        return np.empty((0, 2), np.float32)
    return np.argwhere(spots)[np.argsort(-dark[spots])[: max(excess)], ::-1].astype(np.float32)
