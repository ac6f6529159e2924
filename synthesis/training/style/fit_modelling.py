"""Learning how an artist models form."""

import cv2
import numpy as np
from scipy.optimize import lsq_linear

from synthesis.guided.detailed.texture import log_odds
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.fields import sample
from synthesis.medium.modelling import BLENDS, REGIONS, UNMODELLED, blends, details, memberships
from synthesis.render.marks import Line, Region
from synthesis.training.style.pairs import DraftPair, Pairing

# A freehand drawing never lies exactly over its photo, so the best fit is a blur; these limits keep features sharp.
MOST_BLENDING = [(0.4, 0.3), (0.9, 0.8), (0.6, 0.5), (0.5, 0.2)]
# Nor do its parting and its locks lie on the photo's, so that the best fit would leave them out.
LEAST_IN_HAIR = [2, 0.6, 3, 0.6, 2.5, 0.6, 2, 0.6, 1.2, 0.6]
SAMPLES = 30_000  # of each pair's pixels
# For traced drawings, modelling is kept only if it leaves less than this share of the error.
WORTHWHILE = 0.75


def fit_modelling(pairs: list[DraftPair], flats: list[Image], ceiling: float, kind: Pairing) -> Array:
    parts = [_samples(pair, flat, ceiling) for pair, flat in zip(pairs, flats, strict=True)]
    design, lines, change = (np.concatenate(part).astype(float) for part in zip(*parts, strict=True))
    # What lines would explain is left to the pens.
    design, change = (values - lines @ np.linalg.lstsq(lines, values, rcond=None)[0] for values in (design, change))
    square = design.T @ design + 1e-5 * len(change) * np.eye(UNMODELLED.size)
    root = np.linalg.cholesky(square)
    most = np.full_like(UNMODELLED, 3.2)
    most[:, : len(BLENDS)] = MOST_BLENDING
    weights = lsq_linear(root.T, np.linalg.solve(root, design.T @ change), (0, most.ravel())).x
    left = ((change - design @ weights) ** 2).sum() / ((change**2).sum() + 1e-9)
    weights = weights.reshape(UNMODELLED.shape)
    if kind == Pairing.FREEHAND:
        # The draft's flat shapes are not the artist's.
        weights[:-1, : len(BLENDS)] = MOST_BLENDING[:-1]
        hair = weights[REGIONS.index(Region.HAIR), len(BLENDS) :]
        np.maximum(hair, LEAST_IN_HAIR, out=hair)
    return weights if kind == Pairing.FREEHAND or left < WORTHWHILE else UNMODELLED


def _samples(pair: DraftPair, flat: Image, ceiling: float) -> tuple[Array, Array, Array]:
    draft, canvas = pair.draft, pair.canvas
    y, x = np.nonzero(pair.seen & (pair.figure > 0) & ~pair.borders)
    y, x = (values[:: 1 + len(values) // SAMPLES] for values in (y, x))
    in_draft = cv2.transform(np.column_stack([x, y]).astype(np.float32)[None], canvas.to(draft.view))[0]

    def odds(picture: Image) -> Array:
        return np.asarray(log_odds(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), ceiling)[y, x])

    plain = odds(flat)
    terms = np.column_stack(
        [
            *(odds(blend) - plain for blend in blends(flat, draft, canvas)),
            *(sample(band, in_draft) for band in details(draft)),
        ]
    )
    members = np.column_stack([sample(region, in_draft) for region in memberships(draft)])
    lines = np.column_stack([members, *(pair.ink(kind, 1.4)[y, x] / 255 for kind in Line)])
    return (members[:, :, None] * terms[:, None]).reshape(len(y), -1), lines, odds(pair.toned) - plain
