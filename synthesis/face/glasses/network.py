"""A small U-Net that sees glasses in a patch. Its first half alone says whether there are any."""

import functools
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import as_strided

from synthesis.face.glasses.plane import levelled
from synthesis.face.networks import MODELS
from synthesis.imaging.arrays import Array, Field, Image, Mask

WEIGHTS = MODELS / "glasses.npz"
LEVELS = 4


class Glance(NamedTuple):
    worn: float  # probabilities
    tinted: float
    features: list[Field]


class Maps(NamedTuple):
    opening: Mask  # inside the rims
    rim: Mask
    bridge: Mask
    arms: Mask


def glance_at(patch: Image) -> Glance:
    x, features = levelled(patch), []
    for level in range(LEVELS):
        x = _layer(f"across{level}", _layer(f"down{level}", x, stride=2))
        features.append(x)
    # Each side sees the other, since a rim has a twin and a wrinkle seldom does.
    features[-1] = _layer("mirror", np.dstack([x, x[:, ::-1]]))
    worn, tinted = _sigmoid(_convolve("verdict", features[-1].mean(axis=(0, 1), keepdims=True))).ravel()
    return Glance(float(worn), float(tinted), features)


def map_parts(glance: Glance) -> Maps:
    x = glance.features[-1]
    for level in range(LEVELS - 1, 0, -1):
        x = cv2.resize(_layer(f"narrow{level}", x), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
        x = _layer(f"up{level}", x + glance.features[level - 1])
    height, width = x.shape[:2]
    blocks = _sigmoid(_convolve("maps", x)).reshape(height, width, -1, 2, 2)
    return Maps(*blocks.transpose(2, 0, 3, 1, 4).reshape(-1, 2 * height, 2 * width))


def _layer(name: str, x: Field, stride: int = 1) -> Field:
    return _convolve(name, x, stride).clip(0, np.inf)


def _convolve(name: str, x: Field, stride: int = 1) -> Field:
    kernel, bias = _weights()[name], _weights()[f"{name}_bias"]
    margin = (len(kernel) - 1) // 2
    padded = np.zeros((x.shape[0] + 2 * margin, x.shape[1] + 2 * margin, x.shape[2]), np.float32)
    padded[margin : margin + x.shape[0], margin : margin + x.shape[1]] = x
    (down, across, channel), shape = padded.strides, [-(-side // stride) for side in x.shape[:2]]
    windows = as_strided(padded, (*shape, *kernel.shape[:3]), (stride * down, stride * across, down, across, channel))
    result = windows.reshape(-1, kernel[..., 0].size) @ kernel.reshape(-1, len(bias))
    result += bias
    return np.asarray(result.reshape(*shape, -1))


def _sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


@functools.cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays.files}
