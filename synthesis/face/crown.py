"""A person mask tends to rise to a point above a parting, or to reach for the photo's top edge when that is near."""

import cv2
import numpy as np

from synthesis.arrays import Mask
from synthesis.fields import grown

# In pixels, for a face 240 tall.
RADIUS, TALLEST = 72, 40


def without_topknot(person: Mask) -> Mask:
    widths = (person > 0.5).sum(axis=1)
    top = int(np.argmax(widths > 0))
    at_top, lower = widths[top], widths[min(top + 10, len(widths) - 1)]
    # A real head widens quickly below its crown.
    if lower > max(55, at_top + 32) or at_top > 120:
        return person
    small = cv2.resize(person, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    dome = grown(grown(np.pad(small, ((1, 0), (0, 0))), -RADIUS // 4), RADIUS // 4)[1:]
    rounded = person.copy()
    rounded[: top + TALLEST] = np.minimum(person, cv2.resize(dome, person.shape[::-1]))[: top + TALLEST]
    return rounded
