"""A texture is what a drawing adds to its draft, as a ratio, so that it suits any colour. It is kept in bytes.

The ratio is between odds: a level's height above black over its depth below a ceiling. On paper the ceiling lies just
above white, so that a faint stroke on a pale tone becomes a firm one on a darker tone, as under a harder pencil.
"""

from functools import lru_cache

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.compiling import compiled

NEUTRAL = 128
# Added to every level, so that a faint mark on black does not become a glaring one on grey.
PEDESTAL = 40
NO_CEILING = 5000.0
RANGE = 3  # of the log of a ratio
_STEPS = (np.arange(256) - NEUTRAL) / 127
# Finer steps near 1, where paper grain lies.
LOGS = (RANGE * (0.17 * _STEPS + 0.83 * _STEPS * np.abs(_STEPS))).astype(np.float32)
RATIOS = np.exp(LOGS)
_FINE = 400  # steps to a unit of log ratio, in the table that finds the nearest byte
_BYTES = np.interp(np.arange(-RANGE * _FINE, RANGE * _FINE + 1) / _FINE, LOGS, range(256)).round().astype(np.uint8)


def log_odds(picture: Image, ceiling: float) -> Field:
    levels = np.arange(256)
    return cv2.LUT(picture, np.log((levels + PEDESTAL) / np.maximum(ceiling - levels, 8)).astype(np.float32))


def log_ratios(drawing: Image, draft: Image, ceiling: float) -> Field:
    ratios = log_odds(drawing, ceiling) - log_odds(draft, ceiling)
    # A channel that ran into white would tint every colour that does not.
    return np.where(drawing >= 254, np.maximum.reduce(cv2.split(ratios))[..., None], ratios)


def in_bytes(logs: Array) -> Image:
    return np.asarray(_nearest_bytes(np.ascontiguousarray(logs, np.float32).ravel()).reshape(logs.shape))


@compiled
def _nearest_bytes(logs: Array) -> Array:
    found = np.empty(len(logs), np.uint8)
    for i in range(len(logs)):
        place = int(logs[i] * np.float32(_FINE) + np.float32(RANGE * _FINE + 0.5))
        found[i] = _BYTES[np.uint32(min(max(place, 0), len(_BYTES) - 1))]
    return found


def strengthened(texture: Image, logs: Field) -> Image:
    """With more marks, given as a log ratio for each pixel."""
    return in_bytes(cv2.add(cv2.LUT(texture, LOGS), cv2.cvtColor(logs, cv2.COLOR_GRAY2RGB)))


def textured(picture: Image, texture: Image, ceiling: float) -> Image:
    return np.asarray(_looked_up(_outcomes(ceiling), picture.ravel(), texture.ravel()).reshape(picture.shape))


@lru_cache(maxsize=16)
def _outcomes(ceiling: float) -> Image:
    """What each level becomes under each byte of a texture."""
    levels = np.arange(256)[:, None]
    height, depth = (levels + PEDESTAL) * RATIOS, np.maximum(ceiling - levels, 8)
    return np.asarray(((height * ceiling - depth * PEDESTAL) / (height + depth)).round().clip(0, 255), np.uint8)


@compiled
def _looked_up(table: Image, rows: Array, columns: Array) -> Array:
    values = np.empty_like(rows)
    for i in range(len(rows)):
        values[i] = table[rows[i], columns[i]]
    return values
