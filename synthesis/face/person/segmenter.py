"""MediaPipe's selfie segmenter: how likely each pixel is to be part of somebody."""

import cv2
import numpy as np

from synthesis.face import networks
from synthesis.imaging.arrays import Image, Mask
from synthesis.imaging.view import resized

PIXELS = 256
WIDE_DISAGREEMENT = 0.01  # of the picture


def opinions(image: Image, first: Mask) -> list[Mask]:
    """From close and distant views, plain and mirrored, which seldom make the same mistake. Two, if those agree.

    `first` is `segment(image)`.
    """
    views = [first, _mirrored(image, 180)]
    if np.mean(cv2.absdiff(*views) > 0.6) > WIDE_DISAGREEMENT:
        views += [_mirrored(image, PIXELS), segment(image, 216)]
    return views


def segment(image: Image, pixels: int = PIXELS) -> Mask:
    """One run, with the picture `pixels` wide and high, at the bottom of the view as a sitter at a webcam is."""
    top, left = PIXELS - pixels, (PIXELS - pixels) // 2
    view = resized(image, (pixels, pixels))
    view = cv2.copyMakeBorder(view, top, 0, left, left, cv2.BORDER_REPLICATE)
    (likelihood,) = networks.run("selfie_segmentation", view / np.float32(255), "activation_10")
    return cv2.resize(likelihood[top:, left : left + pixels, 0], (image.shape[1], image.shape[0]))


def _mirrored(image: Image, pixels: int) -> Mask:
    return cv2.flip(segment(cv2.flip(image, 1), pixels), 1)
