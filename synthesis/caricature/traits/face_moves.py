"""What a full push of each trait does to the key points of the mean face. Lengths are in face sizes.

Every movement is its own mirror image, and is the same whatever the expression.
"""

from functools import cache

import numpy as np

from synthesis.face import landmarks as at
from synthesis.face.key_points import PARTS, rows
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array
from synthesis.imaging.procrustes import aligned
from synthesis.options import FACE_TRAITS

OUTLINE, EYES, BROWS = ("jaw", "forehead"), ("left eye", "right eye"), ("left brow", "right brow")
NOSE, MOUTH = ("nose",), ("mouth",)
SHAPES = ("long-face", "round-face", "square-jaw", "pointed-chin", "strong-chin", "small-chin", "high-cheekbones")
# The heights on the mean face at which an outline's change is given: the top, temples, cheeks, mouth, jaw and chin.
HEIGHTS = (-0.47, -0.26, 0.0, 0.2, 0.38, 0.53)
# At each of those, by what share a trait widens the outline, and by what length it lowers it.
OUTLINES = {
    "long-face": ((-0.04, -0.06, -0.07, -0.07, -0.05, 0), (-0.05, -0.02, 0.01, 0.035, 0.065, 0.085)),
    "round-face": ((0.07, 0.08, 0.1, 0.1, 0.05, 0.02), (0, 0, 0, -0.015, -0.028, -0.04)),
    "square-jaw": ((-0.02, -0.02, -0.01, 0.05, 0.14, 0.22), (0, 0, 0.01, 0.03, 0.045, 0.025)),
    "pointed-chin": ((0.06, 0.06, 0.04, -0.02, -0.1, -0.14), (-0.015, -0.015, -0.02, -0.03, -0.02, 0.01)),
    "strong-chin": ((-0.02, -0.02, -0.01, -0.01, 0.04, 0.22), (0, 0, 0, 0.015, 0.06, 0.1)),
    "small-chin": ((0.05, 0.05, 0.04, 0.01, -0.03, -0.08), (-0.03, -0.02, -0.015, -0.02, -0.03, -0.035)),
    "high-cheekbones": ((0, 0.03, 0.085, 0.04, -0.04, -0.02), (0, -0.01, -0.025, -0.015, 0, 0.015)),
    "arched-brows": ((0, 0, 0, 0, 0, 0), (-0.03, -0.015, 0, 0, 0, 0)),
    "wide-mouth": ((0, 0, 0.01, 0.04, 0.02, 0), (0, 0, 0, 0, 0, 0)),
}


@cache
def face_moves() -> dict[str, Array]:
    """(100, 2) for each of `FACE_TRAITS`."""
    apart, longer_nose = eyes_apart(), _scaled(NOSE, 0, 0.1, at.NOSE_ROOT)
    moves = {
        "long-face": _shifted(MOUTH, 0, 0.04) + 1.1 * longer_nose - 0.6 * apart,
        "round-face": _shifted(MOUTH, 0, -0.022) + _scaled(MOUTH, 0.06, 0) - 0.6 * longer_nose + apart,
        "square-jaw": -0.4 * longer_nose,
        "pointed-chin": 0.4 * longer_nose + 0.8 * apart,
        "small-chin": 0.8 * apart,
        "arched-brows": _arched(),
        "big-eyes": _scaled(EYES, 0.22, 0.38) + _scaled(BROWS, 0.1, 0.1) + _shifted(BROWS, 0, -0.018) + apart,
        "strong-nose": _scaled(NOSE, 0.05, 0.14, at.NOSE_ROOT) + _shifted((*MOUTH, "jaw"), 0, 0.02),
        "button-nose": _scaled(NOSE, -0.15, -0.1, at.NOSE_ROOT) + _shifted((*MOUTH, "jaw"), 0, -0.02),
        "wide-mouth": _scaled(MOUTH, 0.19, 0.05),
        "small-mouth": _scaled(MOUTH, -0.17, -0.08),
    }
    moves |= {name: _outline(*changes) + moves.get(name, 0) for name, changes in OUTLINES.items()}
    return {name: reshaping(moves[name]) for name in FACE_TRAITS}


@cache
def longer_chin() -> Array:
    return _outline((0, 0, 0, 0, 0, 0), (0, 0, 0, 0.15, 0.7, 1))


@cache
def eyes_apart() -> Array:
    return _shifted(EYES + BROWS, 0.01, 0)


@cache
def higher_brows() -> Array:
    return _shifted(BROWS, 0, -0.01)


def reshaping(movement: Array) -> Array:
    """Without whatever only shifts or enlarges the whole face."""
    points = shape_model().key_points
    return np.asarray(aligned(points + movement, points) - points)


def amounts_in(movement: Array) -> dict[str, float]:
    """How many pushes of each trait come nearest to a movement, or to a face's difference from the mean."""
    return {name: float(np.sum(movement * move) / np.sum(move**2)) for name, move in face_moves().items()}


def _outline(wider: tuple[float, ...], lower: tuple[float, ...]) -> Array:
    x, y = shape_model().key_points.T
    return _only(OUTLINE, np.column_stack([x * np.interp(y, HEIGHTS, wider), np.interp(y, HEIGHTS, lower)]))


def _shifted(parts: tuple[str, ...], outwards: float, down: float) -> Array:
    x = shape_model().key_points[:, 0]
    return _only(parts, np.column_stack([outwards * np.sign(x), np.full_like(x, down)]))


def _scaled(parts: tuple[str, ...], wider: float, taller: float, fixed: int | None = None) -> Array:
    """Each about its own middle, or about a landmark."""
    points, movement = shape_model().key_points, np.zeros_like(shape_model().key_points)
    for part in parts:
        centre = points[rows(*PARTS[part] if fixed is None else [fixed])].mean(axis=0)
        movement += _only((part,), (points - centre) * (wider, taller))
    return movement


def _arched() -> Array:
    """The middle rises most. A tail that rose alone would look wicked."""
    x = np.abs(shape_model().key_points[:, 0])
    return _only(BROWS, np.column_stack([0 * x, -np.interp(x, (0.05, 0.2, 0.33), (0.03, 0.045, 0.02))]))


def _only(parts: tuple[str, ...], movement: Array) -> Array:
    chosen = np.zeros((len(movement), 1))
    chosen[rows(*(landmark for part in parts for landmark in PARTS[part]))] = 1
    return np.asarray(movement * chosen)
