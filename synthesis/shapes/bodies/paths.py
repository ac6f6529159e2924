"""Designed curves, written as text, as SVG's are. A list of tuples would be several times as long.

"0,0 10,4 20,0"        a smooth curve through three points, each `x,y`, with y downwards
"0,0 10,4! 20,0"       a `!` makes its point a corner
"0,0 5,5 | 9,0 9,5"    a `|` parts two open curves, for `lines`

`area` closes its curve. A `Move` then puts the design in its place on the body.
"""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

import numpy as np

from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import lengths, through
from synthesis.imaging.polygons import Shape, loop, polygon, thinned, transformed
from synthesis.scene.viewport import rotation

STEP = 0.9  # between the points of a curve
FEWEST_POINTS = 7

Move = Callable[[Points], Points]


def unmoved(points: Points) -> Points:
    return points


def placed(at: Array | tuple[float, float], turn: float = 0, size: float = 1, is_mirrored: bool = False) -> Move:
    """Mirrored from left to right, and then turned clockwise by some degrees."""
    matrix = rotation(turn) * (-size if is_mirrored else size, size)
    return lambda points: points @ matrix.T + at


def area(path: str, move: Move = unmoved) -> Shape:
    return transformed(_area(path), move)


def lines(paths: str, move: Move = unmoved) -> list[Points]:
    """Open curves, with a `|` between each and the next."""
    return [move(_curve(path)) for path in paths.split("|") if path]


@cache
def _area(path: str) -> Shape:
    words = path.split()
    corners = _corners(words)
    if not corners:
        points = _points(words)
        return thinned(polygon(loop(points, round(lengths(points)[-1] / STEP) + FEWEST_POINTS)))
    return thinned(polygon(_curve(" ".join(words[corners[0] :] + words[: corners[0] + 1]))))


@cache
def _curve(path: str) -> Points:
    words = path.split()
    points, ends = _points(words), sorted({0, *_corners(words), len(words) - 1})
    stretches = [points[start : end + 1] for start, end in pairwise(ends)]
    curves = [through(each, max(round(lengths(each)[-1] / STEP), FEWEST_POINTS))[1:] for each in stretches]
    return np.vstack([points[:1], *curves])


def _corners(words: list[str]) -> list[int]:
    return [number for number, word in enumerate(words) if word.endswith("!")]


def _points(words: list[str]) -> Points:
    return np.array([word.rstrip("!").split(",") for word in words], float)
