"""Short names for random choices, of which the drawing code is full."""

import colorsys
import random
from typing import TypeVar

import numpy as np

from synthesis.imaging.arrays import Array

Mixed = TypeVar("Mixed", float, Array)

between, one_of = random.uniform, random.choice
WHITE, BLACK = np.full(3, 255.0), np.zeros(3)


def maybe(chance: float) -> bool:
    return random.random() < chance


def about(low: float, high: float) -> float:
    """A size, as likely to be twice another as half of it."""
    return float(low * (high / low) ** random.random())


def weighted(**weights: float) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


def noise(*shape: int) -> Array:
    return np.random.default_rng(random.getrandbits(32)).standard_normal(shape, np.float32)


def hsv(hue: float, saturation: float, value: float) -> Array:
    return np.array([255 * channel for channel in colorsys.hsv_to_rgb(hue % 1, saturation, value)])


def any_colour() -> Array:
    return hsv(between(0, 1), between(0, 0.9), between(0.25, 1))


def skin_colour() -> Array:
    depth = between(0, 1) ** 1.4
    return hsv(between(0.02, 0.11), between(0.1, 0.4) + 0.35 * depth, 1 - 0.72 * depth)


def hair_colour() -> Array:
    return one_of(
        [
            hsv(between(0, 1), between(0, 0.6), between(0, 0.2)),
            hsv(between(0.02, 0.1), between(0.4, 0.9), between(0.15, 0.7)),
            hsv(between(0.03, 0.14), between(0.25, 0.85), between(0.6, 1)),
            one_of([any_colour(), hsv(0, 0, between(0.4, 1))]),
            hsv(between(0, 1), between(0.2, 0.9), between(0.6, 1)),
        ]
    )


def mix(first: Mixed, second: Mixed, share: float) -> Mixed:
    mixed: Mixed = first + (second - first) * share
    return mixed
