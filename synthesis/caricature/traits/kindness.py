"""Which traits may be pushed, and how far the landmarks may move, whatever the artist or the user asks.

Racist cartoons give jug ears, a wide mouth and a weak chin to people with dark skin, coiled hair or full lips. They put
a great nose over a beard or under a turban or skullcap, and a flat nose in a moon face. Those mixtures are never made.
No trait narrows eyes, swells lips or lowers a forehead.
"""

from collections.abc import Collection

import numpy as np

from synthesis.caricature import proportions as of
from synthesis.caricature.pairs import size_of
from synthesis.caricature.restraint import fullness_of_lips, limited, restrained
from synthesis.caricature.traits.face_moves import SHAPES, eyes_apart, higher_brows, longer_chin
from synthesis.caricature.traits.measures import Reading
from synthesis.caricature.traits.norms import rarities
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import ramp

DARK, FAIR = 60, 65  # in L*. Only fair skin gets a wide mouth, since a bright photo makes skin seem lighter.
GRINNING = 0.025  # between the lips. The width of an open mouth is its expression.
MINSTREL = {"big-ears", "wide-mouth", "small-chin", "strong-nose"}
UNDER_HEADWEAR = {"strong-nose", "big-beard", "big-ears"}
# Weight is no joke. By how much wider or narrower than usual a jaw is: the most that it goes further,
FURTHER = ((0, 0.055), (0.08, 0.01))
GENTLER = ((0.02, 0.08), (1, 0.65))  # and the share that is kept of a push to the face's shape.
UNFLATTERING, SOFTENED = ("square-jaw", "strong-chin", "high-forehead"), 0.6  # to a made-up face; and the share kept
TOP_HEAVY = ("pointed-chin", "high-forehead")  # These crowd the features, and make the mouth stand out.
MOST_RESHAPING = 0.034  # in face sizes. A face that is already far from the usual would otherwise become a monster.
THIN_MOUSTACHE = 0.065  # Pushing one would only make a muzzle of the lip.
# In shares of their lengths. A nose shortens by the first if it is small, and by the second if that is its trait.
SLIGHT, NARROWER_TEMPLES, SHORTER_CHIN, SHORTER_NOSE = 0.02, 0.03, 0.1, (0.04, 0.11)
EYES_APART, LOWER_BROWS, NARROWER_JAW, NARROWER_MOUTH = 0.07, 0.1, 0.03, 0.035
ROUNDER_EYES = 0.1  # A flow falls a little short on something as thin as an eye.
SMALL = (-0.5, 0.5)  # the rarities between which a nose comes to count as small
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
    if _is_mocked_as_minstrel(reading):
        barred = barred | MINSTREL
        if reading.amounts.get("big-moustache", np.inf) < THIN_MOUSTACHE:
            barred = barred | {"big-moustache"}
    if reading.skin < FAIR or reading.bearing[1] > GRINNING:
        barred = barred | {"wide-mouth"}
    return [name for name in reading.amounts if name not in barred]


def features_kept(movement: Array, reading: Reading, pushes: Collection[str]) -> Array:
    """A movement at strength 1. What may not be pushed must not come about as the side effect of other traits."""
    is_spared = _is_mocked_as_minstrel(reading)
    if is_spared:
        movement = limited(movement, of.JAW_WIDTH, -NARROWER_JAW, np.inf)
        movement = limited(movement, of.MOUTH_WIDTH, -np.inf, SLIGHT)
        movement = limited(movement, of.MOUTH_HEIGHT, -np.inf, SLIGHT)
    if "small-mouth" not in pushes:
        movement = limited(movement, of.MOUTH_WIDTH, -NARROWER_MOUTH, np.inf)  # or it would pout
    movement = _limited_by(longer_chin(), movement, of.CHIN_LENGTH, -SHORTER_CHIN * (not is_spared), np.inf)
    # Only a small nose gets smaller against the width of the face, and none gets flatter.
    smallness = float(ramp(rarities(reading).get("button-nose", 0), *SMALL))
    shorter = SHORTER_NOSE[1] if "button-nose" in pushes else SHORTER_NOSE[0] * smallness
    wider = _share(movement, of.CHEEK_WIDTH)
    least = (wider * (1 - smallness) if wider > 0 and "strong-nose" in allowed(reading) else min(wider, 0)) - shorter
    movement = limited(movement, of.NOSE_LENGTH, least, np.inf if "strong-nose" in pushes else 2 * SLIGHT)
    movement = limited(movement, of.NOSE_WIDTH, least, _share(movement, of.NOSE_LENGTH) + SLIGHT)
    movement = limited(movement, of.EYE_WIDTH, SLIGHT, np.inf)
    movement = limited(movement, of.EYE_HEIGHT, _share(movement, of.EYE_WIDTH) + ROUNDER_EYES, np.inf)
    # Eyes that drift apart or together are not a person's.
    movement = _limited_by(eyes_apart(), movement, of.EYE_DISTANCE, -EYES_APART, EYES_APART)
    movement = _limited_by(higher_brows(), movement, of.BROW_HEIGHT, -LOWER_BROWS, np.inf)  # or they would scowl
    return restrained(movement, reading.traits)


def gentleness(trait: str, reading: Reading) -> float:
    """The share of its push that a trait keeps on this sitter."""
    is_unflattering = reading.is_made_up and trait in UNFLATTERING
    share = SOFTENED if is_unflattering or (trait in TOP_HEAVY and _is_mocked_as_minstrel(reading)) else 1
    return min(share, float(np.interp(abs(_heaviness(reading)), *GENTLER))) if trait in SHAPES else share


def shape_kept(movement: Array, reading: Reading) -> Array:
    """A movement at strength 1."""
    movement = movement / np.hypot(1, (size_of(movement) / MOST_RESHAPING) ** 2) ** 0.5
    heaviness = _heaviness(reading)
    narrower, wider = np.interp((-heaviness, heaviness), *FURTHER)
    movement = limited(movement, of.JAW_WIDTH, -narrower, wider)
    return limited(movement, of.FOREHEAD_WIDTH, -NARROWER_TEMPLES, np.inf)


def goes_with(trait: str, others: Collection[str]) -> bool:
    return not any({trait, other} in APART for other in others)


def _is_mocked_as_minstrel(reading: Reading) -> bool:
    """Whether racist cartoons give people like this sitter the traits `MINSTREL`."""
    return fullness_of_lips(reading.traits) > 0.5 or reading.skin < DARK or reading.has_coiled_hair


def _limited_by(move: Array, movement: Array, span: of.Span, least: float, most: float) -> Array:
    """As `limited`, for a span between two parts."""
    share = _share(movement, span)
    return np.asarray(movement + (np.clip(share, least, most) - share) * move / _share(move, span))


def _heaviness(reading: Reading) -> float:
    return _share(shape_model().deviation(reading.traits), of.JAW_WIDTH)


def _share(movement: Array, span: of.Span) -> float:
    return span.change(movement) / span.length
