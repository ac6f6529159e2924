"""A picture with its labels."""

from dataclasses import dataclass

from synthesis.imaging.arrays import Array, Image, Points
from synthesis.training.cartoon.parsing import Label

SIDE = 448  # of every example


def any_of(*labels: Label) -> int:
    """A pixel's label is a set, one bit for each, since some pixels could fairly be several things."""
    return sum(1 << label for label in set(labels))


ANYTHING = any_of(*Label)


@dataclass
class Example:
    picture: Image
    labels: Array  # uint16, see `any_of`
    head: Array  # uint8, 255 in the bare head
    points: Points | None  # None if there is no face; NaN for a point that is not known
    stylised: bool = True
