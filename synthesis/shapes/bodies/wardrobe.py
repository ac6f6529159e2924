"""A whole set of clothes that goes with what a sitter wears at the neck."""

from dataclasses import dataclass

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.shapes.colours import cheerful, darker
from synthesis.shapes.readings import headwear_of, outfit_of
from synthesis.sitter.clothes import LIKE_SKIN, unlikeness
from synthesis.sitter.head import Head
from synthesis.sitter.outfit import Neckline, Outfit

DENIM, SAND, CHARCOAL = np.array([42, -1, -24]), np.array([72, 4, 21]), np.array([33, 1, -6])
FADED_DENIM, FLANNEL = np.array([56, -2, -22]), np.array([60, 0, -3])
TEAL, RED = np.array([52, -26, -12]), np.array([52, 52, 34])
BLUISH, DARK, PALE, COLOURFUL = -7, 48, 62, 22  # in b*, L* and chroma
BUILD_BY_NECK = ((0.25, 0.36), (0.86, 1.03))
OLD = 60


@dataclass(frozen=True, eq=False)
class Wardrobe:
    skin: Array
    neckline: Neckline
    top: Array
    jacket: Array | None
    tie: Array | None
    trousers: Array
    trainers: Array | None  # or else leather shoes
    has_short_sleeves: bool
    build: float  # a factor on the width of the chest and arms
    bow_size: float = 0  # 1 for a usual bow tie, and 0 for a long tie or none
    has_scarf: bool = False
    necklace: Array | None = None

    @property
    def sleeves(self) -> Array:
        return self.top if self.jacket is None else self.jacket


def wardrobe_of(head: Head, skin: Array) -> Wardrobe:
    outfit, headwear = outfit_of(head), headwear_of(head)
    if headwear and headwear.wraps:
        # Its folds pass for a shirt and tie. Whoever covers their hair and neck gets a high neck, and so long sleeves.
        outfit = Outfit(outfit.neck, Neckline.HIGH, outfit.colour, None, None)
    main, is_old = cheerful(outfit.colour), head.sitter.appearance.age > OLD
    top, jacket = main, None
    # What has the skin's colour, and no tie on it, is an open neck.
    if outfit.shirt is not None and (outfit.tie is not None or unlikeness(outfit.shirt, head.seen_skin) > LIKE_SKIN):
        top, jacket = cheerful(outfit.shirt), main
    tie = None if outfit.tie is None else cheerful(outfit.tie)
    neckline = Neckline.COLLAR if tie is not None or outfit.has_open_collar else outfit.neckline
    is_covered = jacket is not None or neckline in (Neckline.COLLAR, Neckline.HIGH)
    is_smart = is_old or tie is not None or (jacket is not None and neckline is Neckline.COLLAR)
    return Wardrobe(
        skin,
        neckline,
        top,
        jacket,
        tie,
        trousers=darker(main, 0.3) if jacket is not None and tie is not None else _trousers(main, skin),
        trainers=None if is_smart else main if np.hypot(*main[1:]) > COLOURFUL else RED if main[0] < PALE else TEAL,
        has_short_sleeves=not is_covered and not is_old,
        build=float(np.interp(outfit.neck / head.sitter.face.size, *BUILD_BY_NECK)),
        bow_size=outfit.bow_size * outfit.has_bow,
        has_scarf=outfit.has_scarf,
        necklace=outfit.necklace,
    )


def _trousers(top: Array, skin: Array) -> Array:
    """Unlike the top, and unlike bare legs."""
    if top[2] > BLUISH:
        return FADED_DENIM if top[0] < DARK else DENIM
    return CHARCOAL if top[0] > DARK else SAND if skin[0] < DARK else FLANNEL
