"""Clothes, hats and scenery: a small palette of flat colours, and the main lines."""

from itertools import accumulate

import cv2
import numpy as np

from synthesis.imaging.areas import FAR, Area, where_positive
from synthesis.imaging.arrays import Array, Field, Image, Mask
from synthesis.imaging.colour import to_lab
from synthesis.imaging.compiling import compiled
from synthesis.imaging.fields import blur_mask, percentile_of
from synthesis.imaging.flow import comb
from synthesis.render.marks import Fill, Region, Stroke
from synthesis.shapes.traced.patch import Patch
from synthesis.shapes.traced.ridges import trace
from synthesis.sitter.clothes import brightened
from synthesis.sitter.maps import ImageMaps

# Hue matters more than lightness when colours are grouped: a red tie must not merge with a grey suit.
COLOUR_WEIGHTS = np.array([1, 1.6, 1.6], np.float32)
DISTINCT = 9  # colours nearer than this are drawn as one
# At a detail_scale of 1, in pixels.
SMALLEST_PATCH, SHORTEST_LINE = 22, 15
RADIUS_BY_SALIENCE = ((20, 160), (0.55, 1.1))
FAINTEST_LINE = 0.024  # in depth of valley


def clothes_fills(image: Image, maps: ImageMaps, within: Mask, most: int, detail_scale: float) -> list[Fill]:
    """Cover the picture in at most `most` colours, taken from `within`. Less `detail_scale` keeps more."""
    patch = Patch(within > 0)
    part = patch.part
    smooth = to_lab(cv2.ximgproc.dtFilter(image[part], image[part], 9 * detail_scale, 42, mode=cv2.ximgproc.DTF_RF))
    whole, within = within.shape, within[part]
    smooth[..., 0] = comb(smooth[..., 0], np.ascontiguousarray(maps.flow[part]), within, 5 * detail_scale)
    smooth = cv2.transform(smooth, np.diag(COLOUR_WEIGHTS))
    chosen = smooth[::3, ::3][within[::3, ::3] > 0.5]
    palette = _palette(chosen if len(chosen) else smooth[::9, ::9].reshape(-1, 3), most)
    nearest, weight = _nearest(smooth.reshape(-1, 3), palette)[0].reshape(within.shape), within + np.float32(0.02)
    votes = [blur_mask((nearest == index) * weight, 1.5 * detail_scale) for index in range(len(palette))]

    # Each fill covers the areas of all lighter colours too, so that no gap shows between neighbours.
    darker, lighter = list(accumulate(votes, np.maximum)), list(accumulate(votes[::-1], np.maximum))[::-1]
    areas = [
        where_positive(lighter[i] - darker[i - 1], int(SMALLEST_PATCH * detail_scale**2))
        for i in range(1, len(palette))
    ]
    shapes = [Area(np.full(whole, FAR, np.float32)), *(Area(area, patch.origin) for area in areas)]
    return [
        Fill(shape, brightened(colour / COLOUR_WEIGHTS), Region.THINGS)
        for shape, colour in zip(shapes, palette, strict=True)
    ]


def clothes_lines(maps: ImageMaps, within: Mask, detail_scale: float) -> list[Stroke]:
    """Seams, folds and edges. The bar rises where the cloth is busy, so that a knit is not scribbled over."""
    busy = np.sqrt(blur_mask(maps.valleys**2 * within, 14) / (blur_mask(within, 14) + 0.05))
    strength = maps.valleys / (1.15 * busy).clip(FAINTEST_LINE, np.inf) * within
    lines = trace(strength, maps.flow, shortest=SHORTEST_LINE * detail_scale)
    return [
        line.stroke(detail_scale * np.interp(line.salience, *RADIUS_BY_SALIENCE), 12 * detail_scale) for line in lines
    ]


def _palette(colours: Field, most: int) -> Array:
    """K-means from the farthest-first colours, so that it needs no random start. Darkest first."""
    colours = np.ascontiguousarray(colours[:: 1 + len(colours) // 4000])
    palette, rank = percentile_of(colours, 50)[None], int(len(colours) * 0.99)
    for _ in range(most - 1):
        away = _nearest(colours, palette)[1]
        outlier = np.argpartition(away, rank)[rank]
        if away[outlier] < DISTINCT**2:
            break
        palette = np.vstack([palette, colours[outlier]])
    for _ in range(5):
        members = _nearest(colours, palette)[0] == np.arange(len(palette))[:, None]
        members = members[members.any(axis=1)].astype(np.float32)
        palette = members @ colours / members.sum(axis=1, keepdims=True)
    return np.asarray(palette[np.argsort(palette[:, 0])], np.float32)


@compiled
def _nearest(colours: Array, palette: Array) -> tuple[Array, Array]:
    """For each colour, the nearest in the palette and its squared distance."""
    values = colours.ravel()
    nearest, least = np.zeros(len(colours), np.uint8), np.full(len(colours), 1e9, np.float32)
    for index in range(len(palette)):
        lightness, a, b = palette[index]
        for i in range(len(colours)):
            apart = (values[3 * i] - lightness) ** 2 + (values[3 * i + 1] - a) ** 2 + (values[3 * i + 2] - b) ** 2
            nearest[i], least[i] = index if apart < least[i] else nearest[i], min(apart, least[i])
    return nearest, least
