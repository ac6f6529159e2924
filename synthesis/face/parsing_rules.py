"""Two checks that the parser's network cannot make, because it sees only so far around each pixel."""

import cv2
import numpy as np

from synthesis.arrays import Field, Mask, Points
from synthesis.face.landmarks import CHEEKS, CHIN
from synthesis.fields import blur, grown, ramp, sample

LARGEST_SPECK = 200  # pixels of the network's square


def black_collar(picture: Field, points: Points) -> Mask:
    """What lies below the mouth and is far darker than the cheeks."""
    grey = blur(cv2.cvtColor(np.ascontiguousarray(picture), cv2.COLOR_RGB2GRAY), 1) + 0.14
    dimming = np.median(sample(grey, points[CHEEKS])) / grey
    below_mouth = ramp(np.arange(len(grey))[:, None] - points[CHIN, 1], -10, 0)
    return np.asarray(below_mouth * ramp(dimming, 2.5, 3.2), np.float32)


def stray_specks(hair: Mask, skin: Mask) -> Mask:
    """Small pieces of hair that touch no skin, such as the braid on a cap."""
    _, numbered, stats, _ = cv2.connectedComponentsWithStats((hair > 0.3).astype(np.uint8))
    pieces = np.asarray(numbered, np.int32)
    stray = stats[:, cv2.CC_STAT_AREA] < LARGEST_SPECK
    stray[pieces[grown(skin, 3) > 0.5]] = False
    stray[0] = False
    return grown(stray[pieces].astype(np.float32), 2)
