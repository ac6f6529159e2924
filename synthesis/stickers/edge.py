"""The white edge round a sticker."""

import cv2
import numpy as np

from synthesis.imaging.arrays import Image

ROUNDING = 0.9  # Gaps and notches narrower than twice this share of the edge's width are filled.
PINHOLE = 6  # and so are holes of less area, in squares of that width


def white_edged(premultiplied: Image, width: float) -> Image:
    """Plain RGBA, of the same size: the picture must leave room."""
    rounding = ROUNDING * width
    outside = cv2.distanceTransform((premultiplied[..., 3] < 16).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    grown = (outside < width + rounding).view(np.uint8)
    gaps, _ = cv2.findContours(1 - grown, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(grown, [gap for gap in gaps if cv2.contourArea(gap) < PINHOLE * width**2], -1, 1, cv2.FILLED)
    inside = cv2.distanceTransform(grown, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    # Blurred, since distances from whole pixels are stepped.
    alpha = cv2.convertScaleAbs(np.clip(cv2.GaussianBlur(inside, (5, 5), 1.2) - rounding, 0, 1), alpha=255)
    bare = 255 - cv2.extractChannel(premultiplied, 3)
    picture = cv2.add(premultiplied, cv2.merge([bare] * 4))
    picture[..., 3] = np.maximum(alpha, 255 - bare)
    return np.asarray(picture)
