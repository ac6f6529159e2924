"""Brows: a soft band, and hairs that make it as dense or as bushy as the sitter's own. Lengths are in pixels."""

from itertools import compress

import numpy as np

from synthesis.imaging.areas import Box
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.fields import sample
from synthesis.render.marks import Fill, Layer, Region, Stroke
from synthesis.sitter.brows import STATIONS, Brow
from synthesis.sitter.head import Head

ALONG = np.linspace(0, 1, STATIONS)  # from the tail
# Shares of the half width. A blunt dark end by the nose would frown, so the core fades out before the band does.
BAND = np.interp(ALONG, (0, 0.12, 0.3, 0.55, 0.88, 0.96, 1), (0.12, 0.52, 0.85, 1.05, 1.05, 0.85, 0.4))
CORE = np.interp(ALONG, (0.03, 0.3, 0.55, 0.78, 0.95), (0, 0.62, 0.85, 0.8, 0))
# How much of the hairs' colour covers the skin, by the brow's density.
BAND_COVER, CORE_COVER = ((0, 1), (0.35, 0.66)), ((0, 0.5, 1), (0.6, 0.88, 1))
GREY = 12  # in chroma
HAIRS, HAIR_RADII = 26, np.array([0.3, 0.55, 0.1])
RISE = ((0, 0.5, 0.8, 1), (-0.05, 0.3, 0.6, 1.2))  # of a hair from the line of the brow, in radians


def draw_brow(layer: Layer, head: Head, brow: Brow) -> None:
    box = Box(brow.middle, margin=14)
    shows = np.minimum((0.5 - head.hidden(box.grid)) * 8, sample(head.skin, box.grid))
    skin = head.daylight_skin
    is_pale = brow.colour[0] > skin[0] - 8 and np.hypot(*brow.colour[1:]) < GREY
    shade = 0.3 if is_pale else -0.7
    for widths, cover in ((BAND, BAND_COVER), (CORE, CORE_COVER)):
        share = float(np.interp(brow.density, *cover))
        area = box.area(_band(box, head, brow.middle[widths > 0], (widths * brow.half_widths)[widths > 0]), shows)
        layer.fills.append(Fill(area, skin + (brow.colour - skin) * share, Region.FEATURE, shade * share))
    hairs = _hairs(head, brow)
    hairs = list(compress(hairs, sample(shows, np.array([hair.points for hair in hairs]) - box.origin).min(axis=1) > 0))
    if hairs:
        colour = skin + (brow.colour - skin) * (1.2 if is_pale else np.interp(brow.density, (0, 0.7), (0.7, 1)))
        layer.fills.append(Fill(hairs, colour, Region.FEATURE, shade))
    if is_pale and hairs:
        # White hairs show by the shadows between them.
        gaps = [Stroke(hair.points + 1.2 * head.axes[1], hair.radii * 0.6) for hair in hairs[::2]]
        layer.fills.append(Fill(gaps, brow.colour * (0.6, 1, 1), Region.FEATURE, -0.3))


def _band(box: Box, head: Head, middle: Points, half_widths: Array) -> Field:
    offsets = half_widths[:, None] * head.axes[1]
    return box.polygon(np.concatenate([middle - offsets, (middle + offsets)[::-1]]))


def _hairs(head: Head, brow: Brow) -> list[Stroke]:
    """They stand up at the inner end, and lie flat towards the tail."""
    random, up = np.random.default_rng(0), -head.axes[1]
    along = np.linspace(0.12, 1, HAIRS)
    stations = (along * (STATIONS - 1)).round().astype(int)
    widths = (brow.half_widths * BAND.clip(0.7))[stations, None]
    outwards = -np.gradient(brow.middle, axis=0)[stations]
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True) + 1e-6
    rise = (np.interp(along, *RISE) + random.normal(0, 0.05 + 0.2 * brow.bushiness, HAIRS))[:, None]
    lengths = (3 + widths * (0.7 + 0.9 * brow.bushiness)) * np.interp(along, (0.7, 1), (1, 0.7))[:, None]
    run = (np.cos(rise) * outwards + np.sin(rise) * up) * lengths
    heights = np.resize([-0.55, 0.5, 0], HAIRS)[:, None] + random.normal(0, 0.1, (HAIRS, 1))
    middles = brow.middle[stations] + up * widths * heights * np.cos(rise)
    lines = np.stack([middles - run / 2, middles + 0.06 * lengths * up, middles + run / 2], axis=1)
    radii = HAIR_RADII * (0.85 + 0.6 * brow.bushiness)
    return [Stroke(line, radii) for line in lines]
