"""Smooth fields over a picture."""

import math
from functools import cache

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Field, Mask, Points
from synthesis.imaging.compiling import compiled

NOISE_SIDE = 768


def blur(field: Field, sigma: float) -> Field:
    """A Gaussian blur whose cost does not grow with its width."""
    factor = int(min(sigma / 2, *field.shape[:2]))
    if factor < 2:
        size = 2 * int(2.5 * sigma + 0.5) + 1
        return cv2.GaussianBlur(field, (size, size), sigma, borderType=cv2.BORDER_REFLECT)
    small = cv2.GaussianBlur(reduced(field, factor), (0, 0), sigma / factor, borderType=cv2.BORDER_REFLECT)
    return enlarged(small, factor, field.shape)


def blur_mask(mask: Mask, sigma: float) -> Mask:
    """A blur of something that is mostly zero, which is worked out only round the rest."""
    step = max(int(sigma / 2), 1)
    rows, columns = box_round(mask > 0, int(4 * sigma) + 2 * step)
    near = np.s_[rows.start // step * step : rows.stop, columns.start // step * step : columns.stop]
    soft = np.zeros_like(mask)
    soft[near] = blur(mask[near], sigma)
    return soft


def reduced(field: Field, factor: int) -> Field:
    """The mean of each square of `factor` pixels."""
    if factor == 1:
        return field
    height, width = field.shape[:2]
    if height % factor or width % factor:
        field = cv2.copyMakeBorder(field, 0, -height % factor, 0, -width % factor, cv2.BORDER_REFLECT)
    return cv2.resize(field, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)


def enlarged(field: Field, factor: int, shape: tuple[int, ...]) -> Field:
    """A reduced field, back in its first shape."""
    return cv2.resize(field, None, fx=factor, fy=factor, interpolation=cv2.INTER_LINEAR)[: shape[0], : shape[1]]


def blur_within(field: Field, mask: Mask, sigma: float) -> Field:
    """The local mean of the field where the mask is set, which also carries it a little way beyond the mask."""
    weight: Field = mask + np.float32(1e-4)
    total = blur(weight, sigma)
    if field.ndim == 3:
        weight, total = (cv2.merge([each] * field.shape[2]) for each in (weight, total))
    return np.asarray(blur(field * weight, sigma) / total)


def ramp(values: Array | float, zero_at: float, one_at: float) -> Array:
    shares = np.asarray(values - float(zero_at))
    _clipped(shares.ravel("K"), 1 / float(one_at - zero_at))
    return shares


@compiled
def _clipped(values: Array, gain: float) -> None:
    gain, zero, one = values.dtype.type(gain), values.dtype.type(0), values.dtype.type(1)
    for at in range(len(values)):
        values[at] = min(max(values[at] * gain, zero), one)


def tanh(field: Field) -> Field:
    """In a quarter of the time that NumPy's takes."""
    return np.asarray(1 - 2 / (cv2.exp(2 * field) + 1))


def box_round(selected: Array, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns that hold a boolean selection, and a margin."""
    x, y, width, height = cv2.boundingRect(selected.view(np.uint8))
    return slice(max(y - margin, 0), y + height + margin), slice(max(x - margin, 0), x + width + margin)


def grown(mask: Mask, radius: int) -> Mask:
    """Dilated, or eroded when the radius is negative."""
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * abs(radius) + 1,) * 2)
    return cv2.dilate(mask, kernel) if radius > 0 else cv2.erode(mask, kernel)


def polygon_mask(shape: tuple[int, ...], *polygons: Points) -> Mask:
    mask = np.zeros(shape[:2], np.float32)
    for polygon in polygons:
        cv2.fillPoly(mask, [np.round(polygon).astype(np.int32)], 1)
    return mask


def disc_mask(shape: tuple[int, ...], centres: Points, radius: float) -> Mask:
    mask = np.zeros(shape[:2], np.float32)
    for x, y in centres:
        cv2.circle(mask, (round(float(x)), round(float(y))), round(radius), 1, -1)
    return mask


def sample(field: Field, points: Points) -> Array:
    """The field's values at points, which may be shaped (n, 2) or (m, n, 2)."""
    where = np.ascontiguousarray(points, np.float32).reshape(-1, *points.shape[-2:])
    values = cv2.remap(field, where, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return values.reshape(points.shape[:-1] + field.shape[2:])


def typical(field: Field, where: Array, percentile: float = 50) -> Array:
    """A percentile of the field over a boolean selection, or over all of it when nothing is selected."""
    chosen = where.ravel().nonzero()[0]
    chosen = chosen if len(chosen) else np.arange(where.size)
    values = field.reshape(where.size, *field.shape[where.ndim :]).take(chosen[:: 1 + len(chosen) // 3000], axis=0)
    return percentile_of(values, percentile).astype(np.float32)


def percentile_of(values: Array, percentile: float) -> Array:
    """As `np.percentile` down the first axis, which takes several times as long on so few values."""
    ordered, place = values.copy("F"), (len(values) - 1) * percentile / 100
    ordered.sort(axis=0)
    return np.asarray(ordered[int(place)] * (1 - place % 1) + ordered[math.ceil(place)] * (place % 1))


def noise(shape: tuple[int, ...], sigma: float) -> Field:
    """Smooth, of unit variance, and always the same."""
    return np.ascontiguousarray(_noise(sigma)[: shape[0], : shape[1]])


@cache
def _noise(sigma: float) -> Field:
    field = blur(np.random.default_rng(0).standard_normal((NOISE_SIDE, NOISE_SIDE), np.float32), sigma)
    return np.asarray(field / field.std())
