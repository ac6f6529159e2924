"""Clothes, hats and scenery: a small palette of flat colours, and the main lines."""

from itertools import accumulate

import cv2
import numpy as np

from synthesis.arrays import Array, Field, Image, Mask
from synthesis.colour.spaces import to_lab
from synthesis.draft.flow import comb
from synthesis.draft.marks import Region, Shape, Stroke, Wash
from synthesis.draft.reading import Reading
from synthesis.draft.shapes import FAR, where_positive
from synthesis.draft.tracing import trace
from synthesis.fields import blur

# Hue matters more than lightness when colours are grouped: a red tie must not merge with a grey suit.
COLOUR_WEIGHTS = np.array([1, 1.6, 1.6], np.float32)
DISTINCT = 9  # colours nearer than this are drawn as one


def thing_washes(image: Image, reading: Reading, within: Mask, most: int, grain: float) -> list[Wash]:
    """Cover the picture in at most `most` colours, taken from `within`. `grain` is the size of what is too small."""
    smooth = to_lab(cv2.ximgproc.dtFilter(image, image, 9 * grain, 42, mode=cv2.ximgproc.DTF_RF))
    smooth[..., 0] = comb(np.ascontiguousarray(smooth[..., 0]), reading.flow, within, 5 * grain)
    smooth *= COLOUR_WEIGHTS
    chosen = smooth[::3, ::3][within[::3, ::3] > 0.5]
    palette = _palette(chosen if len(chosen) else smooth[::9, ::9].reshape(-1, 3), most)
    nearest = np.argmax(smooth @ palette.T - (palette**2).sum(axis=1) / 2, axis=-1)
    votes = [blur((nearest == index) * (within + np.float32(0.02)), 1.5 * grain) for index in range(len(palette))]

    # Each wash covers the areas of all lighter colours too, so that no gap shows between neighbours.
    darker, lighter = list(accumulate(votes, np.maximum)), list(accumulate(votes[::-1], np.maximum))[::-1]
    areas = [np.full(within.shape, FAR, np.float32)]
    areas += [where_positive(lighter[i] - darker[i - 1], int(22 * grain**2)) for i in range(1, len(palette))]
    return [Wash(Shape(area), _brightened(colour), Region.THINGS) for area, colour in zip(areas, palette, strict=True)]


def thing_lines(reading: Reading, within: Mask, grain: float) -> list[Stroke]:
    """Seams, folds and edges. The bar rises where the cloth is busy, so that a knit is not scribbled over."""
    busy = np.sqrt(blur(reading.valleys**2 * within, 14) / (blur(within, 14) + 0.05))
    strength = reading.valleys / np.maximum(0.024, 1.15 * busy) * within
    lines = trace(strength, reading.flow, shortest=15 * grain)
    return [line.stroke(grain * np.interp(line.salience, (20, 160), (0.55, 1.1)), 12 * grain) for line in lines]


def _palette(colours: Field, most: int) -> Array:
    """K-means from the farthest-first colours, so that it needs no random start. Darkest first."""
    colours = colours[:: 1 + len(colours) // 4000]
    palette = np.median(colours, axis=0)[None]
    for _ in range(most - 1):
        away = np.linalg.norm(colours[:, None] - palette, axis=-1).min(axis=1)
        outlier = np.argsort(away)[int(len(away) * 0.99)]
        if away[outlier] < DISTINCT:
            break
        palette = np.vstack([palette, colours[outlier]])
    for _ in range(5):
        members = (
            np.argmax(colours @ palette.T - (palette**2).sum(axis=1) / 2, axis=1) == np.arange(len(palette))[:, None]
        )
        members = members[members.any(axis=1)].astype(np.float32)
        palette = members @ colours / members.sum(axis=1, keepdims=True)
    return np.asarray(palette[np.argsort(palette[:, 0])], np.float32)


def _brightened(weighted_colour: Array) -> Array:
    """A little more colour than life, and blacks light enough for ink to show on them."""
    lightness, a, b = weighted_colour / COLOUR_WEIGHTS
    return np.array([np.interp(lightness, (0, 25, 85, 100), (11, 30, 90, 98)), 1.15 * a, 1.15 * b], np.float32)
