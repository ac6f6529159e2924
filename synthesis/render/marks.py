"""What a draft is made of. Marks have no resolution of their own, so they are sharp at any size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

import numpy as np
import shapely

from synthesis.face.landmarks import Face
from synthesis.imaging.areas import Area
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.compiling import compiled
from synthesis.imaging.curves import lengths, shares
from synthesis.imaging.polygons import Shape, is_one_ring
from synthesis.imaging.view import View


class Region(IntEnum):
    BACKDROP = 0
    THINGS = 1  # clothes, hats, glasses, scenery
    SKIN = 2
    HAIR = 3
    FEATURE = 4  # eyes, brows, lips, teeth


class Part(StrEnum):
    """What a mark shows, which names its group in a vector file."""

    BACKGROUND = "background"
    CLOTHES = "clothes"  # hats and jewellery too
    BODY = "body"  # the neck, arms and hands
    HAIR = "hair"  # and beard
    FACE = "face"
    EYES = "eyes"  # and brows
    MOUTH = "mouth"
    GLASSES = "glasses"


class Line(IntEnum):
    """Kinds of ink line, in the order in which they are drawn. A style has a pen for each."""

    DETAIL = 0
    STRAND = 1
    FEATURE = 2
    OUTLINE = 3


@dataclass(frozen=True, eq=False)
class Stroke:
    points: Points
    radii: Array  # half the width at each point


@dataclass(frozen=True, eq=False)
class Polygons:
    """An area with exact edges. Each ring ends where it starts, and one inside another is a hole."""

    points: Points
    ends: Array  # of each ring, in the points


def polygons_of(shape: Shape) -> Polygons:
    if is_one_ring(shape):
        return Polygons(points := shapely.get_coordinates(shape), np.array([len(points)]))
    outlines = shapely.get_rings(shapely.get_parts(shape))
    return Polygons(shapely.get_coordinates(outlines), np.cumsum(shapely.get_num_coordinates(outlines), dtype=int))


@dataclass(frozen=True, eq=False)
class Bump:
    """A soft rise in a form, or a groove when its height is negative. Lengths are in the layer's pixels."""

    area: Polygons | list[Stroke]
    height: float
    softness: float


@dataclass(frozen=True, eq=False)
class Form:
    """The volume of a fill, for a medium that lights it. Lengths are in the layer's pixels."""

    roundness: float  # how far in from its edge it stops rising
    lift: float = 0  # above what lies behind, on which it casts a shadow
    gloss: float = 0.2
    bumps: Sequence[Bump] = ()
    blend: float = 0  # the share of its height, from the top, over which it grows out of the form behind


@dataclass(frozen=True)
class Source:
    """The part of an artist's drawing that a fill was cut from."""

    kind: str
    example: str
    box: tuple[float, ...]  # left, top, right and bottom, as shares of the example's picture


@dataclass(frozen=True, eq=False)
class Fill:
    """One flat colour."""

    area: Area | Polygons | list[Stroke]
    colour: Array  # CIELAB
    region: Region
    shade: float = 0  # -1 for deep shadow to 1 for a highlight, whatever the colour
    opacity: float = 1  # This and the next are not for an `Area`.
    softness: float = 0  # the blur of its edge, in the layer's pixels
    line: Line | None = None  # for coloured ink, which a medium with pens of its own draws with those
    is_lighting: bool = False  # a shadow or highlight that a medium with its own light leaves out
    form: Form | None = None
    source: Source | None = None
    part: Part | None = None  # None leaves it to the region


@dataclass(eq=False)
class Layer:
    """Marks in the pixels of one view; later fills cover earlier ones."""

    view: View
    fine: bool = False  # eyes, lips and glasses stay crisp, even in a medium that runs
    fills: list[Fill] = field(default_factory=list)
    lines: dict[Line, list[Stroke]] = field(default_factory=lambda: {kind: [] for kind in Line})


def tapered(points: Points, radius: float | Array, taper: float = 14) -> Stroke:
    """A stroke that swells from a point over `taper` pixels at each end."""
    return Stroke(points, radius * _swelling(lengths(points), float(taper)))


def weighted(points: Points, radii: list[float]) -> Stroke:
    """A stroke whose radius passes through the given values at even intervals."""
    return Stroke(points, np.interp(shares(len(points)), shares(len(radii)), radii))


def tested(strokes: Iterable[Stroke], test: Callable[[Points], Array]) -> Iterator[tuple[Stroke, Array]]:
    """Each with the test's answers for its points. One call for all is much quicker than one for each."""
    if strokes := list(strokes):
        answers, end = test(np.concatenate([stroke.points for stroke in strokes])), 0
        for stroke in strokes:
            start, end = end, end + len(stroke.points)
            yield stroke, answers[start:end]


@compiled
def _swelling(along: Array, taper: float) -> Array:
    shares = np.empty_like(along)
    for i in range(len(along)):
        from_end = min(along[i], along[-1] - along[i]) / max(min(taper, along[-1] / 2), 1e-3)
        shares[i] = 0.1 + 0.9 * np.sin(np.pi / 2 * from_end) if from_end < 1 else 1
    return shares


@dataclass(frozen=True, eq=False)
class Draft:
    frame: View
    view: View  # of the figure and the tone
    layers: list[Layer]
    # Flat colour needs neither of these, so shapes may put off working them out.
    find_figure: Callable[[], Area]
    find_tone: Callable[[], Field]
    faces: list[Face]  # in the photo's pixels
    monochrome: bool

    @property
    def figure(self) -> Area:
        """All that is drawn; the backdrop shows elsewhere."""
        return self.find_figure()

    @property
    def tone(self) -> Field:
        """The log lightness of the guide: the photo, or a picture that lines up with the marks."""
        return self.find_tone()
