"""A texture is what a drawing adds to its draft: their ratio, so that it suits any colour. It is kept in bytes."""

import numpy as np

from synthesis.arrays import Field, Image

NEUTRAL = 128
# Added to both sides of the ratio, so that a faint mark on black does not become a glaring one on grey.
PEDESTAL = 40
_STEPS = (np.arange(256) - NEUTRAL) / 127
# Finer steps near 1, where paper grain lies.
RATIOS = np.exp(2 * (0.25 * _STEPS + 0.75 * _STEPS * np.abs(_STEPS))).astype(np.float32)


def texture_of(drawing: Image, draft: Image) -> Image:
    ratio: Field = (drawing + np.float32(PEDESTAL)) / (draft + np.float32(PEDESTAL))
    # A channel that ran into white would tint every colour that does not.
    ratio = np.where(drawing >= 254, ratio.max(axis=2, keepdims=True), ratio)
    return np.searchsorted((RATIOS[1:] + RATIOS[:-1]) / 2, ratio).astype(np.uint8)
