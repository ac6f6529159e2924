"""Colour spaces, for single colours and whole pictures alike. CIELAB has L* from 0 to 100."""

import cv2
import numpy as np

from synthesis.imaging.arrays import Array, Image


def to_lab(rgb: Array) -> Array:
    pixels = np.array(rgb, np.float32, order="C").reshape(1, -1, 3)
    pixels *= np.float32(1 / 255)
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab).reshape(np.shape(rgb))


def to_rgb(lab: Array) -> Array:
    """Floats from 0 to 255."""
    pixels = np.asarray(lab, np.float32).reshape(1, -1, 3)
    return cv2.cvtColor(pixels, cv2.COLOR_Lab2RGB).reshape(np.shape(lab)) * np.float32(255)


def to_linear(rgb: Array) -> Array:
    return np.asarray((np.asarray(rgb, np.float32) / 255) ** 2.2)


def from_linear(light: Array) -> Array:
    return np.asarray(255 * np.clip(light, 0, 1) ** (1 / 2.2))


def grey(picture: Image) -> Image:
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
