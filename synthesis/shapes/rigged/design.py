"""The choices by which one rigged cartoon differs from another."""

from dataclasses import dataclass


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
    has_modelled_nose: bool  # as a form of its own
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


TOON = Design(
    name="toon",
    character=0.5,
    heights=(0.96, 1.0, 0.95),
    widths=(1.13, 1.09, 1.04),
    chin_point=0,
    softness=3.5,
    eye_width=1.34,
    eye_height=2.15,
    eye_roundness=0.65,
    iris=(0.272, 0.272),
    has_layered_iris=False,
    lash_line=0.9,
    brow_weight=1.15,
    nose_size=0.95,
    has_full_nose=True,
    has_modelled_nose=False,
    mouth_width=1.04,
    lip_fullness=1.1,
    warmth=0.23,
    lock_width=11,
    lock_tips=1.2,
    lock_bluntness=0.2,
    has_loose_fringe=False,
    has_band_of_shine=False,
    neck=1,
    outline=0.54,
    shadow=0.75,
    modelling=1.2,
)
ANIME = Design(
    name="anime",
    character=0.4,
    heights=(0.9, 0.95, 0.8),
    widths=(1.05, 0.97, 0.88),
    chin_point=1.2,
    softness=2,
    eye_width=1.48,
    eye_height=2.7,
    eye_roundness=0.85,
    iris=(0.285, 0.32),
    has_layered_iris=True,
    lash_line=1.45,
    brow_weight=0.8,
    nose_size=0.6,
    has_full_nose=False,
    has_modelled_nose=False,
    mouth_width=0.84,
    lip_fullness=0.5,
    warmth=0.24,
    lock_width=9,
    lock_tips=2.6,
    lock_bluntness=0.05,
    has_loose_fringe=True,
    has_band_of_shine=True,
    neck=0.95,
    outline=0.42,
    shadow=1.15,
    modelling=0,
)
CLAY = Design(
    name="clay",
    character=0.4,
    heights=(0.92, 0.9, 0.92),
    widths=(1.05, 1.0, 0.96),
    chin_point=0,
    softness=6,
    eye_width=1.3,
    eye_height=2.5,
    eye_roundness=1,
    iris=(0.3, 0.3),
    has_layered_iris=False,
    lash_line=0.8,
    brow_weight=1.1,
    nose_size=0.88,
    has_full_nose=True,
    has_modelled_nose=True,
    mouth_width=0.98,
    lip_fullness=0.85,
    warmth=0.26,
    lock_width=12,
    lock_tips=1.2,
    lock_bluntness=1.3,
    has_loose_fringe=False,
    has_band_of_shine=False,
    neck=1,
    outline=0.72,
    shadow=0.8,
    modelling=0.2,
)
