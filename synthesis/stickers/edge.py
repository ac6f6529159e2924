"""The white edge round a sticker."""

import cv2
import numpy as np

from synthesis.imaging.arrays import Image

ROUNDING = 0.9  # Gaps and notches narrower than twice this share of the edge's width are filled.


def white_edged(premultiplied: Image, width: float) -> Image:
    """Plain RGBA, of the same size: the picture must leave room."""
    rounding = ROUNDING * width
    outside = cv2.distanceTransform((premultiplied[..., 3] < 16).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    inside = cv2.distanceTransform((outside < width + rounding).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    # Blurred, since distances from whole pixels are stepped.
    alpha = cv2.convertScaleAbs(np.clip(cv2.GaussianBlur(inside, (5, 5), 1.2) - rounding, 0, 1), alpha=255)
    bare = 255 - cv2.extractChannel(premultiplied, 3)
    picture = cv2.add(premultiplied, cv2.merge([bare] * 4))
    picture[..., 3] = np.maximum(alpha, 255 - bare)
    return np.asarray(picture)
