"""MediaPipe's selfie segmenter: how likely each pixel is to be part of somebody."""

import cv2
import numpy as np

from synthesis.arrays import Image, Mask
from synthesis.face import networks

PIXELS = 256
DISTANT_PIXELS = 180


def segment_twice(image: Image) -> tuple[Mask, Mask]:
    """From a close view, and from a mirrored, more distant one. They seldom mistake the same piece of background."""
    return segment(image), cv2.flip(segment(cv2.flip(image, 1), DISTANT_PIXELS), 1)


def segment(image: Image, pixels: int = PIXELS) -> Mask:
    """One run, with the picture `pixels` wide and high, at the bottom of the view as a sitter at a webcam is."""
    top, left = PIXELS - pixels, (PIXELS - pixels) // 2
    view = cv2.resize(image, (pixels, pixels), interpolation=cv2.INTER_AREA)
    view = cv2.copyMakeBorder(view, top, 0, left, left, cv2.BORDER_REPLICATE)
    (likelihood,) = networks.run("selfie_segmentation", view / np.float32(255), "activation_10")
    return cv2.resize(likelihood[0, top:, left : left + pixels], (image.shape[1], image.shape[0]))
