"""Which of a sitter's traits stand out, and how hard each is pushed."""

from collections.abc import Mapping

import numpy as np

from synthesis.caricature.traits.face_moves import SHAPES
from synthesis.caricature.traits.kindness import allowed, goes_with
from synthesis.caricature.traits.manner import Manner
from synthesis.caricature.traits.measures import Reading
from synthesis.caricature.traits.norms import rarities
from synthesis.imaging.fields import ramp

COUNT, FAINT = 3, 0.6  # A last trait that stands out less than this is left alone.
ALIKE = ({"square-jaw", "strong-chin"}, {"round-face", "small-chin"})
# How much a trait catches the eye, against another that is as rare.
SHOWINESS = {
    "big-glasses": 1.5,
    **dict.fromkeys(("big-beard", "big-moustache", "bald-head", "big-hair"), 1.4),
    "tall-hair": 1.15,
    **dict.fromkeys(("pointed-chin", "arched-brows"), 0.85),
    **dict.fromkeys(("small-chin", "high-forehead"), 0.8),
    **dict.fromkeys(("high-cheekbones", "long-neck", "button-nose", "wide-mouth"), 0.6),
    "strong-nose": 0.7,
    "small-mouth": 0.4,
}
PUSH_BY_RARITY = ((0, 1.6), (0.7, 1))
LACKING = (-2.2, -0.8)  # the rarities below which a sitter has the opposite of a trait, and is not given it


def standing_out(reading: Reading, manner: Manner) -> list[str]:
    """The strongest first. One is always of the face's shape, since hair and glasses alone make no caricature."""
    rarity = rarities(reading)
    merit = {name: rarity[name] * SHOWINESS.get(name, 1) * manner.reach[name] ** 0.5 for name in allowed(reading)}
    ranked = sorted(merit, key=lambda name: -merit[name])
    chosen: list[str] = []
    for name in (name for name in ranked if goes_with(name, chosen) and not _repeats(name, chosen)):
        if len(chosen) < COUNT - 1:
            chosen.append(name)
        elif name in SHAPES if set(chosen).isdisjoint(SHAPES) else merit[name] > FAINT:
            return [*chosen, name]
    return chosen


def _repeats(trait: str, chosen: list[str]) -> bool:
    """Whether it says much the same as one of these, and so would only double its push."""
    return any({trait, other} in ALIKE for other in chosen)


def pushes_for(reading: Reading, manner: Manner, levels: Mapping[str, float]) -> dict[str, float]:
    """`levels` are 1 for a trait that is pushed as the artist would. Of two that clash, the earlier holds."""
    rarity, possible = rarities(reading), allowed(reading)
    pushes: dict[str, float] = {}
    for name, level in levels.items():
        if level and name in possible and goes_with(name, pushes):
            pushes[name] = level * manner.reach[name] * float(np.interp(rarity[name], *PUSH_BY_RARITY))
    company = [(min(levels[name], 1) / len(levels), manner.company(name)) for name in pushes]
    along = {
        name: float(ramp(rarity[name], *LACKING)) * sum(share * each[name] for share, each in company)
        for name in possible
        if name not in levels
    }
    for name in sorted(along, key=lambda name: -along[name]):
        if along[name] > 0.05 and goes_with(name, pushes):
            pushes[name] = along[name]
    return pushes
