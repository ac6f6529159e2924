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
LIGHTER = 25  # in grey levels
BARENESS_BY_FIRM_SHARE = ((0.12, 0.28), (0, 1))
# The share of its tone that stays under the strokes of an artist who never smudges.
LEAST_TONE = {Region.SKIN: 0.2, Region.THINGS: 0.03, Region.HAIR: 0.01}


def with_bareness(medium: Medium, pairs: list[DraftPair]) -> Medium:
    """The less they smudge, the nearer their underpainting is to the paper."""
    ground = np.median(medium.backdrop, axis=(0, 1))
    shares = [_firm_share(pair, float(ground.mean())) for pair in pairs]
    bareness, paper = float(np.interp(np.median(shares), *BARENESS_BY_FIRM_SHARE)), to_lab(ground)[0]
    shifts, shading, modelling = medium.palette.shifts.copy(), medium.palette.shading.copy(), medium.modelling.copy()
    for region, least in LEAST_TONE.items():
        lost = bareness * (1 - least)
        shifts[region, :, 0] += lost * (paper - KNOTS - shifts[region, :, 0])
        shading[region] *= 1 - lost
        modelling[REGIONS.index(region), len(BLENDS) :] *= 1 - bareness
    palette = replace(medium.palette, shifts=shifts, shading=shading)
    return replace(medium, palette=palette, modelling=modelling, bareness=bareness)


def _firm_share(pair: DraftPair, ground: float) -> float:
    """Of the marks on the face. There are none to count where it is lighter than its ground, which is then no paper."""
    grey = cv2.cvtColor(pair.drawing, cv2.COLOR_RGB2GRAY)
    face = grey[pair.oval & (pair.fabrics == Region.SKIN)].astype(float)
    paper = np.percentile(face, 90) if len(face) else 0
    if paper > ground + LIGHTER:
        return 0
    depths = 1 - face / (paper + 1)
    return float((depths > FIRM).sum() / ((depths > MARKED).sum() + 1))
