"""What is known of how a cartoonist builds a face: their proportions, and the parts cut from their drawings.

In the artist's space every head has the same area and centre, and one that is turned looks to the right.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import Shape, shifted, transformed, union

HEAD_AREA, HEAD_CENTRE = 8200, np.array([0.0, 10.0])
FOOT = 200  # A body that reaches this far down goes on out of the picture.
RAYS = 144
ANGLES = np.linspace(0, 2 * np.pi, RAYS, endpoint=False)  # clockwise from the right
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
TRAITS = 3  # of each part; traits.py names them


class Role(IntEnum):
    """Whose colour a mark takes."""

    OWN = 0  # the artist's: ink, whites, the inside of a mouth
    SKIN = 1
    HAIR = 2
    IRIS = 3
    CLOTHES = 4
    SHIRT = 5


@dataclass(frozen=True, eq=False)
class Mark:
    shape: Shape
    role: Role
    colour: Array  # CIELAB for the artist's own, and otherwise factors on the red, green and blue of the sitter's


@dataclass(frozen=True, eq=False)
class Piece:
    """One eye, one brow or one ear, or the whole of another part."""

    marks: tuple[Mark, ...]  # from the back
    find_shape: Callable[[], Shape] | None = None  # where that is quicker than uniting the marks

    @cached_property
    def shape(self) -> Shape:
        return self.find_shape() if self.find_shape else union(mark.shape for mark in self.marks)

    @cached_property
    def corners(self) -> Points:
        return np.reshape(self.shape.bounds, (2, 2))

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def size(self) -> Array:
        return np.asarray(self.corners[1] - self.corners[0])

    def moved(self, move: Callable[[Points], Points]) -> "Piece":
        return self._changed(lambda shape: transformed(shape, move))

    def within(self, shape: Shape) -> "Piece":
        return Piece(tuple(replace(mark, shape=mark.shape & shape) for mark in self.marks))

    def shifted(self, by: Array) -> "Piece":
        right, down = by
        return self._changed(lambda shape: shifted(shape, right, down)) if right or down else self

    def _changed(self, change: Callable[[Shape], Shape]) -> "Piece":
        return Piece(tuple(replace(mark, shape=change(mark.shape)) for mark in self.marks), lambda: change(self.shape))


@dataclass(frozen=True, eq=False)
class Part:
    kind: str  # eyes, brows, nose, mouth, cheeks, ears or body
    example: str
    pieces: tuple[Piece, ...]  # from the left
    box: tuple[float, ...]  # in the example's picture, as shares of it
    expression: str
    traits: Array  # in standard deviations: what it stands for, as traits.py measures a sitter
    doubt: float  # 0 for a clean cut of a usual part, and above 1 for one to avoid


@dataclass(frozen=True, eq=False)
class Kit:
    radii: Array  # of the bare head, along `DIRECTIONS` from its centre
    outline: Array  # half the width of the line round it there; 0 where the artist leaves it out
    places: Mapping[str, Points]  # by kind of part, the usual centre of each piece
    parts: tuple[Part, ...]
    turn: float  # how far the features lie to the right, in half widths of the head
    head_share: float  # of the picture's height, that a head of 100 takes
    hair_volume: float  # a factor on how far hair stands out from the skull
    hair_points: float  # from 0, for blunt and smooth hair, to 1 for hair in sharp locks
    hairline: float  # the usual one, as a share of the way from the eyes to the crown

    @cached_property
    def pen(self) -> float:
        """Half the usual width of an outline."""
        drawn = self.outline[self.outline > 0]
        return float(np.median(drawn)) if len(drawn) else 0

    @cached_property
    def has_shoulders(self) -> bool:
        return any(part.kind == "body" and part.pieces[0].size[0] > 110 for part in self.parts)


def radius_towards(radii: Array, offsets: Points) -> Array:
    turn = np.arctan2(offsets[..., 1], offsets[..., 0]) / (2 * np.pi) % 1
    return np.asarray(np.interp(turn * RAYS, np.arange(RAYS + 1), np.concatenate([radii, radii[:1]])))


def radii_of(outline: Points, centre: Array) -> Array:
    """Of an outline that goes once round the centre."""
    offsets = outline - centre
    angles = np.arctan2(offsets[:, 1], offsets[:, 0])
    return np.asarray(np.interp(ANGLES, angles, np.linalg.norm(offsets, axis=1), period=2 * np.pi))


def on_other_head(piece: Piece, kind: str, radii: Array, other: Array) -> Piece:
    """An ear stays on the edge of the head, and a body beneath the chin."""
    if kind == "body":
        return piece.shifted(np.array([0, (other * DIRECTIONS[:, 1]).max() - (radii * DIRECTIONS[:, 1]).max()]))
    outwards = piece.centre - HEAD_CENTRE
    return piece.shifted(outwards / (np.linalg.norm(outwards) + 1e-6) * radius_towards(other - radii, outwards))
