"""What the parser has seen of a head, boiled down to the numbers from which its appearance is judged."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.face import landmarks
from synthesis.face.landmarks import CHEEKS, CHIN, EYES, FOREHEAD, NOSE_BASE, NOSE_ROOT, NOSE_TIP, OVAL, Face
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.fields import disc_mask, polygon_mask, sample

REGIONS = ("face", "eyes", "nose", "lips", "cheeks", "hair", "crown")  # over which features are averaged
LIPS = landmarks.UPPER_LIP_TOP + landmarks.LOWER_LIP_BOTTOM[::-1]
IRISES = [eye.iris_centre for eye in EYES]
# Lengths that change as a child grows: irises, eyes, forehead, nose, mouth, chin, jaw and cheeks.
SPANS = np.array(
    [
        *[(469, 471), (474, 476), (33, 133), (263, 362), (133, 362), (FOREHEAD, NOSE_ROOT), (NOSE_ROOT, NOSE_BASE)],
        *[(129, 358), (NOSE_BASE, 0), (61, 291), (17, CHIN), (172, 397), (234, 454)],
    ]
)


@dataclass(frozen=True, eq=False)
class Cues:
    features: Array  # the encoder's, with a row for each region
    measures: Array  # the colours of the head's parts and surroundings, and the face's proportions
    cheeks: Array  # RGB, as in the photo
    eye_white: Array  # its weakest channel, in the brighter eye; 0 behind sunglasses


def gather_cues(
    image: Image, face: Face, square: Image, real: Mask, points: Points, chances: Field, layers: Sequence[Array]
) -> Cues:
    """`square`, `real` and `points` are of the head's square. `chances` are of the parts, at half its size."""
    picture, real = (cv2.resize(each, chances.shape[:2], interpolation=cv2.INTER_AREA) for each in (square, real))
    points, shape = (points - 0.5) / 2, real.shape
    hair, skin, beard, cover = cv2.split(chances)
    oval, lips = polygon_mask(shape, points[OVAL]), polygon_mask(shape, points[LIPS])
    eyes, nose = disc_mask(shape, points[IRISES], 5), disc_mask(shape, points[[NOSE_TIP]], 5)
    crown = disc_mask(shape, points[[FOREHEAD]] - (0, 7), 13)
    regions = [each * real for each in (oval, eyes, nose, lips, disc_mask(shape, points[CHEEKS], 3), hair, crown)]

    bare = oval * skin * real * (1 - beard) * (1 - cover) * (1 - eyes) * (1 - lips)
    cheeks = _skin_colour(picture, points, bare)
    rest, below = real * (1 - hair) * (1 - skin), np.arange(shape[0])[:, None] > points[CHIN, 1] + 4
    bright_eye, *others = _small_parts(image, face.points)
    colours = [cheeks[None], bright_eye, *others]
    for where, percentiles in (
        (bare, (10, 50, 90, 99)),
        (lips, (50,)),
        (hair * real, (20, 50, 95)),
        (skin * real * (1 - oval), (50,)),
        (rest * below, (50, 95)),
        (rest * ~below, (10, 50, 95)),
        (real, (1, 50, 99.5)),
    ):
        chosen = picture.reshape(-1, 3)[np.flatnonzero(where > 0.5)[::3]]
        colours.append(_percentiles(chosen if len(chosen) else cheeks[None], percentiles))
    eyes_hidden = (cover * eyes).sum() / (eyes.sum() + 1)
    shares = [eyes_hidden, np.sqrt(hair.mean()), abs(face.yaw) / 90]
    measures = np.concatenate([_against_cheeks(np.vstack(colours)).ravel(), shares, _proportions(face)])
    return Cues(
        _averaged(layers, regions), measures.astype(np.float32), cheeks, bright_eye[1].min() * (eyes_hidden < 0.3)
    )


def _skin_colour(picture: Image, points: Points, bare: Mask) -> Array:
    """As light as the cheeks, unless they shine or lie in shadow; and in the hue of the whole face, without a blush."""
    face, discs = bare > 0.5, disc_mask(bare.shape, points[CHEEKS], 2) * bare > 0.5
    least, whole, most = _percentiles(picture[face] if face.any() else sample(picture, points), (45, 60, 88)) + 1
    cheeks = picture[discs].mean(axis=0) + 1 if discs.sum() > 12 else whole
    colour = (cheeks + 2 * whole) / 3
    return np.asarray(colour * np.clip(cheeks[1], least[1], most[1]) / colour[1] - 1, np.float32).clip(0, 255)


def _small_parts(image: Image, points: Points) -> list[Array]:
    """The colours of eyes, brows and teeth, which the square is too coarse to show."""

    def between(top: list[int], bottom: list[int]) -> Array:
        edges = cv2.resize(points[[top, bottom]], (24, 2))
        down = np.linspace(0.25, 0.75, 4)[:, None, None]
        return sample(image, edges[0] + (edges[1] - edges[0]) * down).reshape(-1, 3)

    dim, bright = sorted((between(eye.upper_lid[1:-1], eye.lower_lid[1:-1]) for eye in EYES), key=np.sum)
    brows = np.vstack([between(eye.brow_top, eye.brow_bottom) for eye in EYES])
    teeth = between(landmarks.UPPER_LIP_BOTTOM, landmarks.LOWER_LIP_TOP)
    return list(map(_percentiles, (bright, dim, brows, teeth), ((15, 75, 95), (90,), (30,), (90,))))


def _percentiles(colours: Array, percentiles: Sequence[float]) -> Array:
    ranks = [round((len(colours) - 1) * percentile / 100) for percentile in percentiles]
    return np.sort(colours.astype(np.float32), axis=0)[ranks]


def _against_cheeks(colours: Array) -> Array:
    """Log brightness, redness and blueness. All but the first are relative to it, and so the same in any light."""
    red, green, blue = np.log(colours.T + 4)
    opposed = np.column_stack([green, red - green, blue - green])
    opposed[1:] -= opposed[0]
    return opposed


def _proportions(face: Face) -> Array:
    ends = np.column_stack([face.points, face.depth])[SPANS]
    return np.asarray(np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1) / face.size)


def _averaged(layers: Sequence[Array], regions: Sequence[Mask]) -> Array:
    stacked, weights = cv2.merge(list(regions)), {}
    for side in set(map(len, layers)):
        small = cv2.resize(stacked, (side, side), interpolation=cv2.INTER_AREA).reshape(side * side, -1)
        weights[side] = small / (small.sum(axis=0) + 0.3)
    means = [weights[len(layer)].T @ layer.reshape(-1, layer.shape[2]) for layer in layers]
    return np.asarray(np.sqrt(np.hstack(means)))
