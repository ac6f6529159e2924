"""BlazeFace (Bazarevsky and others, 2019): where in a square there may be faces."""

import math
from dataclasses import dataclass

import numpy as np

from synthesis.face import networks
from synthesis.face.detection.squares import Pyramid, Square
from synthesis.imaging.arrays import Array, Points

SHORT_RANGE_PIXELS, FULL_RANGE_PIXELS = 128, 192


@dataclass(frozen=True)
class Sighting:
    """Something like a face: a box from the brows to the chin, turned so that the eyes are level."""

    box: Square
    score: float  # log odds


def short_range(pyramid: Pyramid, square: Square, least_score: float) -> list[Sighting]:
    """Faces over about an eighth of the square, best first."""
    view = pyramid.view(square, SHORT_RANGE_PIXELS)
    boxes, scores = networks.run("detector_short_range", view / np.float32(127.5) - 1, "regressors", "classificators")
    return _decode(boxes, scores.ravel(), _SHORT_RANGE_ANCHORS, square.to_photo(SHORT_RANGE_PIXELS), least_score)


def full_range(pyramid: Pyramid, square: Square, least_score: float) -> list[Sighting]:
    """The same from a larger network, which makes other mistakes, at eight times the cost."""
    view = pyramid.view(square, FULL_RANGE_PIXELS)
    maps = networks.run("detector_full_range", view / np.float32(127.5) - 1, "boxes", "scores")
    # Each cell of the output speaks for 2×2 anchors.
    boxes, scores = (cells.reshape(24, 24, 2, 2, -1).swapaxes(1, 2).reshape(48 * 48, -1) for cells in maps)
    return _decode(boxes, scores.ravel(), _FULL_RANGE_ANCHORS, square.to_photo(FULL_RANGE_PIXELS), least_score)


def _decode(boxes: Array, scores: Array, anchors: Array, to_photo: Array, least_score: float) -> list[Sighting]:
    """Average the anchors that point at the same face. A row is a centre, a width and height, and six points."""
    order = np.flatnonzero(scores > least_score)
    order = order[np.argsort(-scores[order], kind="stable")]
    rows, scores = boxes[order].reshape(-1, 8, 2), scores[order]
    sides = rows[:, 1].max(axis=1) * math.hypot(*to_photo[0, :2])
    points = (np.delete(rows, 1, axis=1) + anchors[order, None]) @ to_photo[:, :2].T + to_photo[:, 2]

    sightings = []
    unused = sides > 0
    while unused.any():
        best = unused.argmax()
        near = np.linalg.norm(points[:, 0] - points[best, 0], axis=1) < 0.4 * sides[best]
        same = unused & near & (sides > sides[best] / 1.8) & (sides < sides[best] * 1.8)
        weights = 1 / (1 + np.exp(-scores[same]))
        weights /= weights.sum()
        sightings.append(
            _sighting(points[same].transpose(1, 2, 0) @ weights, float(sides[same] @ weights), scores[best])
        )
        unused &= ~same
    return sightings


def _sighting(points: Points, side: float, score: float) -> Sighting:
    centre, left_eye, right_eye, _nose, mouth, *_ears = points
    # In profile the eyes coincide, so the line down the face has a say in the roll.
    down = mouth - (left_eye + right_eye) / 2
    across = right_eye - left_eye + (down[1], -down[0])
    box = Square(float(centre[0]), float(centre[1]), side, math.degrees(math.atan2(across[1], across[0])))
    return Sighting(box, float(score))


def _anchors(pixels: int, stride: int, repeats: int) -> Array:
    steps = np.arange(0, pixels, stride) + (stride - 1) / 2
    return np.repeat(np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2), repeats, axis=0)


_SHORT_RANGE_ANCHORS = np.vstack([_anchors(SHORT_RANGE_PIXELS, 8, 2), _anchors(SHORT_RANGE_PIXELS, 16, 6)])
_FULL_RANGE_ANCHORS = _anchors(FULL_RANGE_PIXELS, 4, 1)
