"""Which traits may be pushed, whatever the artist or the user asks. `restraint.py` then limits the landmarks.

Racist cartoons put jug ears, a wide mouth and a weak chin round full lips, and a great nose over a beard or under a
turban or skullcap. Those mixtures are never made. No trait narrows eyes, swells lips or lowers a forehead.
"""

from collections.abc import Collection

from synthesis.caricature.restraint import fullness_of_lips
from synthesis.caricature.traits.measures import Reading

ROUND_FULL_LIPS = {"big-ears", "wide-mouth", "small-chin", "strong-nose"}
UNDER_HEADWEAR = {"strong-nose", "big-beard", "big-ears"}
# Pairs of which only one is pushed: the harmful, and then the opposites.
APART = [
    *({"strong-nose", other} for other in ("big-beard", "small-chin", "bold-brows", "big-ears")),
    {"big-ears", "wide-mouth"},
    {"big-eyes", "wide-mouth"},  # which together stare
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
    if fullness_of_lips(reading.traits) > 0.5:
        barred = barred | ROUND_FULL_LIPS
    return [name for name in reading.amounts if name not in barred]


def goes_with(trait: str, others: Collection[str]) -> bool:
    return not any({trait, other} in APART for other in others)
