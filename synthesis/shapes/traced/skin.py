"""Skin: one colour, with shapes of light and shade."""

import cv2
import numpy as np

from synthesis.face.landmarks import CHEEKS, OVAL
from synthesis.imaging.areas import Area, where_positive
from synthesis.imaging.arrays import Array, Field, Mask, Points
from synthesis.imaging.fields import (
    blur,
    blur_mask,
    blur_within,
    box_round,
    disc_mask,
    polygon_mask,
    ramp,
    tanh,
    typical,
)
from synthesis.imaging.flow import comb, edge_flow
from synthesis.render.marks import Fill, Region
from synthesis.sitter.head import Head
from synthesis.sitter.maps import tone_of

# Light comes in small steps, so that it glows; one large step would be a patch.
LIGHTS = ((0.22, 0.35), (0.45, 0.8), (0.68, 1.3), (0.92, 1.85))
# Each shade, and the relief at which it begins in the centre of the face and elsewhere.
SHADOWS = ((-0.25, -0.48, -0.95), (-0.6, -1.3, -1.6), (-1, -2.5, -3.2))
CENTRE_OF_FACE = [46, 9, 276, 340, 348, 436, 422, 18, 202, 216, 119, 111]
MUZZLE = [167, 393, 410, 422, 200, 202, 186]
BY_BROWS = ([107, 66, 52, 223, 221, 189, 193, 8], [336, 296, 282, 443, 441, 413, 417, 8])
UNDER_EYES = ([25, 23, 112, 121, 119, 117], [255, 253, 341, 350, 348, 346])
SMALLEST = 120  # pixels: a smaller patch of shade looks like a blemish
CAST_SHADOW, CAST_SHADOW_DEPTH = 20, 1.3  # of the jaw on the neck: its length in pixels, and its relief
DEPTH_BY_CONTRAST = ((0.04, 0.12), (0.92, 1.25))
MARGIN = 6  # pixels
GLOW = 2.3  # pixels, by which the lights are smoothed
MOST_REDDER = 6.5  # in a*
MOST_HIGHLIGHT = 14  # in L*
WARMTH_BY_LIGHTNESS = ((20, 45), (0.7, -0.2))
RICHNESS_BY_LIGHTNESS = ((30, 55, 85, 94), (-0.05, 0.22, 0.7, 1.5))  # how much redder a shadow is
UNFROWNING = 0.3  # the share that is taken from the shadows by the brows, which pass for a frown
KINDNESS = 0.3  # the relief that is taken from shadows round the mouth and under the eyes


def skin_fills(head: Head) -> list[Fill]:
    fills = [Fill(Area(head.skin), head.daylight_skin, Region.SKIN)]
    window, origin = skin_window(head)
    points, skin = head.points - origin, head.skin[window]
    # Likeness lies in the modelling round the nose, eyes and mouth; elsewhere fewer, simpler shapes are kinder.
    telling = blur_mask(polygon_mask(skin.shape, points[CENTRE_OF_FACE]), 7)
    relief, contrast = _relief(head, window, points, telling)
    # Hard light and shiny skin get stronger tones than soft light does.
    depth = float(np.interp(contrast, *DEPTH_BY_CONTRAST))
    glow = blur(relief.clip(-0.6, np.inf), GLOW) - 0.3 * (1 - telling)
    for shade, level in LIGHTS:
        area = np.minimum(where_positive(glow - level, SMALLEST if shade < 0.4 else 0), skin)
        fills.append(Fill(Area(area, origin), shaded(head.daylight_skin, shade * depth), Region.SKIN, shade))
    for shade, in_centre, elsewhere in SHADOWS:
        start = elsewhere + (in_centre - elsewhere) * telling
        area = np.minimum(where_positive(start - relief, SMALLEST), skin)
        fills.append(Fill(Area(area, origin), shaded(head.daylight_skin, shade * depth), Region.SKIN, shade))
    return fills


def skin_window(head: Head) -> tuple[tuple[slice, slice], tuple[int, int]]:
    """The part of the crop that holds the face and the rest of the skin, and its corner."""
    rows, columns = box_round((head.skin > -2) | (head.oval > 0), MARGIN)
    return (rows, columns), (columns.start, rows.start)


def shaded(skin: Array, shade: float) -> Array:
    """Skin in shadow turns towards red, as a painter mixes it; grey shadows look like dirt."""
    lightness, a, b = skin
    if shade > 0:
        # Dark skin shows its form by its lights, which are warm.
        warmer = shade * np.interp(lightness, *WARMTH_BY_LIGHTNESS)
        lighter = shade * min(MOST_HIGHLIGHT + 4 * max(warmer / shade, 0), (99 - lightness) * 0.55)
        return np.array([lightness + lighter, a * (1 + warmer), b * (1 + max(warmer, 0))], np.float32)
    depth = -shade
    richness = np.interp(lightness, *RICHNESS_BY_LIGHTNESS)
    # Pink skin would turn crimson, so its shadows gain yellow too.
    redder = min(a * richness, MOST_REDDER)
    return np.array(
        [
            lightness - depth * min(8 + 0.19 * lightness, 0.45 * lightness),
            a + depth * redder,
            b + depth * max(b * (richness * 0.55 - 0.08), redder * (1.2 - b / max(a, 1))),
        ]
    )


def _relief(head: Head, window: tuple[slice, slice], points: Points, telling: Mask) -> tuple[Field, float]:
    """How much lighter than the cheeks the skin is, in units of this face's own contrast; and that contrast."""
    bare, oval, seen = (np.ascontiguousarray(field[window]) for field in (head.bare, head.oval, head.maps.tone))
    face = bare * oval
    tone = blur_within(seen, bare, 1.1) * bare
    tone += blur_within(seen, bare, 5) * (1 - bare)
    half = cv2.resize(tone, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    contrast = float(np.clip(typical(np.abs(tone - blur_within(tone, bare, 20)), face > 0.5, 70), 0.035, 0.12))
    half = cv2.bilateralFilter(half, 7, 1.2 * contrast, 2.2)
    tone = cv2.resize(half, tone.shape[::-1], interpolation=cv2.INTER_CUBIC)

    # Most of the broad light is taken out, so that a side-lit face keeps its features on both sides.
    usual = float(tone_of(head.seen_skin[0]))
    broad = blur_within(tone, bare, 24)
    relief = (tone - broad) / contrast + 1.7 * tanh((broad - usual) / (3 * contrast))
    cheeks = disc_mask(tone.shape, points[CHEEKS], 11) * face > 0.5
    relief -= typical(relief, cheeks) * 0.7 + typical(relief, face > 0.5) * 0.3

    outline = points[OVAL]
    under_jaw = polygon_mask(tone.shape, outline + head.axes[1] * CAST_SHADOW) * (1 - oval)
    relief = relief - (1 - oval) * (relief - 0.6).clip(0, np.inf) - CAST_SHADOW_DEPTH * blur_mask(under_jaw, 2)
    # Shade round the mouth passes for stubble, and under the eyes for tiredness.
    unkind = polygon_mask(tone.shape, *(points[area] for area in (MUZZLE, *UNDER_EYES)))
    relief += KINDNESS * blur_mask(unkind, 4) * ramp(relief, -0.6, -1.1)
    by_brows = blur_mask(polygon_mask(tone.shape, *(points[area] for area in BY_BROWS)), 4)
    relief -= UNFROWNING * by_brows * relief.clip(-np.inf, 0)
    relief = relief.clip(-3.6, 2.3)
    flow = edge_flow(relief, 5)
    simple = blur(comb(relief, flow, ramp(head.skin[window], -3, 0), 15), 2.6)
    simple += (blur(comb(relief, flow, telling, 4), 0.9) - simple) * telling
    return simple, contrast
