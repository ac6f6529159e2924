"""Turning a sitter's usual features, in an artist's hand, into those of an expression."""

import numpy as np

from synthesis.shapes.expression import Expression
from synthesis.shapes.parts.bending import Feature, placed, refined
from synthesis.shapes.parts.contours import profile
from synthesis.shapes.parts.features import clear_of_nose
from synthesis.shapes.parts.head import ArtistHead
from synthesis.shapes.parts.kit import Piece
from synthesis.shapes.parts.lids import set_eyes
from synthesis.shapes.parts.lips import set_mouth
from synthesis.shapes.parts.pen import Pen

SLOPES, BENDS = ((-1, 0, 1), (0.5, -0.08, -0.5)), (0.08, 0.2)  # of brows by worry; and of angry and worried ones
ARCH = np.array([(-8, 1), (-4, -0.4), (0, -0.9), (4, -0.4), (8, 1)])
GAP = 1.2  # between a brow and its eye


def set_features(
    head: ArtistHead, usual: dict[str, Feature], expression: Expression, upper_lip: float
) -> dict[str, list[Feature]]:
    """`upper_lip` is the room that a moustache needs."""
    # A turned head winks and queries with its near side, which is the left here.
    expression = expression.mirrored() if head.kit.turn else expression
    eyes = set_eyes(head.kit, usual["eyes"], expression, head.rig.skin)
    width = float(np.clip(usual["mouth"].pieces[0].size[0] / 26, 0.92, 1.1))
    part, (mouth,) = set_mouth(head.kit, head.places("mouth")[0], expression, width)
    features = {
        "mouth": [Feature(part, [clear_of_nose(mouth, usual.get("nose"), head, upper_lip, tries=9)])],
        "eyes": eyes,
        "brows": [_set_brows(head, usual, [eye.pieces[0] for eye in eyes], expression)],
    }
    return features | ({"nose": [usual["nose"]]} if "nose" in usual else {})


def _set_brows(head: ArtistHead, usual: dict[str, Feature], eyes: list[Piece], expression: Expression) -> Feature:
    """The sitter's own are bent, since another pair would change who it is."""
    worry = expression.worry
    if not (brows := usual.get("brows")):
        # An artist who leaves them out still needs them for these.
        if abs(worry) < 0.5 and np.ptp(expression.brows_up) < 1.5:
            return Feature(None, [])
        tops = [np.array([eye.centre[0], eye.corners[0, 1] - 6]) for eye in usual["eyes"].pieces]
        brows = Feature(None, [Piece((Pen.of(head.kit).line(top + ARCH),)) for top in tops])
    pieces = []
    for side, brow, eye, raised in zip((-1, 1), brows.pieces, eyes, expression.brows_up, strict=True):
        own = profile(brow.shape)
        slope = abs(worry) * (-side * np.interp(np.sign(worry), *SLOPES) - own.slope) + 0.3 * side * min(raised, 0)
        bend = abs(worry) * (BENDS[worry > 0] - own.bend) - 0.24 * raised * (1 - abs(worry))
        rise = (5 if raised > 0 else 3.5) * raised + 1.2 * max(worry, 0) + 2 * bool(head.rig.features.glasses)
        brow = placed(refined(brow), brow.centre - (0, rise), np.full(2, 1 + 0.1 * abs(worry)), slope, bend)
        for _ in range(8):
            if brow.shape.distance(eye.shape) > GAP:
                break
            brow = brow.shifted(np.array([0, -1]))
        pieces.append(brow)
    return Feature(brows.part, pieces)
