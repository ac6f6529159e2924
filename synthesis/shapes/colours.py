"""The shadow, highlight and ink that go with a colour."""

import numpy as np

from synthesis.imaging.arrays import Array

WHITE, BLACK = np.array([99.0, 0, 0]), np.array([7.0, 3, 1])
LIKE_SKIN, BLOND = 21, 62  # in CIELAB, and in L*


def skin_shadow(skin: Array, depth: float = 1) -> Array:
    """Warmer than the skin, since a grey shadow looks like dirt."""
    lightness, a, b = skin
    warmth = depth * np.interp(lightness, (30, 80), (0.5, 6)) * min(np.hypot(a, b) / 10, 1)
    return np.array([lightness - depth * (5 + 0.085 * lightness), a + warmth, b + warmth * 0.1 - depth * (b > 5)])


def skin_ink(skin: Array) -> Array:
    return np.array([np.interp(skin[0], (25, 80), (7, 27)), np.interp(skin[0], (25, 80), (10, 22)), 0.3 * skin[0] - 5])


def darker(colour: Array, depth: float = 1) -> Array:
    """A little cooler too."""
    lightness, a, b = colour
    return np.array(
        [max(lightness - depth * (6 + 0.1 * lightness), 3), a + 1.5 * depth, b * (1 - 0.08 * depth) - 2 * depth]
    )


def lighter(colour: Array, height: float = 1) -> Array:
    lightness, a, b = colour
    richer = 1 + height * np.interp(lightness, (20, 70), (0.25, -0.12))
    return np.array([min(lightness + height * np.interp(lightness, (60, 95), (13, 6)), 99), a * richer, b * richer])


def ink(colour: Array) -> Array:
    return np.array([np.interp(colour[0], (15, 90), (4, 30)), 0.55 * colour[1] + 3, 0.4 * colour[2] - 1])


def mix(first: Array, second: Array, share: float) -> Array:
    return np.asarray(first + (np.asarray(second) - first) * share)


def cheerful(colour: Array) -> Array:
    """Of cloth: brighter than life, with blacks light enough for shadows and ink to show on them."""
    lightness, a, b = colour
    richer = np.interp(np.hypot(a, b), (4, 14, 60), (0.9, 1.55, 1))
    # A white shirt only seems tinted.
    richer *= np.interp(lightness, (62, 78), (1, np.interp(np.hypot(a, b), (12, 25), (0.45, 1))))
    return np.array([np.interp(lightness, (0, 25, 80, 100), (19, 33, 89, 97)), a * richer, b * richer])


def hair_tone(colour: Array) -> Array:
    """Richer than life, and never so black that its shadows and lines are lost."""
    lightness, a, b = colour
    # Black hair has a little blue in it, or its shine would be grey; brown has some red, or it would be olive.
    blue = np.interp(lightness, (15, 28), (4, 0)) * np.interp(np.hypot(a, b), (2, 6), (1, 0))
    red = max(np.interp(lightness, (35, 70), (0.6, 0.15)) * b - a, 0) * (a > 0)
    # Blond is yellower than any skin.
    red -= np.interp(lightness, (55, 66), (0, 1)) * np.clip(a - 0.18 * b, 0, 0.3 * max(b, 0))
    return np.array(
        [np.interp(lightness, (0, 20, 42, 60, 90), (15, 24, 46, 69, 93)), 1.2 * (a + red) + 0.4 * blue, 1.2 * b - blue]
    )


def apart_from_skin(hair: Array, skin: Array) -> Array:
    """Hair that is much like the skin would merge with it, so blond is made fairer and the rest darker."""
    if np.linalg.norm((hair - skin) * (1.4, 0.8, 0.8)) > LIKE_SKIN:
        return hair
    if hair[0] > max(BLOND, skin[0] - 11):
        return np.array(
            [min(max(hair[0], skin[0] + 6), 90), hair[1] - 1, hair[2] * np.interp(hair[2], (20, 40), (1.5, 1.1))]
        )
    return np.array([min(hair[0], skin[0] - 15), *hair[1:]])
