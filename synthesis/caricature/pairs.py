"""An example as an artist keeps it: the shape of a face, and where its key points were drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from synthesis.errors import ExampleError
from synthesis.face.key_points import KEY_POINTS
from synthesis.face.landmarks import Face
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.procrustes import aligned

# How far the key points move, in face sizes. The starter artist's pairs lie between 0.01 and 0.04.
LEAST_SIZE, MOST_SIZE = 0.002, 0.25


@dataclass(frozen=True, eq=False)
class ShapePair:
    name: str
    face: Face  # in the photo's pixels
    drawn: Points  # the key points, in the drawing's pixels
    # By how many face sizes the drawing enlarges each trait beyond the landmarks that both pictures show.
    growths: Mapping[str, float] = field(default_factory=dict)

    @cached_property
    def traits(self) -> Array:
        """The paper's ΔS, as weights on the shape model's modes."""
        return shape_model().traits(self.face)

    @cached_property
    def movement(self) -> Array:
        """The paper's ΔS': (100, 2), as if the face looked straight ahead, and averaged with its mirror image."""
        model, points = shape_model(), self.face.points[KEY_POINTS].astype(np.float64)
        return model.symmetrical((aligned(self.drawn, points) - points) @ np.linalg.inv(model.projection(self.face)))

    def checked(self) -> "ShapePair":
        """Raises `ExampleError` if nothing can be learned from the pair."""
        try:
            with np.errstate(all="raise", under="ignore"):
                size = float(size_of(self.movement))
        except (FloatingPointError, np.linalg.LinAlgError):
            size = np.inf
        if size < LEAST_SIZE:
            raise ExampleError("the face in the drawing has the same shape as that in the photo")
        if not size <= MOST_SIZE:
            raise ExampleError("the landmarks of the drawing are too unlike those of the photo")
        return self


def size_of(movement: Array) -> Array:
    """The root mean square distance, of one movement or each of several."""
    return np.asarray(np.sqrt(np.mean(np.sum(movement**2, axis=-1), axis=-1)))


def is_wild(guess: Array, movements: Array) -> bool:
    """Whether a guess is far beyond all that the artist did, as when near-identical faces get huge weights."""
    return bool(size_of(guess) > 2 * size_of(movements).max())
