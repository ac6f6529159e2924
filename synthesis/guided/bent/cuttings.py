"""What large patches are cut from. Places are in the pixels of an example's guides."""

from dataclasses import dataclass
from typing import NamedTuple

from synthesis.imaging.arrays import Array, Field, Image, Points


class Strips(NamedTuple):
    paths: Points  # (strips, KNOTS, 2): the middle of each
    looks: Array  # (strips, LOOKS): what each is matched on


@dataclass(frozen=True, eq=False)
class Cuttings:
    """Of one example, beside its texture."""

    strokes: Strips  # of hair and cloth
    lines: Strips
    inks: Image  # (lines, rows, columns): each line straightened, as how much of each pixel it covers
    edges: Strips  # of hair
    mattes: Image  # (edges, rows, columns): see `synthesis.guided.bent.edges`
    points: Points  # the mesh of its face
    likeness: Field  # see `synthesis.guided.bent.likeness`
    washes: Image  # (2 or 0, side, side, 3): see `synthesis.guided.bent.paper`


class Source(NamedTuple):
    """An example, ready to cut from."""

    exemplar: int  # its number in the library
    texture: Image  # with one channel if it is grey
    cuttings: Cuttings
    zoom: float  # of the texture against the guides
    face_size: float


class Piece(NamedTuple):
    """A patch that was chosen."""

    source: Source
    outline: Points  # points that span it
    costs: Array  # −log of w1 to w4
