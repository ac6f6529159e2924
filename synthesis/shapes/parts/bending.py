"""A feature that is cut from an artist's drawing, and the ways in which it is bent to suit a face."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from synthesis.imaging.arrays import Array, Points
from synthesis.shapes.parts.kit import Part, Piece


class Feature(NamedTuple):
    part: Part | None  # none if the artist has no fit one, and it is drawn in their pen
    pieces: list[Piece]


def placed(piece: Piece, place: Array, stretch: Array, slope: float = 0, bend: float = 0) -> Piece:
    half, angle = piece.size[0] / 2, np.arctan(slope)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])

    def move(points: Points) -> Points:
        offsets = points - piece.centre
        offsets[:, 1] -= bend * half * ((offsets[:, 0] / half) ** 2 - 0.4)
        return np.asarray(place + offsets @ turn * stretch)

    return piece.moved(move)


def refined(piece: Piece) -> Piece:
    """With enough points along its straight edges for a strong bend."""
    return Piece(tuple(replace(mark, shape=shapely.segmentize(mark.shape, 1)) for mark in piece.marks))
