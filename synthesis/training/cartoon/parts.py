"""Comparing the parts of one kind with each other: which are usual and cleanly cut, and what each stands for."""

from collections.abc import Mapping

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.shapes.parts.choice import EVERYDAY
from synthesis.shapes.parts.kit import Part, Piece, on_other_head
from synthesis.shapes.parts.traits import Traits
from synthesis.training.cartoon.reading import Reading

# Measures that differ by less than these are not told apart.
LEAST_SPREADS = {
    "eyes": (0.15, 1, 0.12),
    "brows": (0.2, 0.1, 0.15),
    "nose": (0.15, 0.2, 1),
    "mouth": (0.1, 0.15, 0.25),
    "body": (4, 0.2, 0.06),
}
# The share of its edge that is hidden: that which does no harm, and that beyond which nothing is worse.
HIDDEN, HIDDEN_FEATURE = {"cheeks": (0, 1), "ears": (0, 2.5), "body": (0.02, 0.3)}, (0.02, 0.6)
CLEAR = 0.25  # of that worst share: a part with no more hidden is a fair measure of the others
ODD_SIZE, ODD_PLACE, ODD_TURN = 0.9, 16, 0.25  # each of which spoils a part: as a log ratio, in units, in half widths
MOST = {"cheeks": 1, "ears": 1, "body": 8}
# The cost of being unlike most others. Unusual eyes are likely to be startled, and unusual ears to wear something.
UNUSUAL = {"eyes": 0.45, "brows": 0.15, "nose": 0.1, "mouth": 0.12, "cheeks": 1, "ears": 6, "body": 1}
FROM_PHOTO = 0.7  # the share of a part's traits that are its sitter's, when there is a photo


def parts_of_kind(
    kind: str, readings: Mapping[str, Reading], sitters: Mapping[str, Traits], radii: Array
) -> list[Part]:
    """`radii` are those of the artist's usual head."""
    cuts = {name: reading.parts[kind] for name, reading in readings.items() if kind in reading.parts}
    if not cuts:
        return []
    count = 2 if kind in ("eyes", "brows") else np.median([len(cut.pieces) for cut in cuts.values()])
    turn = np.median([reading.turn for reading in readings.values()])
    fitted = {name: _on_usual_head(kind, cut.pieces, readings[name], radii) for name, cut in cuts.items()}
    parts, hidden = [], HIDDEN.get(kind, HIDDEN_FEATURE)
    for name, cut in cuts.items():
        # An open mouth is compared with open ones.
        peers = [other for other, each in cuts.items() if _group(kind, each.expression) == _group(kind, cut.expression)]
        measures = np.array([cuts[peer].measures for peer in peers])
        traits = (cut.measures - np.median(measures, axis=0)) / np.maximum(
            measures.std(axis=0), LEAST_SPREADS.get(kind, 1)
        )
        if name in sitters:
            traits += FROM_PHOTO * (sitters[name].of(kind) - traits)
        clear = [peer for peer in peers if cuts[peer].hidden <= max(cut.hidden, CLEAR * hidden[1])]
        doubt = (
            np.interp(cut.hidden, hidden, (0, 2.5))
            + _oddness(kind, fitted[name], [fitted[peer] for peer in clear if peer != name])
            + (abs(readings[name].turn - turn) / ODD_TURN) ** 2
            + 2 * (len(cut.pieces) < count)
            + cut.strain
        )
        parts.append(Part(kind, name, fitted[name], cut.box, cut.expression, traits, float(doubt)))
    parts.sort(key=lambda part: part.doubt)
    return parts[: MOST.get(kind)]


def usual_places(parts: list[Part]) -> Points:
    """Of each piece, among the parts that a sitter is likeliest to get."""
    count = max(len(part.pieces) for part in parts)
    whole = [part for part in parts if len(part.pieces) == count]
    everyday = [part for part in whole if part.expression in EVERYDAY[part.kind]] or whole
    return np.asarray(np.median([[piece.centre for piece in part.pieces] for part in everyday], axis=0))


def _group(kind: str, expression: str) -> str:
    return "shut" if kind == "mouth" and expression in ("neutral", "smile") else expression


def _on_usual_head(kind: str, pieces: tuple[Piece, ...], reading: Reading, radii: Array) -> tuple[Piece, ...]:
    if kind not in ("ears", "body"):
        return pieces
    return tuple(on_other_head(piece, kind, reading.outline.radii, radii) for piece in pieces)


def _oddness(kind: str, own: tuple[Piece, ...], peers: list[tuple[Piece, ...]]) -> float:
    """A bad cut has a size, a place or a number of strokes that the artist's others do not."""

    def summary(pieces: tuple[Piece, ...]) -> Array:
        largest = max(pieces, key=lambda piece: piece.shape.area)
        height = np.mean([piece.centre[1] for piece in pieces]) / ODD_PLACE * (kind != "body")
        edges = np.log(sum(mark.shape.length for mark in largest.marks) / largest.shape.convex_hull.length)
        whole = np.log(sum(piece.shape.area for piece in pieces))
        return np.array([*np.log(largest.size) / ODD_SIZE, height, edges, 0.4 * whole])

    differences = np.array([summary(peer) for peer in peers or [own]]) - summary(own)
    odd = (
        0.5 * np.square(differences).sum(axis=1).min() + UNUSUAL[kind] * np.square(np.median(differences, axis=0)).sum()
    )
    if kind in ("eyes", "brows") and len(own) == 2:
        odd += np.log(own[0].size[1] / own[1].size[1]) ** 2 * (2 if kind == "eyes" else 0.3)
    return float(odd)
