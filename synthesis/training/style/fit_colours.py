"""Learning how an artist colours: the palette, the backdrop and how far colours run."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import blur, blur_within, grown, typical
from synthesis.medium.medium import PLAIN, Medium
from synthesis.medium.painting import underpainting
from synthesis.medium.palette import Palette
from synthesis.render.marks import Fill, Region
from synthesis.render.rasterising import paint_fills
from synthesis.training.style.fit_palette import fit_palette, unseen_tones
from synthesis.training.style.pairs import DraftPair, Pairing

BLEEDS = (0, 1.5, 3, 5)
PAPER_PERCENTILE = 70
PALE_PAPER = 180
BACKDROP_SIDE = 32


class Colouring(NamedTuple):
    """How one drawing colours its draft."""

    fills: list[Fill]  # without their areas
    drawn: Array  # the mean CIELAB colour of the drawing where each shows
    areas: Array  # in pixels


def fit_colours(colourings: list[Colouring], kind: Pairing) -> Palette:
    fills = [fill for colouring in colourings for fill in colouring.fills]
    drawn, areas = (np.concatenate(parts) for parts in list(zip(*colourings, strict=True))[1:])
    palette = fit_palette(fills, drawn, areas)
    if kind != Pairing.FREEHAND:
        return palette
    made_up, colours = unseen_tones(palette, fills, drawn[areas > 0])
    times = 3 * len(colourings)  # enough to outweigh the shadows of that lightness
    weighty = np.full(times * len(made_up), areas.max())
    return fit_palette(fills + made_up * times, np.vstack([drawn, *[colours] * times]), np.append(areas, weighty))


def colouring_of(pair: DraftPair) -> Colouring:
    def numbered(fills: list[Fill]) -> Array:
        return np.stack(np.divmod(np.arange(len(fills)), 256), axis=1)

    layers, canvas = pair.draft.layers, pair.canvas
    numbers = (paint_fills(layers, canvas, numbered) @ (256, 1)).astype(np.float32)
    clear = (grown(numbers, 1) == grown(numbers, -1)) & (pair.figure == 255)
    clear &= (pair.near_ink == 0) & pair.seen & ~pair.borders
    fills = [replace(fill, area=[]) for layer in layers for fill in layer.fills]
    shown = numbers[clear].astype(int)
    *sums, areas = (np.bincount(shown, column, len(fills)) for column in (*pair.toned[clear].T, None))
    colours = np.stack(sums, axis=1) / np.maximum(areas, 1)[:, None]
    if pair.kind == Pairing.FREEHAND:
        # Skin and cloth that are mostly bare paper are paper, not the grey that their mean would be.
        grounds = pair.toned[clear]
        for number in np.flatnonzero(areas):
            if fills[number].region in (Region.SKIN, Region.THINGS):
                colours[number] = typical(grounds, shown == number, PAPER_PERCENTILE)
    return Colouring(fills, to_lab(colours), areas)


def fit_backdrop(pairs: list[DraftPair]) -> Image:
    """The mean of the backdrops, carried on behind the sitters."""
    size = (4 * BACKDROP_SIDE,) * 2
    colour, seen = np.zeros((*size, 3), np.float32), np.zeros(size, np.float32)
    for pair in pairs:
        # A freehand figure strays beyond the photo's.
        margin = 8 if pair.kind == Pairing.EXACT else 0.07 * pair.face_size
        apart = cv2.distanceTransform((pair.figure == 0).view(np.uint8), cv2.DIST_L2, 3)
        clear = ((apart > margin) & pair.seen).astype(np.float32)
        if pair.kind != Pairing.EXACT and clear.any():
            # Washes, arms and signatures are not the paper's colour.
            hue = np.ptp(blur(pair.drawing, 0.02 * pair.face_size) - typical(pair.drawing, clear > 0), axis=2)
            clear *= blur((hue > 4 * typical(hue, clear > 0) + 6) * clear, 0.04 * pair.face_size) < 0.05
            if (paper := typical(pair.drawing[..., 1], clear > 0)) > PALE_PAPER:
                # Nor is hair that the draft missed, or the black border of a scan.
                clear *= blur((pair.drawing[..., 1] < paper / 2) * clear, 0.04 * pair.face_size) < 0.01
        colour += cv2.resize(pair.drawing * clear[..., None], size, interpolation=cv2.INTER_AREA)
        seen += cv2.resize(clear, size, interpolation=cv2.INTER_AREA)
    if not seen.any():
        return PLAIN.backdrop
    colour /= np.maximum(seen, 1e-6)[..., None]
    filled = np.full_like(colour, np.average(colour.reshape(-1, 3), axis=0, weights=seen.ravel()))
    for sigma in (24, 10, 4):
        known = np.minimum(seen, 1)
        filled = blur_within(np.where(known[..., None] > 0, colour, filled), known + 0.01, sigma)
    return cv2.resize(filled, (BACKDROP_SIDE,) * 2, interpolation=cv2.INTER_AREA).round().astype(np.uint8)


def fit_bleed(pairs: list[DraftPair], medium: Medium) -> float:
    """The softness of edges that comes nearest to the drawings; crisp, unless another is clearly better."""
    errors = np.zeros(len(BLEEDS))
    for pair in pairs:
        flats = [underpainting(pair.draft, replace(medium, bleed=bleed), pair.canvas)[0] for bleed in BLEEDS]
        at_edges = (cv2.absdiff(flats[0], flats[-1]).max(axis=2) > 6).view(np.uint8)
        errors += [cv2.norm(flat, pair.drawing, cv2.NORM_L2SQR, at_edges * (pair.near_ink == 0)) for flat in flats]
    return BLEEDS[int(errors.argmin())] if errors.min() < 0.9 * errors[0] else 0
