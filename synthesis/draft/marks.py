"""What a draft is made of. Marks have no resolution of their own, so they are sharp at any size."""

from dataclasses import dataclass, field
from enum import IntEnum

from synthesis.arrays import Array, Field, Points
from synthesis.view import View


class Region(IntEnum):
    BACKDROP = 0
    THINGS = 1  # clothes, hats, glasses, scenery
    SKIN = 2
    HAIR = 3
    FEATURE = 4  # eyes, brows, lips, teeth


class Line(IntEnum):
    """Kinds of ink line, in the order in which they are drawn. A style has a pen for each."""

    DETAIL = 0
    STRAND = 1
    FEATURE = 2
    OUTLINE = 3


@dataclass(frozen=True, eq=False)
class Shape:
    """An area, as the distance to its edge in pixels: positive inside, and exact only near the edge."""

    distance: Field
    origin: tuple[int, int] = (0, 0)  # of the array in its layer


@dataclass(frozen=True, eq=False)
class Stroke:
    points: Points
    radii: Array  # half the width at each point


@dataclass(frozen=True, eq=False)
class Wash:
    """One flat colour."""

    area: Shape | list[Stroke]
    colour: Array  # CIELAB
    region: Region
    shade: float = 0  # -1 for deep shadow to 1 for a highlight, whatever the colour


@dataclass(eq=False)
class Layer:
    """Marks in the pixels of one view; later washes cover earlier ones."""

    view: View
    fine: bool = False  # eyes, lips and glasses stay crisp, even in a medium that runs
    washes: list[Wash] = field(default_factory=list)
    lines: dict[Line, list[Stroke]] = field(default_factory=lambda: {kind: [] for kind in Line})
