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
from synthesis.steering import FACE_TRAITS

OUTLINE, EYES, BROWS = ("jaw", "forehead"), ("left eye", "right eye"), ("left brow", "right brow")
# The heights on the mean face at which an outline's change is given: the top, temples, cheeks, mouth, jaw and chin.
LEVELS = (-0.47, -0.26, 0.0, 0.2, 0.38, 0.53)


@cache
def face_moves() -> dict[str, Array]:
    """(100, 2) for each of `FACE_TRAITS`."""
    moves = {
        "long-face": _outline(wider=(-0.04, -0.06, -0.07, -0.07, -0.05, 0), lower=(-0.05, -0.02, 0.01, 0.035, 0.065, 0.085))
        + _shifted(("mouth",), 0, 0.04)
        + _scaled(("nose",), 0, 0.11, at.NOSE_ROOT)
        + _shifted(EYES + BROWS, -0.006, 0),
        "round-face": _outline(wider=(0.07, 0.08, 0.1, 0.1, 0.05, 0.02), lower=(0, 0, 0, -0.015, -0.028, -0.04))
        + _shifted(("mouth",), 0, -0.022)
        + _scaled(("mouth",), 0.06, 0)
        + _scaled(("nose",), 0, -0.06, at.NOSE_ROOT)
        + _shifted(EYES + BROWS, 0.01, 0),
        "square-jaw": _outline(wider=(-0.02, -0.02, -0.01, 0.05, 0.14, 0.22), lower=(0, 0, 0.01, 0.03, 0.045, 0.025))
        + _scaled(("nose",), 0, -0.04, at.NOSE_ROOT),
        "pointed-chin": _outline(wider=(0.06, 0.06, 0.04, -0.02, -0.1, -0.14), lower=(-0.015, -0.015, -0.02, -0.03, -0.02, 0.01))
        + _scaled(("nose",), 0, 0.04, at.NOSE_ROOT)
        + _shifted(EYES + BROWS, 0.008, 0),
        "strong-chin": _outline(wider=(-0.02, -0.02, -0.01, -0.01, 0.04, 0.22), lower=(0, 0, 0, 0.015, 0.06, 0.1)),
        "small-chin": _outline(wider=(0.05, 0.05, 0.04, 0.01, -0.03, -0.08), lower=(-0.03, -0.02, -0.015, -0.02, -0.03, -0.035))
        + _shifted(EYES + BROWS, 0.008, 0),
        "high-cheekbones": _outline(wider=(0, 0.03, 0.085, 0.04, -0.04, -0.02), lower=(0, -0.01, -0.025, -0.015, 0, 0.015)),
        "arched-brows": _arched() + _outline(wider=(0,) * 6, lower=(-0.03, -0.015, 0, 0, 0, 0)),
        "big-eyes": _scaled(EYES, 0.23, 0.34) + _shifted(EYES, 0.01, 0) + _shifted(BROWS, 0.01, -0.018) + _scaled(BROWS, 0.1, 0.1),
        "strong-nose": _scaled(("nose",), 0.05, 0.14, at.NOSE_ROOT) + _shifted(("mouth", "jaw"), 0, 0.02),
        "button-nose": _scaled(("nose",), -0.17, -0.13, at.NOSE_ROOT),
        "wide-mouth": _scaled(("mouth",), 0.19, 0.05) + _outline(wider=(0, 0, 0.01, 0.04, 0.02, 0), lower=(0,) * 6),
        "small-mouth": _scaled(("mouth",), -0.17, -0.08),
    }  # fmt: skip
    return {name: reshaping(moves[name]) for name in FACE_TRAITS}


def reshaping(movement: Array) -> Array:
    """Without whatever only shifts or enlarges the whole face."""
    points = shape_model().key_points
    return np.asarray(aligned(points + movement, points) - points)


def amounts_in(movement: Array) -> dict[str, float]:
    """How many pushes of each trait come nearest to a movement, or to a face's difference from the mean."""
    return {name: float(np.sum(movement * move) / np.sum(move**2)) for name, move in face_moves().items()}


def _outline(wider: tuple[float, ...], lower: tuple[float, ...]) -> Array:
    """At each of `LEVELS`, by a share of the width and by a length."""
    x, y = shape_model().key_points.T
    return _only(OUTLINE, np.column_stack([x * np.interp(y, LEVELS, wider), np.interp(y, LEVELS, lower)]))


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
