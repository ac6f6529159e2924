"""Learning how an artist colours: the palette, the backdrop, how far colours run, and the tones of a grey medium."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.arrays import Array, Image
from synthesis.colour.palette import Palette, fit_palette
from synthesis.colour.spaces import to_lab
from synthesis.draft.marks import Wash
from synthesis.draft.render import paint_washes, shape_coverage
from synthesis.fields import blur_within, grown
from synthesis.guided.guides import guide_view
from synthesis.guided.texture import PEDESTAL
from synthesis.styles.painting import flat_colours
from synthesis.styles.pairs import Pair
from synthesis.styles.style import PLAIN, Style

BLEEDS = (0, 1.5, 3, 5)
BACKDROP_SIDE = 32
LUMA = np.array([0.299, 0.587, 0.114])
TONE_KNOTS = np.linspace(0, 255, 33)
TONE_ERROR = 0.2  # of a patch's tone, for each unit of its texture's contrast


def fit_colours(pairs: list[Pair]) -> Palette:
    washes = [wash for pair in pairs for layer in pair.draft.layers for wash in layer.washes]
    sums = np.concatenate([_colour_under_washes(pair) for pair in pairs])
    return fit_palette(washes, to_lab(sums[:, :3] / np.maximum(sums[:, 3:], 1)), sums[:, 3])


def _colour_under_washes(pair: Pair) -> Array:
    """For each wash, the drawing's summed red, green and blue where the wash shows, and the number of pixels."""

    def numbered(washes: list[Wash]) -> Array:
        return np.stack(np.divmod(np.arange(len(washes)), 256), axis=1)

    layers, canvas = pair.draft.layers, pair.canvas
    numbers = (paint_washes(layers, canvas, numbered) @ (256, 1)).astype(np.float32)
    clear = (grown(numbers, 1) == grown(numbers, -1)) & (
        shape_coverage(pair.draft.figure, pair.draft.view, canvas) == 255
    )
    clear &= pair.near_ink == 0
    count = sum(len(layer.washes) for layer in layers)
    columns = [*pair.drawing[clear].T, None]
    return np.stack([np.bincount(numbers[clear].astype(int), column, count) for column in columns], axis=1)


def fit_backdrop(pairs: list[Pair]) -> Image:
    """The mean of the backdrops, carried on behind the sitters."""
    size = (4 * BACKDROP_SIDE,) * 2
    colour, seen = np.zeros((*size, 3), np.float32), np.zeros(size, np.float32)
    for pair in pairs:
        view = guide_view(pair.draft.frame)
        clear = (grown(shape_coverage(pair.draft.figure, pair.draft.view, view), 4) == 0).astype(np.float32)
        colour += cv2.resize(
            view.take(pair.drawing, pair.canvas) * clear[..., None], size, interpolation=cv2.INTER_AREA
        )
        seen += cv2.resize(clear, size, interpolation=cv2.INTER_AREA)
    if not seen.any():
        return PLAIN.backdrop
    colour /= np.maximum(seen, 1e-6)[..., None]
    filled = np.full_like(colour, np.average(colour.reshape(-1, 3), axis=0, weights=seen.ravel()))
    for sigma in (24, 10, 4):
        known = np.minimum(seen, 1)
        filled = blur_within(np.where(known[..., None] > 0, colour, filled), known + 0.01, sigma)
    return cv2.resize(filled, (BACKDROP_SIDE,) * 2, interpolation=cv2.INTER_AREA).round().astype(np.uint8)


def fit_bleed(pairs: list[Pair], style: Style) -> float:
    """The softness of edges that comes nearest to the drawings; crisp, unless another is clearly better."""
    errors = np.zeros(len(BLEEDS))
    for pair in pairs:
        flats = [flat_colours(pair.draft, replace(style, bleed=bleed), pair.canvas)[0] for bleed in BLEEDS]
        at_edges = (cv2.absdiff(flats[0], flats[-1]).max(axis=2) > 6).view(np.uint8)
        errors += [cv2.norm(flat, pair.drawing, cv2.NORM_L2SQR, at_edges * (pair.near_ink == 0)) for flat in flats]
    return BLEEDS[int(errors.argmin())] if errors.min() < 0.9 * errors[0] else 0


def fit_tones(pairs: list[Pair], flats: list[Image]) -> Image:
    """A patch is seldom of exactly the tone wanted, which would leave a grey wash in a pen drawing.

    This curve takes the drawings' tones, put out by such errors, back to the colours that they most likely had.
    """
    real, flat = (
        np.concatenate([picture[::4, ::4].reshape(-1, 3) for picture in pictures]) + float(PEDESTAL)
        for pictures in ([pair.drawing for pair in pairs], flats)
    )
    error = TONE_ERROR * np.log(real / flat)[flat[:, 1] < 220].std()
    got = real @ LUMA * np.random.default_rng(0).uniform(1 - error, 1 + error, len(real)) - PEDESTAL
    curves = []
    for had in real.T - PEDESTAL:
        likeliest = [np.median(had[near]) if (near := np.abs(got - level) < 6).any() else level for level in TONE_KNOTS]
        curves.append(np.interp(range(256), TONE_KNOTS, np.maximum.accumulate(likeliest)))
    return np.stack(curves, axis=1).round().astype(np.uint8)[None]
