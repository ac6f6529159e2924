"""The white edge round a sticker."""

import cv2
import numpy as np

from synthesis.imaging.arrays import Image

PINHOLE = 5  # A hole of less area is filled. It is in squares of the edge's width.
ROUNDING = 2  # in pixels


def white_edged(premultiplied: Image, width: float) -> Image:
    """Plain RGBA, of the same size: the picture must leave room."""
    opacity = cv2.extractChannel(premultiplied, 3)
    distance = cv2.distanceTransform((opacity < 16).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    gaps, _ = cv2.findContours((distance > width - 1).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(distance, [gap for gap in gaps if cv2.contourArea(gap) < PINHOLE * width**2], -1, 0, cv2.FILLED)
    rounded = cv2.GaussianBlur(distance, (9, 9), ROUNDING)
    picture = cv2.add(premultiplied, cv2.merge([255 - opacity] * 4))
    return np.asarray(
        cv2.insertChannel(cv2.addWeighted(rounded, -255, rounded, 0, 255 * width, dtype=cv2.CV_8U), picture, 3)
    )
