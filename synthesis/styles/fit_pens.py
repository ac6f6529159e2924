"""Learning how an artist inks each kind of line."""

from collections.abc import Iterable

import numpy as np

from synthesis.arrays import Array, Image
from synthesis.draft.marks import Line
from synthesis.styles.pairs import PEN_WEIGHTS, Pair


def fit_pen(pairs: list[Pair], flats: list[Image], kind: Line) -> Array:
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
