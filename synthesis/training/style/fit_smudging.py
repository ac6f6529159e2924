"""Learning whether an artist in grey shades in soft tones, or leaves the paper bare between firm lines."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.imaging.colour import to_lab
from synthesis.medium.medium import Medium
from synthesis.medium.modelling import BLENDS, REGIONS
from synthesis.medium.palette import KNOTS
from synthesis.render.marks import Region
from synthesis.training.style.pairs import DraftPair

MARKED, FIRM = 0.1, 0.55  # how far a pixel is on the way from the paper to black
SMUDGING_BY_FIRM_SHARE = ((0.12, 0.28), (1, 0))
LEAST_TONE = 0.2  # the share of a tone that stays under the hatching of an artist who never smudges


def with_smudging(medium: Medium, pairs: list[DraftPair]) -> Medium:
    """The less they smudge, the nearer their skin and cloth are to the paper."""
    smudging = float(np.interp(np.median([_firm_share(pair) for pair in pairs]), *SMUDGING_BY_FIRM_SHARE))
    kept, paper = np.interp(smudging, (0, 1), (LEAST_TONE, 1)), to_lab(np.median(medium.backdrop, axis=(0, 1)))[0]
    shifts, shading, modelling = medium.palette.shifts.copy(), medium.palette.shading.copy(), medium.modelling.copy()
    for region in (Region.SKIN, Region.THINGS):
        shifts[region, :, 0] += (1 - kept) * (paper - KNOTS - shifts[region, :, 0])
        shading[region] *= kept
        modelling[REGIONS.index(region), len(BLENDS) :] *= smudging
    palette = replace(medium.palette, shifts=shifts, shading=shading)
    return replace(medium, palette=palette, modelling=modelling, smudging=smudging)


def _firm_share(pair: DraftPair) -> float:
    """Of the marks on the face."""
    grey = cv2.cvtColor(pair.drawing, cv2.COLOR_RGB2GRAY)
    face = grey[pair.oval & (pair.fabrics == Region.SKIN)].astype(float)
    paper = np.percentile(face, 90) if len(face) else 0
    depths = 1 - face / (paper + 1)
    return float((depths > FIRM).sum() / ((depths > MARKED).sum() + 1))
