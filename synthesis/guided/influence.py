"""Where a point of a drawing came from: figure 5 of the 2011 paper."""

from dataclasses import dataclass

from synthesis.imaging.arrays import Image


@dataclass(frozen=True, eq=False)
class Influence:
    """One example patch behind a point."""

    example: str  # its name in training
    picture: Image  # the example's drawing, small, and mirrored if the patch was
    box: tuple[float, ...]  # the patch's left, top, right and bottom, as shares of the picture
    share: float  # of the point; those of all its patches add up to 1
    # Each from 0 to 1: photo to photo, photo to drawing, smoothness and position.
    weights: tuple[float, float, float, float] | None = None
    part: str = ""  # instead of those, in a cartoon style: the kind of part that was cut from the box
