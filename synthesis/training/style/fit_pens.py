"""Learning how an artist inks each kind of line."""

from collections.abc import Iterable

import cv2
import numpy as np

from synthesis.guided.detailed.texture import NO_CEILING, log_odds
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.fields import blur, grown, typical
from synthesis.render.marks import Line
from synthesis.training.style.pairs import PEN_WEIGHTS, DraftPair, Pairing

# Even in a medium without lines, lids and lips need some definition.
LEAST_FIRMNESS = {Line.DETAIL: 0, Line.STRAND: 0.15, Line.FEATURE: 0.25, Line.OUTLINE: 0}
MOST_FIRMNESS = {Line.DETAIL: 0.55, Line.STRAND: 0.55, Line.FEATURE: 0.92, Line.OUTLINE: 0.85}
# With photos to learn from, the modelling draws a part of each line already.
UNEXPLAINED = {Line.DETAIL: 0.4, Line.STRAND: 0.35, Line.FEATURE: 0.75, Line.OUTLINE: 0.5}


def fit_pen(pairs: list[DraftPair], flats: list[Image], kind: Line) -> Array:
    """The pen whose lines, laid over the flat colours, come nearest to the drawings."""
    near = [np.flatnonzero(pair.near_ink == 1 << kind.value)[::5] for pair in pairs]

    def near_lines(pictures: Iterable[Image]) -> Array:
        return np.concatenate(
            [picture.reshape(-1, *picture.shape[2:])[at] for picture, at in zip(pictures, near, strict=True)]
        ).astype(float)

    under = near_lines(flats)
    change = (near_lines(pair.drawing for pair in pairs) - under).ravel()
    terms = np.dstack([under, np.broadcast_to(np.eye(3), (len(under), 3, 3))])
    # A line that explains little was not drawn by this artist.
    best, least_error = np.array([0, 0, 1, 0, 0, 0.0]), 0.9 * (change**2).sum()
    for weight in PEN_WEIGHTS:
        design = (near_lines(pair.ink(kind, weight) for pair in pairs)[:, None, None] / 255 * terms).reshape(-1, 4)
        solution = np.linalg.lstsq(design, change, rcond=None)[0]
        explained = design @ solution
        error = ((explained - change) ** 2).sum()
        if error < least_error:
            solid = design[:, 1:].sum(axis=1) > 0.95
            grain = (
                np.median(np.abs(change - explained)[solid]) / (np.abs(explained[solid]).mean() + 1)
                if solid.any()
                else 0
            )
            best, least_error = np.array([weight, 1.48 * grain, 1 + solution[0], *solution[1:]]), error
    return best


def fit_loose_pen(pairs: list[DraftPair], kind: Line) -> Array:
    """For freehand drawings, whose lines lie only near the draft's: a pen as firm as the lines found beside them."""
    depths, inks, grains = zip(*(_lines_beside(pair, kind) for pair in pairs), strict=True)
    depth = float(np.median(depths))
    firmness = max(float(np.interp(depth, (0.13, 0.38), (0, MOST_FIRMNESS[kind]))), LEAST_FIRMNESS[kind])
    if pairs[0].kind != Pairing.UNPAIRED:
        firmness *= UNEXPLAINED[kind]
    weight = np.interp(depth, (0.2, 0.9), (0.7, 1.25)) if firmness else 0
    return np.array([weight, np.median(grains), 1 - firmness, *(firmness * np.median(inks, axis=0))])


def _lines_beside(pair: DraftPair, kind: Line) -> tuple[float, Array, float]:
    """How much deeper the dark lines near the draft's are than those elsewhere; their colour; and their grain."""
    face = pair.face_size
    grey = log_odds(cv2.cvtColor(pair.drawing, cv2.COLOR_RGB2GRAY), NO_CEILING)
    smooth = blur(grey, 0.003 * face)
    valleys = grown(grown(smooth, reach := round(0.02 * face)), -reach) - smooth
    deepest = grown(valleys, reach)
    on_line = (pair.ink(kind, 1) > 127) & pair.seen
    elsewhere = (pair.near_ink == 0) & (pair.figure > 0) & pair.seen
    depth = typical(deepest, on_line, 60) - 0.5 * typical(deepest, elsewhere, 30)
    found = (
        (grown(on_line.view(np.uint8), reach) > 0) & (valleys > 0.8 * deepest) & (deepest > typical(deepest, on_line))
    )
    grain = 3 * float(typical(np.abs(grey - smooth), found))
    return float(depth), typical(pair.drawing, found, 15) if kind != Line.FEATURE else _darkest(pair), min(grain, 0.45)


def _darkest(pair: DraftPair) -> Array:
    grey = cv2.cvtColor(pair.drawing, cv2.COLOR_RGB2GRAY)
    return typical(pair.drawing, pair.seen & (grey <= np.percentile(grey[pair.seen], 1)))
