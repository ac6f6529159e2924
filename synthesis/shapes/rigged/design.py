"""The choices by which one rigged cartoon differs from another."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

# What a design's sizes move towards for an older face, which would otherwise be a child's with lines on it.
MATURE: dict[str, Any] = {
    "heights": (0.93, 0.97, 0.95),
    "widths": (1.03, 1.0, 1.0),
    "eye_width": 1.2,
    "eye_height": 1.95,
    "nose_size": 0.95,
    "mouth_width": 1.02,
    "lip_fullness": 1,
    "brow_weight": 1.05,
    "neck": 1,
}
CHILDLIKE: dict[str, Any] = {
    "heights": (1, 0.8, 0.74),
    "widths": (1.16, 1.18, 1.1),
    "angularity": 0,
    "softness": 7,
    "nose_size": 0.62,
    "mouth_width": 0.78,
    "brow_weight": 0.7,
    "modelling": 0,
}


@dataclass(frozen=True)
class Design:
    """A size is a factor on the sitter's own, so that what sets a person apart survives it."""

    name: str
    # The head.
    character: float  # how much more of the sitter's difference from the mean face is added
    heights: tuple[float, float, float]  # above the eyes, from the eyes to the nose's base, and below that
    widths: tuple[float, float, float]  # at the eyes, the mouth and the chin
    chin_point: float  # how far the middle of the chin is drawn down
    softness: float  # of the face's outline
    # The features.
    eye_width: float
    eye_height: float
    eye_roundness: float  # 0 for an almond, 1 for an ellipse
    iris: tuple[float, float]  # its half width and half height, as shares of the eye's width
    has_layered_iris: bool
    lash_line: float  # half its thickness
    brow_weight: float
    nose_size: float
    has_full_nose: bool  # with wings and a tip, and not just a tick and its shadow
    is_modelled: bool  # with a form for the nose and for each lock
    mouth_width: float
    lip_fullness: float
    warmth: float  # the least smile, as the corners' height over half the mouth's width
    # The hair.
    lock_width: float
    lock_tips: float  # how far they stand out, as a factor
    lock_bluntness: float  # the radius of those
    has_loose_fringe: bool  # a few locks on the forehead, whatever the cut
    has_band_of_shine: bool
    # The rest.
    neck: float
    outline: float  # half its width
    shadow: float  # how deep
    modelling: float  # how strongly the hollows of the sitter's face are shaded, with soft edges
    lock_taper: float = 1  # a factor on the length over which a long lock narrows
    brow_arch: float = 1
    angularity: float = 0  # how far the jaw is drawn as straight lines, from 0 to 1
    eye_drop: float = 0  # how far the eyes are lowered
    has_winged_lashes: bool = False  # a lash line that turns down the outer corner, and no line round the rest
    has_rim_light: bool = False
    ageing: float = 0  # the share of the way to `MATURE` or `CHILDLIKE` that a face may go
    build: float = 0  # how far the jaw is made fuller or finer to suit the sitter
    most_yaw: float = 16  # in degrees: a cartoon's features are not made to be seen from the side

    def matured(self, maturity: float) -> "Design":
        """From -1 for a small child, through 0 for a young adult, to 1."""
        share, goal = self.ageing * abs(maturity), MATURE if maturity >= 0 else CHILDLIKE
        sizes: dict[str, Any] = {}
        for name, size in goal.items():
            blend = np.multiply(getattr(self, name), 1 - share) + np.multiply(size, share)
            sizes[name] = tuple(blend) if blend.ndim else float(blend)
        return replace(self, **sizes)


TOON = Design(
    name="toon",
    character=0.65,
    heights=(0.95, 0.97, 0.96),
    widths=(1.06, 1.0, 0.95),
    chin_point=0,
    softness=3.5,
    eye_width=1.34,
    eye_height=2.35,
    eye_roundness=0.85,
    iris=(0.315, 0.315),
    has_layered_iris=False,
    lash_line=0.9,
    brow_weight=1.05,
    nose_size=0.88,
    has_full_nose=True,
    is_modelled=False,
    mouth_width=1.0,
    lip_fullness=1.1,
    warmth=0.3,
    lock_width=11,
    lock_tips=1.2,
    lock_bluntness=0.2,
    has_loose_fringe=False,
    has_band_of_shine=False,
    neck=0.95,
    outline=0.58,
    shadow=0.75,
    modelling=1.85,
    eye_drop=1.1,
    has_rim_light=True,
    ageing=0.55,
    build=1,
)
ANIME = Design(
    name="anime",
    character=0.55,
    heights=(0.96, 0.94, 0.82),
    widths=(1.06, 0.95, 0.82),
    chin_point=1.5,
    softness=2.8,
    eye_width=1.4,
    eye_height=3.05,
    eye_roundness=1.2,
    iris=(0.295, 0.38),
    has_layered_iris=True,
    lash_line=1.45,
    brow_weight=0.68,
    nose_size=0.68,
    has_full_nose=False,
    is_modelled=False,
    mouth_width=0.8,
    lip_fullness=0.9,
    warmth=0.3,
    lock_width=9,
    lock_tips=1.8,
    lock_bluntness=0.05,
    has_loose_fringe=True,
    has_band_of_shine=True,
    neck=0.88,
    outline=0.42,
    shadow=1.15,
    modelling=0,
    lock_taper=1.5,
    brow_arch=0.68,
    angularity=0.45,
    eye_drop=2.6,
    has_rim_light=True,
    ageing=0.7,
    build=0.5,
    has_winged_lashes=True,
)
CLAY = Design(
    name="clay",
    character=0.55,
    heights=(0.95, 0.96, 0.96),
    widths=(1.07, 1.02, 0.97),
    chin_point=0,
    softness=6,
    eye_width=1.22,
    eye_height=2.5,
    eye_roundness=1,
    iris=(0.335, 0.335),
    has_layered_iris=False,
    lash_line=0.95,
    brow_weight=1.08,
    nose_size=0.88,
    has_full_nose=True,
    is_modelled=True,
    mouth_width=0.92,
    lip_fullness=1.0,
    warmth=0.32,
    lock_width=12,
    lock_tips=1.2,
    lock_bluntness=1.3,
    has_loose_fringe=False,
    has_band_of_shine=False,
    neck=1,
    outline=0.72,
    shadow=0.8,
    modelling=0.9,
    eye_drop=1.5,
    ageing=0.65,
    build=1,
)
