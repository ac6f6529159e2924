"""One sitter's pushes at a strength, and what they do to the key points of the face."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synthesis.caricature.traits.face_moves import SHAPES, face_moves, reshaping
from synthesis.caricature.traits.kindness import gentleness, shape_kept
from synthesis.caricature.traits.measures import Reading
from synthesis.caricature.traits.norms import rarities
from synthesis.imaging.arrays import Array
from synthesis.imaging.fields import ramp

# A push at a strength. The second doubling does less, and some traits stop sooner, so that nobody becomes a monster.
EASING = ((0, 1, 2, 4), (0, 1, 1.9, 2.5))
MOST = {
    "big-eyes": 1.2,
    "button-nose": 1.1,
    "strong-nose": 1.4,
    "arched-brows": 1.1,
    "bold-brows": 1.1,
    "high-forehead": 1.1,
    "bald-head": 1.1,
    "wide-mouth": 1.3,
    "big-glasses": 1.6,
    "big-bow-tie": 1.3,
    "big-beard": 1.3,
    **dict.fromkeys(SHAPES, 1.5),
}
# Traits that lengthen the head, widen it, raise its brows or bend its outline share the room, or it would be a tower.
SHARING = (
    ("long-face", "strong-chin", "high-forehead", "bald-head", "big-beard"),
    ("round-face", "small-chin", "big-glasses"),
    ("arched-brows", "bold-brows"),
    SHAPES,
)
MOST_LEEWAY = 1.25
OWN = 2.6  # the share of the sitter's whole difference from the mean face that goes with a push of its shape
MOST_OWN = 1.25  # in pushes
SURENESS = ((0.4, 1.5), (0.2, 0.6))  # A shape that is hardly there, by its rarity, leaves more to that difference.
BRIGHTER = ((0, 1.1, 1.8), (0, 0.35, 0.9))  # the push that the eyes get, by the hardest of the others
PLAYED_DOWN, ORDINARY = 0.12, (0, 0.6)  # in pushes; and the rarities between which a nose becomes nothing to remark on


@dataclass(frozen=True, eq=False)
class Plan:
    reading: Reading
    wanted: Mapping[str, float]  # the pushes at strength 1
    strength: float
    habits: Mapping[str, float]  # the artist's

    @cached_property
    def pushes(self) -> dict[str, float]:
        pushes = {name: self.strength * push for name, push in self.wanted.items()}
        for names in SHARING:
            crowding = max(sum(min(self.wanted.get(name, 0), 1) for name in names), 1) ** 0.5
            pushes |= {name: pushes[name] / crowding for name in names if name in pushes}
        eased = {name: min(float(np.interp(push, *EASING)), MOST.get(name, np.inf)) for name, push in pushes.items()}
        return {name: push * gentleness(name, self.reading) for name, push in eased.items()}

    @property
    def leeway(self) -> float:
        """How many times wider the limits of kindness are than at strength 1."""
        return min(self.strength, MOST_LEEWAY)

    @property
    def movement(self) -> Array:
        """(100, 2), as on the mean face."""
        moves, pushes, rarity = face_moves(), self.pushes, rarities(self.reading)
        shape, hardest = max(pushes.get(name, 0) for name in SHAPES), max(pushes.values(), default=0)
        movement = OWN * min(shape, MOST_OWN) * self.reading.difference
        for name in (name for name in SHAPES if name in pushes):
            movement += pushes[name] * max(np.interp(rarity[name], *SURENESS), min(self.habits[name], 1)) * moves[name]
        movement = self.leeway * shape_kept(reshaping(movement) / self.leeway, self.reading)
        movement += sum(pushes[name] * moves[name] for name in moves if name in pushes and name not in SHAPES)
        # Eyes keep up with a head that grows round them, or they would look mean. Glasses that grow see to that.
        wanting = np.interp(hardest, *BRIGHTER) - pushes.get("big-eyes", 0) / 2 - pushes.get("big-glasses", 0)
        movement += max(wanting, 0) * moves["big-eyes"]
        if "button-nose" in rarity and not {"strong-nose", "button-nose"} & pushes.keys():
            movement += (
                PLAYED_DOWN * min(shape, MOST_OWN) * ramp(rarity["button-nose"], *ORDINARY) * moves["button-nose"]
            )
        return reshaping(movement)
