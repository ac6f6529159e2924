"""A whole set of clothes that goes with what a sitter wears at the neck."""

from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.shapes.rigged.colours import cheerful, darker
from synthesis.sitter.head import Head
from synthesis.sitter.headwear import measure_headwear
from synthesis.sitter.outfit import Neckline, measure_outfit

DENIM, SAND, CHARCOAL = np.array([42, -1, -24]), np.array([72, 4, 21]), np.array([29, 1, -6])
LEATHER, CANVAS = np.array([36, 19, 24]), np.array([52, 52, 34])
BLUISH, DARK, COLOURFUL = -7, 48, 22  # in b*, L* and chroma
OLDEST_IN_SHORT_SLEEVES = 60


@dataclass(frozen=True, eq=False)
class Wardrobe:
    skin: Array
    neckline: Neckline
    top: Array
    jacket: Array | None
    tie: Array | None
    trousers: Array
    shoes: Array
    has_short_sleeves: bool

    @property
    def sleeves(self) -> Array:
        return self.top if self.jacket is None else self.jacket

    @property
    def is_smart(self) -> bool:
        return self.tie is not None or (self.jacket is not None and self.neckline is Neckline.COLLAR)


def wardrobe_of(head: Head, skin: Array) -> Wardrobe:
    outfit, headwear = measure_outfit(head), measure_headwear(head)
    main = cheerful(outfit.colour)
    top, jacket = (main, None) if outfit.shirt is None else (cheerful(outfit.shirt), main)
    tie = None if outfit.tie is None else cheerful(outfit.tie)
    neckline = outfit.neckline if tie is None else Neckline.COLLAR
    # Whoever covers their hair and neck is not given bare arms.
    is_covered = bool(headwear and headwear.wraps)
    is_light = jacket is None and neckline in (Neckline.CREW, Neckline.SCOOP, Neckline.VEE) and not is_covered
    has_short_sleeves = is_light and head.sitter.appearance.age < OLDEST_IN_SHORT_SLEEVES
    trousers = darker(main, 0.3) if jacket is not None and tie is not None else _trousers(main, skin)
    shoes = LEATHER if jacket is not None or tie is not None else main if np.hypot(*main[1:]) > COLOURFUL else CANVAS
    return Wardrobe(skin, neckline, top, jacket, tie, trousers, shoes, has_short_sleeves)


def _trousers(top: Array, skin: Array) -> Array:
    """Unlike the top, and unlike bare legs."""
    if top[2] > BLUISH:
        return DENIM + (14 * (top[0] < DARK), 0, 0)
    return CHARCOAL if top[0] > DARK else SAND if skin[0] < DARK else CHARCOAL + (30, 0, 4)
