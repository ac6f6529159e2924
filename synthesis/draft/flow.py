"""The direction in which edges, hair and folds run (Kang, Lee and Chui 2007)."""

import cv2
import numba
import numpy as np

from synthesis.arrays import Field, Mask
from synthesis.fields import blur


def orientation(lightness: Field, sigma: float, within: Mask | None = None) -> Field:
    """(height, width, 2): the doubled angle of the local edges, as a vector whose length is their agreement."""
    across, down = cv2.Scharr(lightness, cv2.CV_32F, 1, 0), cv2.Scharr(lightness, cv2.CV_32F, 0, 1)
    if within is not None:
        across, down = across * within, down * within
    xx, yy = across * across, down * down
    energy = blur(xx + yy, sigma) + np.float32(1e-4)
    return cv2.merge([blur(yy - xx, sigma) / energy, blur(-2 * across * down, sigma) / energy])


@numba.njit(cache=True, fastmath=True)
def tangents(doubled: Field) -> Field:
    """Unit vectors along the edges, from their doubled angles."""
    flow = np.empty_like(doubled)
    for y in range(doubled.shape[0]):
        for x in range(doubled.shape[1]):
            cosine = doubled[y, x, 0] / (np.sqrt(doubled[y, x, 0] ** 2 + doubled[y, x, 1] ** 2) + np.float32(1e-12))
            flow[y, x, 0] = np.sqrt(max(1 + cosine, 0) / 2)
            flow[y, x, 1] = np.copysign(np.sqrt(max(1 - cosine, 0) / 2), doubled[y, x, 1])
    return flow


@numba.njit(cache=True, fastmath=True)
def comb(field: Field, flow: Field, within: Mask, reach: float) -> Field:
    """Smooth a field along the flow for `reach` pixels each way, so that its contours end in points, as brush marks do.

    Three passes of three samples, each pass with half the stride of the last, stand in for a walk along the flow.
    """
    height, width = field.shape
    for stride in (reach * 4 / 7, reach * 2 / 7, reach / 7):
        combed = field.copy()
        for y in range(height):
            for x in range(width):
                if within[y, x] <= 0.02:
                    continue
                total = field[y, x]
                for step in (stride, -stride):
                    u = min(max(x + step * flow[y, x, 0], 0.0), width - 1.001)
                    v = min(max(y + step * flow[y, x, 1], 0.0), height - 1.001)
                    i, j = int(u), int(v)
                    above = field[j, i] + (field[j, i + 1] - field[j, i]) * (u - i)
                    below = field[j + 1, i] + (field[j + 1, i + 1] - field[j + 1, i]) * (u - i)
                    total += above + (below - above) * (v - j)
                combed[y, x] = total / 3
        field = combed
    return field
