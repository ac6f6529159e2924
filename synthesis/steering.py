"""The traits that a caricature can push, and what a user says of how hard. Nothing here is slow to import."""

import re
from numbers import Real
from typing import Any

from synthesis.errors import OptionError

# These move the landmarks of the face.
FACE_TRAITS = (
    *("long-face", "round-face", "square-jaw", "pointed-chin", "strong-chin", "small-chin", "high-cheekbones"),
    *("arched-brows", "big-eyes", "strong-nose", "button-nose", "wide-mouth", "small-mouth"),
)
# These are measured beyond the landmarks, and only some people have them.
OUTER_TRAITS = (
    *("high-forehead", "bald-head", "tall-hair", "big-hair", "big-ears", "bold-brows"),
    *("big-glasses", "big-moustache", "big-beard", "long-neck"),
)
TRAITS = FACE_TRAITS + OUTER_TRAITS
LEVELS = (0, 2)

Steering = tuple[tuple[str, float], ...]


def steering(given: Any) -> Steering:
    """From a mapping of a trait to its level, or its pairs, or text such as `tall-hair=2,big-ears=0`."""
    try:
        levels = dict(map(_parsed, re.findall(r"[^,\s][^,]*", given)) if isinstance(given, str) else given)
    except (TypeError, ValueError):
        raise OptionError(f"traits must give each a level, as in tall-hair=2,big-ears=0, not {given!r}") from None
    for name, level in levels.items():
        if name not in TRAITS:
            raise OptionError(f"traits must be some of {', '.join(TRAITS)}, not {name!r}")
        if not isinstance(level, Real) or not LEVELS[0] <= float(level) <= LEVELS[1]:
            raise OptionError(f"the level of traits must be from {LEVELS[0]} to {LEVELS[1]}, not {level!r} for {name}")
    return tuple((name, float(levels[name])) for name in TRAITS if name in levels)


def words_for(trait: str) -> str:
    return trait.replace("-", " ")


def _parsed(text: str) -> tuple[str, float]:
    name, level = text.split("=")
    return "-".join(name.split()), float(level)
