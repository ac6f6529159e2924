"""Which traits may be pushed, and how far the landmarks may move, whatever the artist or the user asks.

Racist cartoons put jug ears, a wide mouth and a weak chin on dark skin or round full lips; a great nose over a beard or
under a turban or skullcap; and a flat nose in a moon face. Those mixtures are never made. No trait narrows eyes, swells
lips or lowers a forehead.
"""

from collections.abc import Collection

import numpy as np

from synthesis.caricature import proportions as of
from synthesis.caricature.restraint import fullness_of_lips, limited
from synthesis.caricature.traits.measures import Reading
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array

DARK = 58  # in L*
MINSTREL = {"big-ears", "wide-mouth", "small-chin", "strong-nose"}
UNDER_HEADWEAR = {"strong-nose", "big-beard", "big-ears"}
# Weight is no joke. The most that a jaw widens or narrows, by how much it does so already; and that temples narrow.
FURTHER, NARROWER_TEMPLES = ((0, 0.07), (0.1, 0.035)), 0.03
# Pairs of which only one is pushed: the harmful, and then the opposites.
APART = [
    *({"strong-nose", other} for other in ("big-beard", "small-chin", "bold-brows", "big-ears", "wide-mouth")),
    {"big-ears", "wide-mouth"},
    *({"button-nose", other} for other in ("round-face", "long-face")),
    {"big-eyes", "wide-mouth"},  # which together stare
    *({"high-cheekbones", other} for other in ("big-glasses", "round-face")),  # which all widen the temples
    {"long-face", "round-face"},
    {"strong-nose", "button-nose"},
    {"wide-mouth", "small-mouth"},
    *({"small-chin", other} for other in ("strong-chin", "square-jaw", "pointed-chin")),
    *({"pointed-chin", other} for other in ("square-jaw", "round-face", "high-cheekbones")),
    *({"square-jaw", other} for other in ("round-face", "high-cheekbones")),  # which together only fatten
]


def allowed(reading: Reading) -> list[str]:
    barred = UNDER_HEADWEAR if reading.wears_headwear else set()
    if "big-beard" in reading.amounts:
        barred = barred | {"strong-nose"}
    if fullness_of_lips(reading.traits) > 0.5 or reading.skin < DARK:
        barred = barred | MINSTREL
    return [name for name in reading.amounts if name not in barred]


def weight_kept(movement: Array, reading: Reading) -> Array:
    """A movement at strength 1. `restraint.py` limits the features."""
    heaviness = of.JAW_WIDTH.change(shape_model().deviation(reading.traits)) / of.JAW_WIDTH.length
    narrower, wider = np.interp((-heaviness, heaviness), *FURTHER)
    movement = limited(movement, of.JAW_WIDTH, -narrower, wider)
    return limited(movement, of.FOREHEAD_WIDTH, -NARROWER_TEMPLES, np.inf)


def goes_with(trait: str, others: Collection[str]) -> bool:
    return not any({trait, other} in APART for other in others)
