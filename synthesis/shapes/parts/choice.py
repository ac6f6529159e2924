"""Choosing the artist's part that is most like the sitter's feature."""

import numpy as np

from synthesis.shapes.parts.kit import Kit, Part
from synthesis.shapes.parts.traits import Traits

# The expressions that anyone may be given, and the cost of each. Brows are levelled, so any will do at a price.
EVERYDAY: dict[str, dict[str, float]] = {
    "eyes": {"neutral": 0},
    "brows": {"neutral": 0, "surprise": 1, "thinking": 1.5, "sad": 2.5, "angry": 4},
    "nose": {"neutral": 0},
    "mouth": {"smile": 0, "neutral": 1, "laugh": 30},
    "cheeks": {"neutral": 0},
    "ears": {"neutral": 0},
    "body": {"neutral": 0},
}
LAUGHING_MOUTH, SHUT_EYES = {"laugh": 0, "smile": 4, "neutral": 8}, {"laugh": 0, "sleepy": 1, "neutral": 5}
WEIGHTS = {"eyes": (0.5, 0.8, 0.2), "brows": (0.7, 0.2, 0.1), "mouth": (0.3, 0.3, 0.5)}
USUAL_WEIGHTS, DOUBT = (0.4, 0.4, 0.4), 4
SPOILED = 1.2  # a doubt


def everyday_parts(kit: Kit, kind: str) -> list[Part]:
    count = 2 if kind in ("eyes", "brows") else 1
    return [
        part
        for part in kit.parts
        if part.kind == kind and part.expression in EVERYDAY[kind] and len(part.pieces) >= count
    ]


def choose(kit: Kit, kind: str, traits: Traits) -> Part | None:
    costs, parts = EVERYDAY[kind], everyday_parts(kit, kind)
    if kind == "mouth" and traits.is_laughing:
        costs = LAUGHING_MOUTH
    if kind == "eyes" and traits.has_shut_eyes:
        costs = SHUT_EYES
        parts = [part for part in kit.parts if part.kind == kind and part.expression in costs and len(part.pieces) == 2]
    wanted, weights = traits.of(kind), WEIGHTS.get(kind, USUAL_WEIGHTS)
    return min(
        parts,
        key=lambda part: costs[part.expression] + DOUBT * part.doubt + float(np.square(part.traits - wanted) @ weights),
        default=None,
    )
