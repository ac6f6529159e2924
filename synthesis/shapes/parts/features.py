"""The artist's eyes, brows, nose and mouth, bent towards the sitter's and set on the head."""

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import curve, ellipse, ribbon, shifted, swollen
from synthesis.shapes.parts.bending import Feature, placed
from synthesis.shapes.parts.choice import choose
from synthesis.shapes.parts.contours import profile
from synthesis.shapes.parts.head import ArtistHead
from synthesis.shapes.parts.kit import Mark, Part, Piece, Role
from synthesis.shapes.parts.pen import INK
from synthesis.shapes.parts.traits import Traits

# How the log width and height grow with each trait by which the sitter differs from the part.
STRETCH = {
    "eyes": [(0, 0.06), (0, 0), (0.04, 0.03)],
    "brows": [(0, 0.14), (0, 0), (0.04, 0)],
    "nose": [(0.08, 0), (0, 0.07), (0, 0)],
    "mouth": [(0, 0), (0.08, 0.03), (0, 0)],
}
PUSHED_BY = {
    "eyes": ("big-eyes",),
    "brows": ("bold-brows",),
    "nose": ("strong-nose", "button-nose"),
    "mouth": ("wide-mouth", "small-mouth"),
}
MOST_STRETCH, OWN_PLACE = 0.24, 0.4  # the second is the share of a part's own offset that it keeps
BROW_SLOPES = (-0.2, 0.03)  # Outside these a cartoon frets or scowls.
LEAST_SMILE, SMILE_BY_TRAIT, MOST_BEND = 0.27, 0.07, 0.22
GAP, CHEEK_ROOM = 1.6, 3.5  # between features, and beside the far eye
DOWN, AWAY_FROM_EYE = np.array([0, 1]), np.array([-0.7, 0.7])  # It is the far eye that a turned nose meets.


def build_features(head: ArtistHead, traits: Traits, upper_lip: float) -> dict[str, Feature]:
    """`upper_lip` is the room that a moustache needs."""
    features = {}
    for kind in ("eyes", "brows", "nose", "mouth"):
        if kind in head.kit.places and (part := choose(head.kit, kind, traits)):
            features[kind] = Feature(part, _bent(head, part, traits))
        elif kind in ("eyes", "mouth"):
            features[kind] = Feature(None, _plain(head, kind))
    eyes, (mouth,) = features["eyes"].pieces, features["mouth"].pieces
    # On a narrower face than the artist's, a turned head's far eye would run into the outline.
    room = swollen(head.shape, -head.kit.pen).exterior.distance(eyes[-1].shape)
    aside = np.array([-max(CHEEK_ROOM - room, 0) * bool(head.kit.turn), 0])
    for kind in features.keys() & {"eyes", "brows"}:
        features[kind].pieces[:] = [piece.shifted(aside) for piece in features[kind].pieces]
    if brows := features.get("brows"):
        rise = max(_overlap(brow, eye) for brow, eye in zip(brows.pieces, eyes, strict=True))
        brows.pieces[:] = [brow.shifted(-rise * DOWN) for brow in brows.pieces]
    if nose := features.get("nose"):
        clear = max(_overlap(eye, nose.pieces[0], AWAY_FROM_EYE) for eye in eyes)
        nose.pieces[0] = nose.pieces[0].shifted(clear * AWAY_FROM_EYE)
    features["mouth"].pieces[0] = clear_of_nose(mouth, nose, head, upper_lip)
    return features


def clear_of_nose(mouth: Piece, nose: Feature | None, head: ArtistHead, upper_lip: float, tries: int = 5) -> Piece:
    """And smaller, by up to `tries` steps, if it would cross the outline."""
    if nose:
        lacking = min(upper_lip - mouth.corners[0, 1] + nose.pieces[0].corners[1, 1], 0.7 * upper_lip)
        mouth = mouth.shifted(max(_overlap(nose.pieces[0], mouth), lacking) * DOWN)
    face, top = swollen(head.shape, -head.kit.pen - GAP), np.array([mouth.centre[0], mouth.corners[0, 1]])
    for _ in range(tries):
        if face.contains(mouth.shape):
            break
        mouth = mouth.moved(lambda points: top + 0.93 * (points - top) - (0.04 * top[0], 0.2))
    return mouth


def _bent(head: ArtistHead, part: Part, traits: Traits) -> list[Piece]:
    kind, wanted = part.kind, traits.of(part.kind)
    stretch = np.exp(np.clip((wanted - 0.5 * part.traits) @ STRETCH[kind], -MOST_STRETCH, MOST_STRETCH))
    stretch *= head.rig.head.growth(*PUSHED_BY[kind]) ** np.array([0.3 if kind == "brows" else 1, 1])
    pieces, own = part.pieces, np.array([piece.centre for piece in part.pieces])
    if (kind, part.expression) == ("mouth", "sad"):
        pieces = (pieces[0].moved(lambda points: 2 * own[0] - points),)
    # The two of a pair keep their places beside each other, and the brows of a shocked face come down.
    offsets = own - head.kit.places[kind]
    offsets -= (1 - OWN_PLACE) * offsets.mean(axis=0)
    slopes, bend = [0.0, 0.0], 0.0
    if kind == "brows":
        offsets[:, 1] = offsets[:, 1].mean() * (part.expression == "neutral")
        left, right = (profile(piece.shape).slope for piece in part.pieces)
        change = np.clip(1.5 * traits.brow_slope - 0.07, *BROW_SLOPES) - (left - right) / 2
        tilt = (left + right) / 2 * (part.expression != "neutral")
        slopes = [change - tilt, -change - tilt]
    if kind == "mouth" and part.expression != "laugh":
        smile = LEAST_SMILE + SMILE_BY_TRAIT * max(wanted[0], -1) + 0.15 * traits.is_laughing
        drawn = profile(pieces[0].shape)
        bend = float(np.clip(smile - drawn.bend, 0, MOST_BEND))
        slopes = [-0.6 * drawn.slope]  # A lopsided one smirks.
    if kind == "mouth" and part.expression == "laugh" and not traits.is_laughing:
        stretch *= (0.85, 0.7)
    return [
        placed(piece, place, stretch, slope, bend)
        for piece, place, slope in zip(pieces, head.places(kind) + offsets, slopes, strict=False)
    ]


def _plain(head: ArtistHead, kind: str) -> list[Piece]:
    if kind == "eyes":
        return [Piece((Mark(ellipse(place, 2.6, 3.6), Role.OWN, INK),)) for place in head.places(kind)]
    line = head.places(kind)[0] + curve((-9, -1.5), (0, 1.5), (9, -1.5))
    return [Piece((Mark(swollen(ribbon(line, 0.1), max(head.kit.pen, 0.9) - 0.1), Role.OWN, INK),))]


def _overlap(upper: Piece, lower: Piece, way: Array = DOWN) -> float:
    """How far the lower must move that way to be clear of the upper."""
    for shift in np.arange(0, 8.0):
        if shifted(lower.shape, *shift * way).distance(upper.shape) > GAP:
            return float(shift)
    return 0  # The artist draws them so.
