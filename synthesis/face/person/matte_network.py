"""A second opinion on the matte, from a network that knows which face is the sitter's."""

import cv2
import numpy as np

from synthesis.face import networks
from synthesis.face.landmarks import Face
from synthesis.face.parsing.head_square import SIDE, HeadSquare, network_input
from synthesis.imaging.arrays import Field, Image, Mask, Points

WEIGHTS = networks.MODELS / "matte.tflite"
STEP = 2  # The odds are worked out this many times smaller than the image.


def sitter_odds(image: Image, face: Face, hint: Mask, both_ways: bool = False) -> Field:
    """The log odds that each pixel belongs to the owner of this face. `hint` is the segmenter's opinion.

    `both_ways` takes twice as long, to average in the mirror image, which seldom draws the same mistake.
    """
    frame = HeadSquare(face)
    square = matte_input(*frame.take_image(image), frame.place(face.points), frame.take(hint))
    odds = _run(square)
    if both_ways:
        odds = (odds + _run(square[:, ::-1])[:, ::-1]) / 2
    odds = frame.restore(cv2.resize(odds, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC), image.shape, STEP)
    return cv2.resize(odds, None, fx=STEP, fy=STEP)[: image.shape[0], : image.shape[1]]


def matte_input(square: Image, real: Mask, points: Points, hint: Mask) -> Field:
    """The parser's channels, with the hint in place of the eyes and lips."""
    channels = network_input(square, real, points)
    channels[..., -1] = (hint - 0.5) * real
    return channels


def _run(square: Field) -> Field:
    return np.asarray(networks.run(WEIGHTS.stem, square)[0][..., 0])
