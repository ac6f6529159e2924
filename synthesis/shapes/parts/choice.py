"""Choosing the artist's part that is most like the sitter's feature."""

from collections.abc import Callable

import numpy as np

from synthesis.imaging.polygons import pieces
from synthesis.shapes.parts.contours import profile
from synthesis.shapes.parts.kit import Kit, Part
from synthesis.shapes.parts.traits import Traits

# The expressions that anyone may be given, and the cost of each. Brows are levelled, and the line of a sad
# mouth is turned over, so those will do at a price.
EVERYDAY: dict[str, dict[str, float]] = {
    "eyes": {"neutral": 0},
    "brows": {"neutral": 0, "surprise": 1, "thinking": 1.5, "sad": 1.5, "angry": 4},
    "nose": {"neutral": 0},
    "mouth": {"smile": 0, "neutral": 2, "sad": 6, "laugh": 14},
    "cheeks": {"neutral": 0},
    "ears": {"neutral": 0},
    "body": {"neutral": 0},
}
LAUGHING_MOUTH: dict[str, float] = {"laugh": 0, "smile": 4, "neutral": 8, "sad": 10}
SHUT_EYES: dict[str, float] = {"laugh": 0, "sleepy": 1, "neutral": 5}
WEIGHTS = {"eyes": (0.5, 0.8, 0.2), "brows": (0.7, 0.2, 0.1), "mouth": (0.3, 0.3, 0.5), "body": (0.6, 0.9, 0.7)}
USUAL_WEIGHTS, DOUBT = (0.4, 0.4, 0.4), 4
LINE = 0.35  # in thickness, as a share of half a mouth's width
SPOILED = 1.2  # a doubt


def everyday_parts(kit: Kit, kind: str) -> list[Part]:
    count = 2 if kind in ("eyes", "brows") else 1
    return [
        part
        for part in kit.parts
        if part.kind == kind
        and part.expression in EVERYDAY[kind]
        and len(part.pieces) >= count
        and _can_be_turned_over(part)
    ]


def fittest(kit: Kit, kind: str, expression: str, is_fit: Callable[[Part], bool]) -> Part | None:
    """The most cleanly cut of the parts that show this."""
    count = 2 if kind in ("eyes", "brows") else 1
    parts = [part for part in kit.parts if (part.kind, part.expression, len(part.pieces)) == (kind, expression, count)]
    return next(
        filter(is_fit, sorted((each for each in parts if each.doubt < SPOILED), key=lambda part: part.doubt)), None
    )


def _can_be_turned_over(part: Part) -> bool:
    """If it needs to be: lips and teeth cannot."""
    if (part.kind, part.expression) != ("mouth", "sad"):
        return True
    shape = part.pieces[0].shape
    return len(pieces(shape, 0.15 * shape.area)) == 1 and profile(shape).thickness < LINE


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
        key=lambda part: (
            costs[part.expression] + DOUBT * part.doubt + float(np.square(part.traits - wanted).clip(0, 4) @ weights)
        ),
        default=None,
    )
