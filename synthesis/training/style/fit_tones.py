"""Learning the tones of a grey medium. A curve is (1, 256, 3): the colour that the medium gives each grey level."""

import numpy as np

from synthesis.guided.detailed.texture import PEDESTAL, RANGE
from synthesis.imaging.arrays import Array, Image
from synthesis.training.style.pairs import DraftPair

LUMA = np.array([0.299, 0.587, 0.114])
LEVELS = np.arange(256)
TONE_KNOTS = np.linspace(0, 255, 33)
HIGHEST_CEILING = 450
TINT_REACH = 7  # in grey levels
TONE_ERROR = 0.2  # of a patch's tone, for each unit of its texture's contrast


def fit_ceiling(pairs: list[DraftPair]) -> float:
    """A little above the paper, or the white chalk on it; but so high that a texture can turn the paper black."""
    black, paper, chalk = np.percentile(_pixels([pair.drawing for pair in pairs]).max(axis=1), (0.3, 92, 99.9))
    ceilings = np.arange(max(paper + 28, chalk + 15), HIGHEST_CEILING)
    spans = np.log((paper + PEDESTAL) / (black + PEDESTAL) * (ceilings - black) / (ceilings - paper))
    return float(ceilings[min((spans > RANGE).sum(), len(ceilings) - 1)])


def fit_tints(pairs: list[DraftPair]) -> Image:
    """The curve that leaves each tone as it is, in the colour of the chalk and paper, and none lighter than those."""
    real = _pixels([pair.drawing for pair in pairs])
    grey = real @ LUMA
    nearness = np.exp(-np.abs(TONE_KNOTS.clip(*np.percentile(grey, (0.3, 99.9)))[:, None] - grey) / TINT_REACH)
    at_knots = nearness @ (real - grey[:, None]) / nearness.sum(axis=1, keepdims=True)
    tints = np.column_stack([np.interp(LEVELS, TONE_KNOTS, channel) for channel in at_knots.T])
    return np.asarray(
        np.clip(np.minimum(LEVELS, np.percentile(grey, 99.5))[:, None] + tints, 0, 255).round(), np.uint8
    )[None]


def fit_tones(pairs: list[DraftPair], flats: list[Image]) -> Image:
    """A patch is seldom of exactly the tone wanted, which would leave a grey wash in a pen drawing.

    This curve takes the drawings' tones, put out by such errors, back to the colours that they most likely had.
    """
    real, flat = _pixels([pair.drawing for pair in pairs]) + PEDESTAL, _pixels(flats) + PEDESTAL
    error = TONE_ERROR * np.log(real / flat)[flat[:, 1] < 220].std()
    got = real @ LUMA * np.random.default_rng(0).uniform(1 - error, 1 + error, len(real)) - PEDESTAL
    curves = []
    for had in real.T - PEDESTAL:
        likeliest = [np.median(had[near]) if (near := np.abs(got - level) < 6).any() else level for level in TONE_KNOTS]
        curves.append(np.interp(LEVELS, TONE_KNOTS, np.maximum.accumulate(likeliest)))
    return np.stack(curves, axis=1).round().astype(np.uint8)[None]


def _pixels(pictures: list[Image]) -> Array:
    return np.concatenate([picture[::4, ::4].reshape(-1, 3) for picture in pictures]).astype(float)
