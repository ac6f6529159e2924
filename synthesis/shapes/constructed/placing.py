"""How one person's bust sits in the picture."""

from dataclasses import dataclass
from enum import Enum, auto

from synthesis.imaging.arrays import Points


class Below(Enum):
    """What is drawn beneath the head."""

    SHOULDERS = auto()
    OWN_NECK = auto()  # which joins it to a traced body
    NOTHING = auto()


@dataclass(frozen=True, eq=False)
class Placing:
    corners: Points  # the picture's, in the sitter's pixels
    below: Below = Below.SHOULDERS
    tilt: float = 0  # the head's in the picture, in degrees
    boldness: float = 1  # a factor on the lines of a face that is small in the picture
    turned_by_hand: float = 0  # the part of `tilt` that the user asked for
    portrait: Points | None = None  # two opposite corners of a lone sitter's automatic frame, unless that is a bust's
